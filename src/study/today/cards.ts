import { CARDS_IN_A_ROUND, type CardQueue, cardQueue } from "../../planning/cards.js";
import { cardCandidates, hasUnstartedCard, soonestCardId } from "../../store/cards.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { cardTotals, readTopics, topicById } from "../core/records.js";
import { EVERYTHING, type Part } from "../syllabus/parts.js";

const NO_CARDS: CardQueue = { due: [], fresh: [], retries: [], extra: [], doneCount: 0, hasBacklog: false };
/** Enough candidates for the day, though several cards may share a source and only one of those is taken. */
const CARDS_A_SOURCE = 4;

export function cardsToday(context: StudentContext, part: Part = EVERYTHING): CardQueue {
  if (cardTotals(context).cardCount === 0) return NO_CARDS;
  const { student, today } = context;
  const most = CARDS_A_SOURCE * (Math.max(student.cardLimit, student.newCardLimit) + CARDS_IN_A_ROUND);
  return cardQueue(cardCandidates(dbOf(context), student.id, part, today, most), student, today);
}

/** None for a student who has started no card. */
export function soonestCard(context: StudentContext): Topic[] {
  const id = cardTotals(context).lastDay === null ? undefined : soonestCardId(dbOf(context), context.student.id);
  return [topicById(context, id ?? 0) ?? []].flat();
}

export function hasCardsToStart(context: StudentContext): boolean {
  const { id, newCardLimit } = context.student;
  return newCardLimit > 0 && cardTotals(context).cardCount > 0 && hasUnstartedCard(dbOf(context), id, context.today);
}

export const hasOnlyCards = (context: StudentContext): boolean =>
  cardTotals(context).cardCount > 0 && readTopics(context).length === 0;

export const isHeldByBacklog = (context: StudentContext, { hasBacklog }: CardQueue): boolean =>
  hasBacklog && hasCardsToStart(context);
