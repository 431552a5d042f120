import { countThatFit, MESSAGE_SIZE } from "../../chat/paging.js";
import type { Button, Line } from "../../chat/reply.js";
import { BLANK, line, MOST_IN_A_ROW } from "../../chat/reply.js";
import type { PlainCode } from "../../core/message.js";
import { whenWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { isResting } from "../../planning/rest.js";
import type { ListEntry, Reason } from "../../planning/today.js";
import { returnDay } from "../../planning/topic.js";
import { RATINGS } from "../../scheduling/mark.js";
import type { Topic } from "../../study/core/context.js";
import type { Basics } from "../../study/syllabus/basics.js";
import type { DayOverview } from "../../study/today/overview.js";
import { andMoreLines, topicName, topicSpan } from "../common.js";
import { lastMarkWords, ownPrompt } from "../standing.js";
import type { Place } from "./buttons.js";
import { rate, reveal, showPlace } from "./buttons.js";

/** What has just happened, shown above a redrawn message. */
export interface News {
  lines: Line[];
  buttons: Button[];
}

export const NO_NEWS: News = { lines: [], buttons: [] };

export function joinNews(first: News, second: News): News {
  return {
    lines: [...first.lines, ...second.lines],
    buttons: [...first.buttons, ...second.buttons].slice(0, MOST_IN_A_ROW),
  };
}

/** The end of the news gives way where there is no room, as a question must be shown whole. */
export function underNews({ lines: news }: News, lines: Line[]): Line[] {
  const count = countThatFit([BLANK, ...lines, ...news], MESSAGE_SIZE) - lines.length - 1;
  return count > 0 ? [...news.slice(0, count), BLANK, ...lines] : lines;
}

const TOPICS_WITH_BUTTONS = 3;

/** Where the last mark would not explain a topic's place. */
const REASON_NOTES: Partial<Record<Reason, PlainCode>> = {
  refresher: "today.reason.refresher",
  "last review": "today.reason.lastReview",
  extra: "today.reason.extra",
  retry: "today.reason.retry",
  "below target": "today.reason.optional",
  "spot check": "today.reason.spotCheck",
};

/** A topic's name, and why it is on the list. */
export function entryLine({ topic, reason }: ListEntry<Topic>, basics: Basics, t: Translator): Line {
  const { progress } = topic;
  const name = topicSpan(topic, basics);
  if (!progress) return line`${name} · ${t("today.reason.new")}`;
  const note = REASON_NOTES[reason] ?? (isResting(progress, basics.today) ? "today.reason.room" : undefined);
  const standing = line`${name} · ${lastMarkWords(progress, basics.today, t)}`;
  return note ? line`${standing} · ${t(note)}` : standing;
}

export function entryLines(entries: ListEntry<Topic>[], most: number, basics: Basics, t: Translator): Line[] {
  const lines = entries.slice(0, most).flatMap((entry, index) => {
    const { questionCount: count } = entry.topic;
    const prompt = index < TOPICS_WITH_BUTTONS ? ownPrompt(entry.topic, 120) : undefined;
    const quiz = count > 1 ? ` · ${t.text("question.count", { count })}` : "";
    const heading = line`${index + 1}. ${entryLine(entry, basics, t)}${quiz}`;
    return prompt ? [heading, line`    ${prompt}`] : [heading];
  });
  return [...lines, ...andMoreLines(entries.length - most, t)];
}

export function ratingButtons(
  { id, lastEntryId }: Topic,
  place: Place,
  labelFor: (rating: string, index: number) => string,
  t: Translator,
): Button[] {
  return RATINGS.map(([, quality], index) =>
    rate.button(labelFor(t.text("mark.rating", { quality }), index), { topicId: id, lastEntryId, quality, ...place }),
  );
}

/** A row for each of the first few entries, numbered as they are in the list. */
export function ratingRows(entries: ListEntry<Topic>[], place: Place, t: Translator): Button[][] {
  return entries.slice(0, TOPICS_WITH_BUTTONS).map(({ topic }, index) => {
    const numbered = (label: string): string => (entries.length > 1 ? `${index + 1} ${label}` : label);
    const answer = topic.onlyQuestion
      ? [reveal.button(numbered(t.text("today.answer")), { ...place, topicId: topic.id })]
      : [];
    return [...answer, ...ratingButtons(topic, place, numbered, t)];
  });
}

export function missedLines({ missedCount }: DayOverview, t: Translator): Line[] {
  return missedCount > 0 ? [t("quiz.missed.today", { count: missedCount })] : [];
}

export function welcomeLines({ isBackAfterGap }: DayOverview, t: Translator): Line[] {
  return isBackAfterGap ? [t("today.welcomeBack")] : [];
}

export function keepGoingButtons({ waiting, part }: DayOverview, t: Translator): Button[] {
  if (waiting.length === 0) return [];
  const label = t.text("today.doMore");
  return [showPlace.button(label, { view: "extra", skipped: 0, partKey: part.key })];
}

export function nextUpLines(overview: DayOverview, t: Translator): Line[] {
  const { nextUp, today } = overview;
  return nextUp
    ? [t("today.nextUp", { topic: topicName(nextUp, overview), when: whenWords(returnDay(nextUp), today, t) })]
    : [];
}
