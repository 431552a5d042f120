import { DAY_MS, type Day, HOUR_MS, MINUTE_MS } from "../../scheduling/day.js";
import { isPass, type Quality } from "../../scheduling/mark.js";
import { LONGEST_INTERVAL_DAYS, LOWEST_EASE } from "../../scheduling/step.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import type { IncomingEntry } from "../../study/import/bundle.js";
import { baselineOn } from "../fields.js";
import type { ReadContext } from "../import/reading.js";
import type { AnkiCard, AnkiReview, Collection } from "./collection.js";

const [NEW, REVIEW] = [0, 2];
/** By button: Again, Hard, Good, Easy. */
const QUALITIES: Quality[] = [1, 3, 4, 5];
/** The old scheduler had no Hard while a card was being learned. */
const OLD_LEARNING_QUALITIES: Quality[] = [1, 4, 5, 5];
const LEARNING_TYPES = [0, 2];
/** A due above this is a time in seconds, and not a count of days. */
const LEAST_SECONDS = 1e9;
const USUAL_EASE = 250;
const HIGHEST_EASE = 1_000;

const within = (value: number, lowest: number, highest: number): number =>
  Math.min(Math.max(Math.round(value) || 0, lowest), highest);

/** The day from which due days are counted. */
function firstDayOf({ createdAtSeconds, creationOffset }: Collection): Day {
  // With no offset, it is 04:00 in an unknown zone, and ten hours on has the same date in UTC for nearly all of them.
  return Math.floor(
    (1000 * createdAtSeconds + (creationOffset === undefined ? 10 * HOUR_MS : -creationOffset * MINUTE_MS)) / DAY_MS,
  );
}

/** A card's reviews, and then its state as Anki left it. A new card has neither. */
export function entriesOf(
  card: AnkiCard,
  reviews: readonly AnkiReview[],
  collection: Collection,
  context: ReadContext,
): IncomingEntry[] {
  if (card.type === NEW) return [];
  const dayAt = (ms: number): Day =>
    within(studyDayAt(within(ms, DAY_MS, context.now + DAY_MS), context), 0, context.today);
  const marks = reviews.map(({ id, ease, type }) => {
    const qualities = collection.hasOldScheduler && LEARNING_TYPES.includes(type) ? OLD_LEARNING_QUALITIES : QUALITIES;
    return { source: "import", day: dayAt(id), mark: { kind: "quality", quality: qualities[ease - 1] ?? 1 } } as const;
  });
  const due = card.due > LEAST_SECONDS ? dayAt(1000 * card.due) : firstDayOf(collection) + card.due;
  const intervalDays = card.type === REVIEW ? within(card.ivl, 1, LONGEST_INTERVAL_DAYS) : 1;
  const lastDay = marks.at(-1)?.day ?? within(due - intervalDays, 0, context.today);
  const passRun = marks.length - 1 - marks.findLastIndex(({ mark }) => !isPass(mark.quality));
  const baseline = baselineOn(lastDay, {
    ease: card.factor > 0 ? within(card.factor / 10, LOWEST_EASE, HIGHEST_EASE) : USUAL_EASE,
    // From its second repetition, an interval grows by the ease, as Anki's does.
    repetitions: card.type === REVIEW ? Math.max(passRun, 2) : 0,
    intervalDays,
    dueDay: within(due, 0, context.today + LONGEST_INTERVAL_DAYS),
    passRun,
    lastQuality: marks.at(-1)?.mark.quality,
    totalReviews: marks.length,
  });
  return [...marks, baseline];
}
