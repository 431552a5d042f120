import { groupBy } from "../core/lists.js";
import type { Weekdays } from "../scheduling/day.js";
import { fallsOn } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { instantAt, wallTimeAt } from "../scheduling/study-day.js";
import type { CourseQuestion, CourseTopic } from "./course.js";

// A game is a live round of a course's questions, or one question of the day, played with buttons in a group chat.

export interface GameQuestion extends CourseQuestion {
  topicId: number;
  /** These are in the order in which they are shown. */
  choices: string[];
  /** How many picked each choice. It is absent until the question has closed. */
  counts?: number[];
}

/** The place of each choice that one player made, with null for a question that they left. */
export type Picks = readonly (number | null)[];

export interface Score {
  rightCount: number;
  answeredCount: number;
}

export interface GameSummary {
  playerCount: number;
  /** It is absent where it would show how one player did. */
  total?: Score;
  best: { studentId: number; rank: number; rightCount?: number }[];
}

/** What a round did for one follower. */
export interface GameResult extends Score {
  marks: (Score & { topic: string })[];
  changeId?: number;
}

/** A mark from fewer answers would say more about luck than about the topic. */
export const FEWEST_ANSWERS_FOR_MARK: number = 3;
export const FEWEST_FOR_COUNTS: number = 5;
const NAMED_PLACES = 3;
const LOWEST_NAMED_SHARE = 0.6;

export const findRightChoice = ({ choices, answer }: GameQuestion): number => choices.indexOf(answer);

export function markPicks(questions: readonly GameQuestion[], picks: Picks): (boolean | null)[] {
  return questions.map((question, index) => {
    const pick = picks[index] ?? null;
    return pick === null ? null : pick === findRightChoice(question);
  });
}

export function countScore(answers: readonly (boolean | null)[]): Score {
  return { rightCount: answers.filter(Boolean).length, answeredCount: answers.filter((one) => one !== null).length };
}

/** Only a player with a `studentId` may be named. Those with equal scores share a place, however fast they were. */
export function summariseGame(
  players: readonly (Score & { studentId?: number })[],
  questionCount: number,
): GameSummary {
  const good = players
    .flatMap(({ studentId, rightCount }) =>
      studentId && rightCount >= LOWEST_NAMED_SHARE * questionCount ? { studentId, rightCount } : [],
    )
    .sort((a, b) => b.rightCount - a.rightCount);
  const best = good
    .map((player) => ({ ...player, rank: 1 + good.findIndex(({ rightCount }) => rightCount === player.rightCount) }))
    .filter(({ rank }) => rank <= NAMED_PLACES);
  const sum = (field: keyof Score): number => players.reduce((total, player) => total + player[field], 0);
  const total = { rightCount: sum("rightCount"), answeredCount: sum("answeredCount") };
  // The total less the named scores is what the others got, which must not show that any one of them did badly.
  const otherCount = players.length - best.length;
  const othersRight = best.reduce((left, { rightCount }) => left - rightCount, total.rightCount);
  const canShowBoth = othersRight >= otherCount * (otherCount >= FEWEST_FOR_COUNTS ? 1 : questionCount / 2);
  const showsTotal = canShowBoth || (players.length >= FEWEST_FOR_COUNTS && total.rightCount >= players.length);
  return {
    playerCount: players.length,
    total: showsTotal ? total : undefined,
    best: showsTotal && !canShowBoth ? best.map(({ studentId, rank }) => ({ studentId, rank })) : best,
  };
}

/** What the class's own rounds and tests say of a question. */
export interface Candidate {
  topicId: number;
  /** It is absent where neither the question nor its topic has been put to the class. */
  missedShare?: number;
  daysSinceAsked?: number;
}

const UNKNOWN_MISSED_SHARE = 0.25;
/** With this, a question that most of the class missed comes before a new one, even on the next day. */
const WEIGHT_OF_MISSES = 3;
const DAYS_UNTIL_STALE = 28;

function weighCandidate({ missedShare = UNKNOWN_MISSED_SHARE, daysSinceAsked }: Candidate): number {
  const staleness = daysSinceAsked === undefined ? 1 : daysSinceAsked / (daysSinceAsked + DAYS_UNTIL_STALE);
  return WEIGHT_OF_MISSES * missedShare + staleness;
}

/** Takes the most needed questions a few to a topic, so that a player's answers can make marks. */
export function pickGameQuestions<T extends Candidate>(candidates: readonly T[], count: number): T[] {
  const byNeed = candidates.toSorted((a, b) => weighCandidate(b) - weighCandidate(a));
  const topics = [...groupBy(byNeed, ({ topicId }) => topicId).values()];
  const picked: T[] = [];
  const spare = new Set<T>();
  for (const questions of topics) {
    const room = count - picked.length;
    if (room < FEWEST_ANSWERS_FOR_MARK && spare.size >= room) break;
    picked.push(...questions.slice(0, Math.min(room, FEWEST_ANSWERS_FOR_MARK)));
    for (const question of questions.slice(FEWEST_ANSWERS_FOR_MARK)) spare.add(question);
  }
  const chosen = new Set([...picked, ...byNeed.filter((one) => spare.has(one))].slice(0, count));
  return topics.flat().filter((one) => chosen.has(one));
}

export function findAskedTopics(topics: readonly CourseTopic[], questions: readonly GameQuestion[]): CourseTopic[] {
  return topics.filter(({ id }) => questions.some(({ topicId }) => topicId === id));
}

/** Numbers the wait before each question is asked, and the wait while it is open, in the order in which they come. */
export const numberWait = ({ position, stage }: { position: number; stage: string }): number =>
  2 * position + Number(stage === "close" || stage === "reveal");

/** A game that skips every wait up to this one has been cut short. */
export const numberLastWait = (questionCount: number): number => numberWait({ position: questionCount, stage: "ask" });

export interface BookedTime {
  weekdays: Weekdays;
  minuteOfDay: number;
}

export function findNextTime({ weekdays, minuteOfDay }: BookedTime, zone: string, now: Instant): Instant {
  for (let { day } = wallTimeAt(now, zone); ; day++) {
    const at = instantAt({ day, minuteOfDay }, zone);
    if (at > now && fallsOn(weekdays, day)) return at;
  }
}
