import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";

export interface Pacer {
  /** Replies go before reminders, and those to a private chat before the many that a class can ask for at once. */
  replyTurn: (isDirect?: boolean) => Promise<void>;
  reminderTurn: () => Promise<void>;
  /** The platform has asked for a rest. */
  holdReminders: (ms: number) => void;
}

/** Spaces sends evenly: bursts that keep to a limit as they leave can still break it as they arrive. */
export function createPacer(gapMs: number): Pacer {
  const queue = new PQueue({ interval: gapMs, intervalCap: 1, strict: true });
  const turn = (priority: number): Promise<void> => queue.add(() => undefined, { priority });
  let heldUntil = 0;
  return {
    replyTurn: (isDirect) => turn(isDirect ? 2 : 1),
    reminderTurn: async () => {
      while (performance.now() < heldUntil) await sleep(heldUntil - performance.now(), undefined, { ref: false });
      await turn(0);
    },
    holdReminders: (ms) => {
      heldUntil = Math.max(heldUntil, performance.now() + ms);
    },
  };
}
