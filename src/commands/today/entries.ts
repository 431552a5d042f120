import { type Button, type Line, line, link, strong } from "../../chat/reply.js";
import { clip } from "../../core/text.js";
import { isResting } from "../../planning/rest.js";
import type { ListEntry, Reason, TodaysList } from "../../planning/today.js";
import { returnDay } from "../../planning/topic.js";
import { RATINGS } from "../../scheduling/mark.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { allExams } from "../../study/student/records.js";
import { backlogClearedBy, isBackAfterGap, nextToReturn } from "../../study/today/list.js";
import { EVERYTHING, type Part, partName } from "../../study/topics/syllabus-parts.js";
import { dateWords, standingWords, topicSpan, whenWords } from "../words.js";
import { type Place, rate, reveal, show } from "./actions.js";

/** What has just happened, shown above a redrawn message. */
export interface News {
  lines: Line[];
  buttons: Button[];
}

export const NO_NEWS: News = { lines: [], buttons: [] };

const TOPICS_WITH_BUTTONS = 3;

/** Where the status and the last mark would not explain a topic's place. */
const REASON_NOTES: Partial<Record<Reason, string>> = {
  refresher: "refresher",
  "last review": "before the exam",
  extra: "extra practice",
  retry: "try again",
  "below target": "optional",
  "spot check": "optional spot check",
};

export function reasonWords({ today }: StudentContext, { topic: { progress }, reason }: ListEntry<Topic>): string {
  if (!progress) return "new";
  const note = REASON_NOTES[reason] ?? (isResting(progress, today) ? "as there is room" : undefined);
  return `${standingWords(progress, today)}${note ? ` · ${note}` : ""}`;
}

/** The subject or section that a list is for. */
export function partLines(part: Part): Line[] {
  return part === EVERYTHING ? [] : [line`Only ${strong(partName(part))}`];
}

export function welcomeLines(context: StudentContext, list: TodaysList<Topic>): Line[] {
  return isBackAfterGap(context, list) ? [["Welcome back! There is no need to catch up all at once."]] : [];
}

/** The student's own question, or their link. */
export function ownPrompt({ prompt }: Topic, longest: number): Line | undefined {
  if (!prompt) return undefined;
  const url = /^https?:\/\/\S+$/i.test(prompt) && URL.canParse(prompt) ? new URL(prompt) : undefined;
  return [url ? link(clip(url.host, 60), url.href) : clip(prompt, longest)];
}

export function entryLines(context: StudentContext, entries: ListEntry<Topic>[], most: number): Line[] {
  const lines = entries.slice(0, most).flatMap((entry, index) => {
    const prompt = index < TOPICS_WITH_BUTTONS ? ownPrompt(entry.topic, 120) : undefined;
    const heading = line`${index + 1}. ${topicSpan(context, entry.topic)} · ${reasonWords(context, entry)}`;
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
export function ratingRows(entries: ListEntry<Topic>[], place: Place): Button[][] {
  return entries.slice(0, TOPICS_WITH_BUTTONS).map(({ topic }, index) => {
    const numbered = (label: string): string => (entries.length > 1 ? `${index + 1} ${label}` : label);
    const answer = topic.answer ? [reveal.button(numbered("Answer"), { ...place, topicId: topic.id })] : [];
    return [...answer, ...ratingButtons(topic, place, numbered)];
  });
}

export function waitingLines(context: StudentContext, list: TodaysList<Topic>, part: Part): Line[] {
  if (list.waiting.length === 0) return [];
  const lead = `${list.waiting.length} more can wait.`;
  if (allExams(context).some(({ day }) => day > context.today))
    return [[`${lead} The plan needs today for the others.`]];
  const cleared = part === EVERYTHING ? backlogClearedBy(context, list) : undefined;
  return [
    [cleared ? `${lead} A list a day should get you through them by ${dateWords(cleared, context.today)}.` : lead],
  ];
}

export function keepGoingButtons({ waiting }: TodaysList<Topic>, { key: partKey }: Part): Button[] {
  return waiting.length > 0 ? [show.button(`Do ${waiting.length} more`, { view: "extra", skipped: 0, partKey })] : [];
}

export function nextUpLines(context: StudentContext, { waiting }: TodaysList<Topic>, part: Part): Line[] {
  // With an exam ahead, the plan may bring topics in before any is due.
  const isKnown = waiting.length === 0 && !allExams(context).some(({ day }) => day >= context.today);
  const next = isKnown ? nextToReturn(context, part) : undefined;
  return next ? [line`Next up: ${topicSpan(context, next)}, ${whenWords(returnDay(next), context.today)}.`] : [];
}
