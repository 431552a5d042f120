import { setTimeout as sleep } from "node:timers/promises";
import { changeRows, latestChangeSize } from "../../store/changes.js";
import { findPieces } from "../../store/pieces.js";
import { countOrdinaryTopics, sizeOfTopics } from "../../store/topics.js";
import { cachedRead } from "../core/cached-read.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Step } from "../core/journal.js";
import { cardTotals, readTopics, topicById } from "../core/records.js";

/** A topic takes about as long to work through as four marks. */
const MARKS_A_TOPIC = 4;
/** Up to this size, the slowest command takes under half of the 100 ms for which one may hold up the others. */
const LARGEST_QUICK_HISTORY = 4_000;
const LARGEST_QUICK_UNDO_BYTES = 30_000;

export function hasLargeHistory(context: StudentContext): boolean {
  const [topics, cards] = [sizeOfTopics(dbOf(context), context.student.id), cardTotals(context)];
  return (
    MARKS_A_TOPIC * (topics.topicCount + cards.cardCount) + topics.markCount + cards.markCount > LARGEST_QUICK_HISTORY
  );
}

/**
 * Undoing a deletion can bring back far more than the student has now, undoing a setting can regrade it all, and
 * undoing a mark replays its topic.
 */
export function weighLastChange(context: StudentContext): "light" | "history" | "heavy" {
  if (latestChangeSize(dbOf(context), context.student.id) > LARGEST_QUICK_UNDO_BYTES) return "heavy";
  const latest = changeRows.find(dbOf(context), { studentId: context.student.id });
  if (!latest) return "light";
  const pieces = [...findPieces(dbOf(context), { changeId: latest.id })].map(({ bytes }) => bytes.toString());
  const steps = [latest.reversal, ...pieces].flatMap((text): Step[] => JSON.parse(text));
  if (steps.some(({ kind }) => kind === "settings")) return "history";
  // Counting marks would read a huge syllabus in the bot, and even light work on one goes to a lane.
  if (hasHugeSyllabus(context)) return "light";
  return countReplayedMarks(context, steps) > LARGEST_QUICK_HISTORY ? "history" : "light";
}

function countReplayedMarks(context: StudentContext, steps: Step[]): number {
  const topicIds = new Set(steps.flatMap((step) => (step.kind === "entries" ? step.topicIds : [])));
  return [...topicIds].reduce((sum, id) => sum + (topicById(context, id)?.progress?.totalReviews ?? 0), 0);
}

/** Everyday commands read every topic that is no card, which for this many takes up to 100 ms. */
const MOST_QUICK_TOPICS = 8_000;
const MOST_TOPICS_IN_ONE_TURN = 2_000;

const ordinaryTopicCount = cachedRead(["topics"], (context: StudentContext) =>
  countOrdinaryTopics(dbOf(context), context.student.id),
);

export function hasHugeSyllabus(context: StudentContext): boolean {
  return ordinaryTopicCount(context) > MOST_QUICK_TOPICS;
}

/** Reading a long syllabus is half of any command's work on it, so others get a turn between the halves. */
export function readLongSyllabusAhead(context: StudentContext): Promise<void> | undefined {
  if (ordinaryTopicCount(context) <= MOST_TOPICS_IN_ONE_TURN) return undefined;
  readTopics(context);
  return sleep(0);
}
