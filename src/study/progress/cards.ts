import { paceFor } from "../../planning/card-pace.js";
import { cardsLeft, HIGHEST_CARD_LIMIT } from "../../planning/cards.js";
import { covers, examsAsOf } from "../../planning/exam.js";
import { isStarted, returnDay } from "../../planning/topic.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { marksAmong } from "../../scheduling/replay.js";
import { sittingsOf } from "../../scheduling/sittings.js";
import { historyOf } from "../../store/history.js";
import type { Topic } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { calendarOf, readCards } from "../core/records.js";
import { coveringExams } from "../exams/exams.js";
import type { CardCount } from "../syllabus/listing.js";
import { countCards } from "../syllabus/listing.js";
import type { Part } from "../syllabus/parts.js";
import { isIn } from "../syllabus/parts.js";
import { cardsToday, isHeldByBacklog } from "../today/cards.js";

export interface CardFigures extends CardCount {
  /** Those that were recalled at two reviews running. */
  learnedCount: number;
  /** The share of first tries lately that were right, leaving out a card's first day. Undefined with too few. */
  recalledShare?: number;
  hardest: Topic[];
  todayCount: number;
  weekCount: number;
  isHeldByBacklog: boolean;
}

/** Whether an exam's new cards will all have been seen before it. */
export interface CardPace {
  examName: string;
  count: number;
  /** Undefined when no limit would do. */
  neededPace?: number;
}

const RECENT_CARD_DAYS = 14;
const FEWEST_FOR_A_SHARE = 10;
const MOST_HARDEST = 3;

function findRecalledShare(context: StudentContext, cards: readonly Topic[]): number | undefined {
  const from = context.today - RECENT_CARD_DAYS;
  const tries = cards.flatMap((card) => {
    if (!card.progress || card.progress.lastDay <= from) return [];
    const sittings = sittingsOf(marksAmong(historyOf(dbOf(context), card.id)), () => rulesFor(context.student, card));
    return sittings.filter(({ day }, index) => day > from && index > 0);
  });
  return tries.length >= FEWEST_FOR_A_SHARE ? tries.filter(({ passed }) => passed).length / tries.length : undefined;
}

export function readCardFigures(context: StudentContext, part: Part, cards: readonly Topic[]): CardFigures {
  const { student, today } = context;
  const started = cards.filter(isStarted);
  const queue = cardsToday(context, part);
  return {
    ...countCards(cards),
    learnedCount: started.filter(({ progress }) => progress.repetitions >= 2 && progress.missRun === 0).length,
    recalledShare: findRecalledShare(context, started),
    hardest: started
      .filter(
        ({ progress }) => progress.ease < student.startingEase && progress.repetitions < 2 && progress.totalReviews > 2,
      )
      .sort((a, b) => a.progress.ease - b.progress.ease)
      .slice(0, MOST_HARDEST),
    todayCount: cardsLeft(queue),
    weekCount: started.filter((card) => returnDay(card) > today && returnDay(card) <= today + 7).length,
    isHeldByBacklog: isHeldByBacklog(context, queue),
  };
}

/** New cards come in the order in which they were added, so any that stand before an exam's own take up its days too. */
export function readCardPaces(context: StudentContext, part: Part): CardPace[] {
  const { today } = context;
  const waiting = readCards(context)
    .filter(({ progress }) => !progress)
    .sort((a, b) => a.id - b.id);
  return examsAsOf(coveringExams(context), today).flatMap((exam) => {
    const isOwn = (card: Topic): boolean => covers(exam, card) && isIn(part, card);
    const count = exam.day > today ? waiting.filter(isOwn).length : 0;
    if (count === 0) return [];
    const pace = paceFor(waiting.findLastIndex(isOwn) + 1, calendarOf(context), today, exam.day);
    return { examName: exam.name, count, neededPace: pace && pace <= HIGHEST_CARD_LIMIT ? pace : undefined };
  });
}
