import { type Button, type Line, line, link } from "../../chat/reply.js";
import { clip, plural } from "../../parsing/text.js";
import { clearedBy, type Entry, type TodaysList } from "../../planning/today.js";
import { returnDay } from "../../planning/topic.js";
import { RATINGS } from "../../scheduling/mark.js";
import { retentionOn } from "../../scheduling/retention.js";
import { listSettings, nextToReturn } from "../../study/today.js";
import { allExams, type Topic, type Visit } from "../../study/visit.js";
import { dateWords, percentWords, topicSpan, whenWords } from "../words.js";
import { type Place, rate, reveal, show } from "./actions.js";

/** What has just happened, shown above a redrawn message. */
export interface News {
  lines: Line[];
  buttons: Button[];
}

export const NO_NEWS: News = { lines: [], buttons: [] };

const TOPICS_WITH_BUTTONS = 3;

export function reasonWords({ today }: Visit, { topic: { progress }, reason }: Entry<Topic>): string {
  if (!progress) return "new";
  const memory = `memory ${percentWords(retentionOn(progress, today))}`;
  const overdue = `${plural(today - progress.dueDay, "day")} overdue`;
  switch (reason) {
    case "critical":
      return `critical, ${memory}`;
    case "refresher":
      return `refresher, ${overdue}`;
    case "overdue":
      return overdue;
    case "last review":
      return "before the exam";
    case "extra":
      return "extra practice";
    case "retry":
      return "try again";
    case "below target":
      return `optional, ${memory}`;
    case "spot check":
      return "optional spot check";
    default:
      return "due today";
  }
}

/** The student's own question, or their link. */
export function ownPrompt({ prompt }: Topic, longest: number): Line | undefined {
  if (!prompt) return undefined;
  const url = /^https?:\/\/\S+$/i.test(prompt) && URL.canParse(prompt) ? new URL(prompt) : undefined;
  return [url ? link(clip(url.host, 60), url.href) : clip(prompt, longest)];
}

export function entryLines(visit: Visit, entries: Entry<Topic>[], most: number): Line[] {
  const lines = entries.slice(0, most).flatMap((entry, index) => {
    const prompt = index < TOPICS_WITH_BUTTONS ? ownPrompt(entry.topic, 120) : undefined;
    const heading = line`${index + 1}. ${topicSpan(visit, entry.topic)} · ${reasonWords(visit, entry)}`;
    return prompt ? [heading, line`    ${prompt}`] : [heading];
  });
  return entries.length > most ? [...lines, [`…and ${entries.length - most} more.`]] : lines;
}

export function ratingButtons(
  { id, lastEntryId }: Topic,
  place: Place,
  label: (rating: string, index: number) => string,
): Button[] {
  return RATINGS.map(([rating, quality], index) =>
    rate.button(label(rating, index), { topicId: id, lastEntryId, quality, ...place }),
  );
}

/** A row for each of the first few entries, numbered as they are in the list. */
export function ratingRows(entries: Entry<Topic>[], place: Place): Button[][] {
  return entries.slice(0, TOPICS_WITH_BUTTONS).map(({ topic }, index) => {
    const numbered = (label: string): string => (entries.length > 1 ? `${index + 1} ${label}` : label);
    const answer = topic.answer ? [reveal.button(numbered("Answer"), { ...place, topicId: topic.id })] : [];
    return [...answer, ...ratingButtons(topic, place, numbered)];
  });
}

export function waitingLines(visit: Visit, { waiting }: TodaysList<Topic>): Line[] {
  if (waiting.length === 0) return [];
  if (allExams(visit).some(({ day }) => day > visit.today))
    return [[`${waiting.length} more can wait. The plan has put these first.`]];
  const cleared = dateWords(clearedBy(waiting.length, listSettings(visit)), visit.today);
  return [
    [`${waiting.length} more can wait. At ${visit.student.dailyLimit} a day, you will be through them by ${cleared}.`],
  ];
}

export function keepGoingButtons({ waiting }: TodaysList<Topic>): Button[] {
  return waiting.length > 0 ? [show.button(`Do ${waiting.length} more`, { view: "extra", skipped: 0 })] : [];
}

export function nextUpLines(visit: Visit, { waiting }: TodaysList<Topic>): Line[] {
  // With an exam ahead, the plan may bring topics in before any is due.
  const next =
    waiting.length === 0 && !allExams(visit).some(({ day }) => day >= visit.today) ? nextToReturn(visit) : undefined;
  return next ? [line`Next up: ${topicSpan(visit, next)}, ${whenWords(returnDay(next), visit.today)}.`] : [];
}
