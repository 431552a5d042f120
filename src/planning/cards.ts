import type { Day } from "../scheduling/day.js";

export interface CardLimits {
  /** Reviews a day. */
  cardLimit: number;
  newCardLimit: number;
}

export interface QueuedCard {
  id: number;
  sourceKey: string;
}

export interface AnsweredCard extends QueuedCard {
  firstDay: Day;
  /** It was missed, and has not been passed since. It is false for a card outside the part being reviewed. */
  awaitsRetry: boolean;
}

/** Today's cards, by id, in the order in which they come. */
export interface CardQueue {
  due: number[];
  fresh: number[];
  retries: number[];
  doneCount: number;
  /** The first card past today's limits. */
  extra?: number;
}

export const DEFAULT_CARD_LIMITS: CardLimits = { cardLimit: 100, newCardLimit: 20 };
export const HIGHEST_CARD_LIMIT: number = 1_000;
/** A card that has been missed on this many days is offered for editing or rest. */
export const MISSES_OF_A_HARD_CARD: number = 8;

export function isHardCard(missCount: number): boolean {
  return missCount >= MISSES_OF_A_HARD_CARD;
}

/** A word gives away its reverse, so a day takes only one of the cards that have the same source. */
export function cardQueue(
  { answered, due, unstarted }: { answered: AnsweredCard[]; due: QueuedCard[]; unstarted: QueuedCard[] },
  { cardLimit, newCardLimit }: CardLimits,
  today: Day,
): CardQueue {
  const sources = new Set(answered.map(({ sourceKey }) => sourceKey));
  const take = (cards: QueuedCard[], room: number): { ids: number[]; next?: number } => {
    const ids: number[] = [];
    for (const { id, sourceKey } of cards) {
      if (sources.has(sourceKey)) continue;
      if (ids.length >= room) return { ids, next: id };
      sources.add(sourceKey);
      ids.push(id);
    }
    return { ids };
  };
  const startedCount = answered.filter(({ firstDay }) => firstDay === today).length;
  const reviews = take(due, cardLimit - (answered.length - startedCount));
  // While reviews are waiting, new cards would only add to them.
  const fresh = take(unstarted, reviews.next === undefined ? newCardLimit - startedCount : 0);
  return {
    due: reviews.ids,
    fresh: fresh.ids,
    retries: answered.filter(({ awaitsRetry }) => awaitsRetry).map(({ id }) => id),
    doneCount: answered.length,
    extra: reviews.next ?? fresh.next,
  };
}

/** Retries are not owed. */
export const cardsLeft = ({ due, fresh }: CardQueue): number => due.length + fresh.length;
