import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import type { Destination, Messenger } from "./messenger.js";

/** What a group is told of a reply that went to someone privately. */
export interface Acknowledgement {
  to: Destination;
  text: string;
  /** Opens the private chat in which the reply waits. */
  url?: string;
}

export interface AcknowledgerDependencies {
  messenger: Messenger;
  t: Translator;
  /** A link that gives whoever taps it their own latest waiting reply. */
  sharedUrl: string;
  /** Ends any wait. */
  signal: AbortSignal;
}

// A group takes 20 messages a minute. These use at most 13, which leaves room for real answers.
const MOST_AT_ONCE = 6;
const GAP_MS = 8_000;

/** In a rush, those that are waiting go as one message. */
export function createAcknowledger({
  messenger,
  t,
  sharedUrl,
  signal,
}: AcknowledgerDependencies): (one: Acknowledgement) => Promise<void> {
  const waiting = new Map<number, Acknowledgement[]>();
  const recentCounts = new LRUCache<number, number>({ max: 10_000, ttl: MINUTE_MS });

  function send(all: Acknowledgement[]): Promise<void> {
    const last = all.at(-1) as Acknowledgement;
    const isWaiting = all.some(({ url }) => url);
    const { to, text, url }: Acknowledgement =
      all.length === 1
        ? last
        : {
            to: { ...last.to, quotedId: undefined },
            text: t.text(isWaiting ? "telegram.answersWait" : "telegram.answeredMany", { count: all.length }),
            url: isWaiting ? sharedUrl : undefined,
          };
    const keyboard = url ? { inline_keyboard: [[{ text: t.text("telegram.openPrivateChat"), url }]] } : undefined;
    return messenger.send(to, say(text), keyboard);
  }

  return async (one) => {
    const { chatId } = one.to;
    if (waiting.get(chatId)?.push(one)) return;
    const batch = [one];
    waiting.set(chatId, batch);
    const count = recentCounts.get(chatId) ?? 0;
    recentCounts.set(chatId, count + 1, { noUpdateTTL: true });
    if (count >= MOST_AT_ONCE) await sleep(GAP_MS, undefined, { signal }).catch(() => undefined);
    waiting.delete(chatId);
    await send(batch);
  };
}
