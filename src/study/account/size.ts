import { latestChangeSize } from "../../store/changes.js";
import { sizeOfTopics } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { cardTotals } from "../core/records.js";

// Up to these sizes, the slowest command takes under half of the 100 ms for which one may hold up the others.
const MOST_TOPICS = 500;
const MOST_MARKS = 3_000;
const MOST_UNDO_BYTES = 100_000;

/** Some commands never read more than one card, and for those only the other topics count. */
export function hasMuchData(context: StudentContext, countsCards: boolean): boolean {
  const { topicCount, markCount } = sizeOfTopics(dbOf(context), context.student.id);
  const cards = countsCards ? cardTotals(context) : { cardCount: 0, markCount: 0 };
  return topicCount + cards.cardCount > MOST_TOPICS || markCount + cards.markCount > MOST_MARKS;
}

/** Undoing a deletion can bring back far more than the student has now. */
export function isLastChangeLarge(context: StudentContext): boolean {
  return latestChangeSize(dbOf(context), context.student.id) > MOST_UNDO_BYTES;
}
