import { present } from "../../core/lists.js";
import { decodeMessage } from "../../core/message.js";
import { unlessRefused } from "../../core/refusal.js";
import { withoutAccents } from "../../core/text.js";
import { wordsFrom } from "../../parsing/glossary.js";
import type { Stretch } from "../../parsing/log-words.js";
import { marksIn, wordsIn } from "../../parsing/log-words.js";
import { isRatingName } from "../../parsing/marks.js";
import type { Mention, Talk } from "../../parsing/talk.js";
import { ENGLISH_TALK } from "../../parsing/talk-words.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import type { MarkEntry } from "../../scheduling/replay.js";
import { marksAmong } from "../../scheduling/replay.js";
import { changeRows } from "../../store/changes.js";
import type { StoredEntry } from "../../store/history.js";
import { findEntry } from "../../store/history.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Step } from "../core/journal.js";
import { topicsNamed } from "../syllabus/find.js";
import type { LogItem } from "./log-items.js";
import { readPieces } from "./log-items.js";
import { markOutOf } from "./scales.js";

/** After this long, `no, 16` is about something else. */
const CORRECTING_MS = 30 * MINUTE_MS;
const MOST_OTHER_WORDS = 4;
/** `it was out of 25`. */
const TOTAL_ALONE = new RegExp(
  `^\\D*(?:^| )(?:out of|${wordsFrom(({ marks }) => marks.outOf).join("|")}) \\d+\\D*$`,
  "i",
);
const LOG_LABEL = /^undo\.label\.(marks?|rating|edit)$/;

/** The marks of the student's latest change, if that was a log and has only just been made. */
function findLatestLog(
  context: StudentContext,
): { entries: (StoredEntry & MarkEntry)[]; newTopicIds: number[] } | undefined {
  const [db, studentId] = [dbOf(context), context.student.id];
  const change = changeRows.find(db, { studentId });
  if (
    !change?.label ||
    context.now - change.madeAt > CORRECTING_MS ||
    !LOG_LABEL.test(decodeMessage(change.label).code)
  )
    return undefined;
  const steps: Step[] = JSON.parse(change.reversal);
  const ids = steps.flatMap((step) =>
    step.kind === "entries" ? (step.addedIds ?? step.former?.map(({ id }) => id) ?? []) : [],
  );
  return {
    entries: marksAmong(ids.flatMap((id) => findEntry(db, studentId, id) ?? [])),
    newTopicIds: steps.flatMap((step) => (step.kind === "topic" && !step.former ? step.id : [])),
  };
}

function countOtherWords({ sentence: { words, language }, topics, date }: Talk, figures: readonly Stretch[]): number {
  const patterns = present([ENGLISH_TALK, language?.talk]).map(({ correctionWord }) => correctionWord);
  return words.filter(
    ({ plain }, index) =>
      /\p{L}/u.test(plain) &&
      ![...topics, ...figures].some(({ start, end }) => start <= index && index < end) &&
      !date.split(" ").includes(plain) &&
      !patterns.some((pattern) => pattern.test(withoutAccents(plain))),
  ).length;
}

/** `no i meant 16`, `*16/20` and `oops that was bonding` say what is different, and the rest stays as it was logged. */
export function readCorrection(context: StudentContext, talk: Talk): LogItem | undefined {
  const { sentence, says, date } = talk;
  const isPlain = says("correction") || /^\*|\d\*$/.test(sentence.text);
  if ((!isPlain && !says("hesitation")) || says("question") || says("someoneElse") || (says("need") && !isPlain))
    return undefined;
  const { entries = [], newTopicIds = [] } = findLatestLog(context) ?? {};
  const isWanted = ({ start }: Stretch): boolean =>
    start === 0 || !says("not", { start: Math.max(start - 2, 0), end: start });
  const idOf = ({ text }: Mention): number | undefined => topicsNamed(context, text)[0]?.id;
  const entry = entries.find(({ topicId }) => talk.topics.some((topic) => idOf(topic) === topicId)) ?? entries.at(-1);
  if (!entry) return undefined;
  const topic = talk.topics.filter(isWanted).at(-1);
  const figures = marksIn(wordsIn(sentence.text.replace(/^\* ?|(?<=\d)\*$/, (star) => (star.length > 1 ? "* " : ""))));
  const typed = figures
    .filter(
      (mark) =>
        isWanted(mark) &&
        !talk.topics.some(({ start, end }) => start < mark.end && mark.start < end) &&
        !date.includes(mark.text),
    )
    .findLast(({ text }) => !isRatingName(text) || (isPlain && entry.mark.kind === "quality"));
  const isOtherTopic = topic !== undefined && idOf(topic) !== entry.topicId;
  const otherWordCount = countOtherWords(talk, figures);
  // `sorry, bonding 12/20` is likelier one more mark.
  if (!(typed || isOtherTopic || date) || (!isPlain && typed && isOtherTopic)) return undefined;
  if (!isPlain && otherWordCount > (typed?.isCertain ? 1 : 0)) return undefined;
  const former = entry.mark;
  const isTotal = typed && former.kind === "score" && /^\d+$/.test(typed.text) && TOTAL_ALONE.test(sentence.text);
  const said = isTotal ? `${former.score}/${typed.text}` : (typed?.text ?? "");
  const item = unlessRefused(() => readPieces(context, { topic: "", mark: said, date }));
  if (!item) return undefined;
  const { mark = former } = item;
  const outOf = former.kind === "score" ? former.outOf : former.kind === "percent" ? 100 : undefined;
  return {
    text: isOtherTopic ? topic.text : "",
    topicId: isOtherTopic ? undefined : entry.topicId,
    mark: mark.kind === "number" && outOf ? markOutOf(mark.value, outOf) : mark,
    day: date ? item.day : entry.day,
    corrects: { entryId: entry.id, isTopicNew: newTopicIds.includes(entry.topicId) },
    isUnsure: entries.length > 1 || otherWordCount > (isPlain && typed?.isCertain ? MOST_OTHER_WORDS : 0),
  };
}
