import { concatenate, groupBy } from "../core/lists.js";
import type { Day } from "../scheduling/day.js";
import type { Runs } from "./exam.js";
import { isResting } from "./rest.js";
import type { PlannedTopic } from "./topic.js";
import { isAvailable, isStarted, longestUnseenFirst } from "./topic.js";

// Nothing here depends on what was done today, so a list does not change while the student works through it.

/** This leaves room for a day or two of misses before a subject has gone a week unseen. */
const MOST_DAYS_UNSEEN = 5;
/** A subject with no exam shares the days as if its exam were this far off. */
const DAYS_TO_NO_EXAM = 365;

/**
 * Puts the subject whose turn it is first, and keeps the order within each. A subject's claim is the days since its last
 * turn, times the topics that it has left for each day until its exam. One that has had no turn yet goes first.
 */
export function inSubjectTurns<T extends PlannedTopic>(
  topics: T[],
  turn: "start" | "look",
  { subjects, runs }: Pick<Runs<T>, "subjects" | "runs">,
  today: Day,
): T[] {
  if (subjects.size < 2) return topics;
  const turns = [...groupBy(topics, ({ subject }) => subject)]
    .map(([subject, own]) => {
      const {
        lastStartDay = -1,
        lastSeenDay = -1,
        startedTodayCount = 0,
        seenTodayCount = 0,
      } = subjects.get(subject) ?? {};
      const [lastDay, doneCount] = turn === "start" ? [lastStartDay, startedTodayCount] : [lastSeenDay, seenTodayCount];
      const examDay = runs.find((run) => run.topics.some((topic) => topic.subject === subject))?.examDay;
      const pace = (own.length + doneCount) / (examDay === undefined ? DAYS_TO_NO_EXAM : examDay - today);
      return { own, isFirstTurn: lastDay < 0, claim: lastDay < 0 ? pace : (today - lastDay) * pace };
    })
    .sort((a, b) => Number(b.isFirstTurn) - Number(a.isFirstTurn) || b.claim - a.claim);
  return concatenate(turns.map(({ own }) => own));
}

/** One topic of the subject that has waited longest with something due or unstarted, once that is most of a week. */
export function pickForNeglectedSubject<T extends PlannedTopic>({ subjects, current, runs }: Runs<T>, today: Day): T[] {
  // A final pass has no place to spare, and goes round the subjects by itself.
  if (subjects.size < 2 || runs.some(({ phase }) => phase === "final")) return [];
  // A subject that has never been seen has waited since the student began.
  const firstDay = current.reduce((first, { progress }) => Math.min(first, progress?.firstDay ?? first), today);
  const neglected = [...subjects]
    .map(([subject, state]) => ({ subject, ...state, since: state.lastSeenDay < 0 ? firstDay - 2 : state.lastSeenDay }))
    .filter(({ since }) => today - since >= MOST_DAYS_UNSEEN)
    .sort((a, b) => a.since - b.since);
  for (const { subject, seenTodayCount } of neglected) {
    if (seenTodayCount > 0) return [];
    const own = current.filter((topic) => topic.subject === subject && isAvailable(topic, today));
    const [due] = own
      .filter(isStarted)
      .filter(({ progress }) => progress.dueDay <= today && !isResting(progress, today))
      .sort(longestUnseenFirst);
    const picked = due ?? own.find((topic) => !isStarted(topic));
    if (picked) return [picked];
  }
  return [];
}
