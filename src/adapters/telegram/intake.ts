import { setTimeout as sleep } from "node:timers/promises";
import type { Update } from "grammy/types";
import PQueue from "p-queue";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import { PLATFORM } from "./incoming.js";

export interface Intake {
  /** Resolves once every update is handled or stored, so that a crash can lose none. */
  take: (updates: Update[]) => Promise<void>;
  idle: () => Promise<unknown>;
}

/** An ordinary command is done well within this, and so is never written to the inbox. */
const PATIENCE_MS = 100;

/** A press comes with the message that it was on, whose words are not needed and may be about other people. */
function storedText(update: Update): string {
  const pressed = update.callback_query?.message;
  return JSON.stringify(update, function (this: unknown, field, value) {
    return this === pressed && ["text", "caption", "reply_markup"].includes(field) ? undefined : value;
  });
}

/** Starts with the updates that an earlier run left unfinished. `handle` never rejects. */
export function startIntake(
  inbox: Dispatcher["inbox"],
  keyOf: (update: Update) => string,
  handle: (update: Update) => Promise<void>,
): Intake {
  const underWay = new PQueue();
  // A row that cannot be removed is handled again after a restart, which its event id makes harmless.
  const track = (work: Promise<unknown>): void => void underWay.add(() => work.catch(() => undefined));

  for (const { key, content } of inbox.waiting(PLATFORM))
    track(handle(JSON.parse(content)).then(() => inbox.remove(key)));

  return {
    take: async (updates) => {
      const unfinished = new Map(updates.map((update) => [keyOf(update), storedText(update)]));
      let isKept = false;
      const handled = updates.map(async (update) => {
        await handle(update);
        unfinished.delete(keyOf(update));
        if (isKept) track(inbox.remove(keyOf(update)));
      });
      const all = Promise.all(handled);
      track(all);
      await Promise.race([all, sleep(PATIENCE_MS)]);
      isKept = unfinished.size > 0;
      // With no room to keep them, they have to be waited for.
      if (isKept) await inbox.keep(PLATFORM, unfinished).catch(() => all);
    },
    idle: () => underWay.onIdle(),
  };
}
