import { changeRows, latestChangeSize } from "../../store/changes.js";
import { findPieces } from "../../store/pieces.js";
import { countOrdinaryTopics, sizeOfTopics } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Step } from "../core/journal.js";
import { cardTotals } from "../core/records.js";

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

/** Undoing a deletion can bring back far more than the student has now, and undoing a setting can regrade it all. */
export function weighLastChange(context: StudentContext): "light" | "history" | "heavy" {
  if (latestChangeSize(dbOf(context), context.student.id) > LARGEST_QUICK_UNDO_BYTES) return "heavy";
  const latest = changeRows.find(dbOf(context), { studentId: context.student.id });
  if (!latest) return "light";
  const pieces = [...findPieces(dbOf(context), { changeId: latest.id })].map(({ bytes }) => bytes.toString());
  const steps = [latest.reversal, ...pieces].flatMap((text): Step[] => JSON.parse(text));
  return steps.some(({ kind }) => kind === "settings") ? "history" : "light";
}

/** Everyday commands read every topic that is no card, which for this many takes up to 100 ms. */
const MOST_QUICK_TOPICS = 8_000;

export function hasHugeSyllabus(context: StudentContext): boolean {
  return countOrdinaryTopics(dbOf(context), context.student.id) > MOST_QUICK_TOPICS;
}
