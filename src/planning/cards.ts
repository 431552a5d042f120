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
  /** One round's worth of the cards past today's limits. */
  extra: number[];
  /** There are more reviews than the day can take. */
  hasBacklog: boolean;
}

export const DEFAULT_CARD_LIMITS: CardLimits = { cardLimit: 100, newCardLimit: 20 };
export const CARDS_IN_A_ROUND: number = 10;
export const HIGHEST_CARD_LIMIT: number = 1_000;
/** A card that has been missed on this many days is offered for editing or rest. */
const MISSES_OF_A_HARD_CARD = 8;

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
  const take = (cards: QueuedCard[], room: number): { ids: number[]; extra: number[] } => {
    const [ids, extra]: [number[], number[]] = [[], []];
    for (const { id, sourceKey } of cards) {
      if (extra.length === CARDS_IN_A_ROUND) break;
      if (sources.has(sourceKey)) continue;
      sources.add(sourceKey);
      (ids.length < room ? ids : extra).push(id);
    }
    return { ids, extra };
  };
  const startedCount = answered.filter(({ firstDay }) => firstDay === today).length;
  const reviews = take(due, cardLimit - (answered.length - startedCount));
  // While reviews are waiting, new cards would only add to them.
  const fresh = take(unstarted, reviews.extra.length === 0 ? newCardLimit - startedCount : 0);
  return {
    due: reviews.ids,
    fresh: fresh.ids,
    retries: answered.filter(({ awaitsRetry }) => awaitsRetry).map(({ id }) => id),
    doneCount: answered.length,
    hasBacklog: reviews.extra.length > 0,
    extra: reviews.extra.length > 0 ? reviews.extra : fresh.extra,
  };
}

/** Retries are not owed. */
export const cardsLeft = ({ due, fresh }: CardQueue): number => due.length + fresh.length;
