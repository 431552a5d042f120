import { setImmediate as yieldToCommands } from "node:timers/promises";
import type { Sender, SendOutcome } from "../chat/sender.js";
import type { Log } from "../core/log.js";
import { HOUR_MS, MINUTE_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { groupsDueFor } from "../store/groups.js";
import { nextOutboxRow } from "../store/outbox.js";
import { accountRows, accountsToRemind } from "../store/students.js";
import { inTransaction } from "../store/transactions.js";
import { contextFor } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";
import { whenWritable } from "../study/core/services.js";
import { queueDailyPost } from "../study/groups/daily-post.js";
import { queueWeeklyPosts } from "../study/groups/posts.js";
import type { RollCall } from "../study/groups/roll-call.js";
import { queueTodaysReminder } from "../study/reminders/schedule.js";
import { nonceFor } from "./composed-message.js";
import { createGameRunner } from "./games.js";
import { type Claim, claimNext, recordOutcome, recoverInFlight } from "./outbox.js";
import { updateRoles } from "./roles.js";

/** One platform's share of the delivery. Queues share nothing, so a dead platform holds up no other. */
export interface PlatformQueue {
  /** Queues what has come due and sends it. Resolves once nothing more can be sent now, and never rejects. */
  pass: () => Promise<void>;
  /** Waits for the sends in flight. */
  stop: () => Promise<void>;
}

/** Enough to fill a platform's rate at a few hundred milliseconds a send, and the most that a crash can double. */
const SENDS_AT_ONCE = 8;
const PROBE_GAP_MS = 5_000;

export function createPlatformQueue(services: Services, sender: Sender, rollCall: RollCall, log: Log): PlatformQueue {
  const { db, clock } = services;
  const { platform } = sender;
  const workers = new Set<Promise<void>>();
  let isStopped = false;
  let needsRecovery = true;
  let isInDoubt = false;
  let probe: Promise<boolean> | undefined;
  let updatingRoles: Promise<unknown> | undefined;
  let retry: { at: Instant; timer: NodeJS.Timeout } | undefined;

  const games = createGameRunner({ services, sender, log, isStopped: () => isStopped, passAgainAt });

  const hasWork = (): boolean => !isStopped && nextOutboxRow(db, platform, clock()) !== undefined;

  function queueBatch(): boolean {
    const due = accountsToRemind(db, platform, clock());
    if (due.length === 0) return false;
    inTransaction(db, () => {
      for (const account of due) {
        try {
          queueTodaysReminder(contextFor(services, account));
        } catch (err) {
          log.error({ err, accountId: account.id }, "Could not queue a reminder");
          accountRows.update(db, { id: account.id }, { nextReminderAt: clock() + HOUR_MS });
        }
      }
    });
    return true;
  }

  /** A message gets one more try after an unknown outcome, which must not be spent on a platform that still hangs. */
  function isAnsweringAgain(): Promise<boolean> {
    probe ??= sender.isAnswering().then((isAnswering) => {
      isInDoubt = !isAnswering;
      probe = undefined;
      return isAnswering;
    });
    return probe;
  }

  async function work(): Promise<void> {
    let hasTurn = false;
    while (hasWork()) {
      if (isInDoubt && !(await isAnsweringAgain())) return passAgainAt(clock() + PROBE_GAP_MS);
      // Claiming only once it may send keeps a crash from doubling messages that were merely queuing.
      if (!hasTurn) await sender.turn();
      const claim: Claim | undefined = isStopped ? undefined : await claimNext(services, platform, log);
      hasTurn = !claim;
      if (claim) await send(claim);
    }
  }

  async function send(claim: Claim): Promise<void> {
    const { row, composed } = claim;
    const nonce = nonceFor(row.key);
    const outcome = await composed.send({ sender, rollCall, nonce }).catch((err): SendOutcome => {
      log.error({ err, platform }, "A send failed");
      return { kind: "unknown" };
    });
    isInDoubt ||= outcome.kind === "unknown";
    const { state, nextAttemptAt } = await recordOutcome(services, claim, outcome);
    if (state === "waiting") passAgainAt(nextAttemptAt);
  }

  /** A short back-off should not have to wait for the next minute's pass. */
  function passAgainAt(at: Instant): void {
    if (isStopped || (retry && retry.at <= at)) return;
    clearTimeout(retry?.timer);
    const timer = setTimeout(
      () => {
        retry = undefined;
        void pass();
      },
      Math.min(at - clock(), MINUTE_MS) + 50,
    );
    retry = { at, timer: timer.unref() };
  }

  function startWorkers(): void {
    while (workers.size < SENDS_AT_ONCE && hasWork()) {
      const worker: Promise<void> = work()
        .catch((err) => {
          needsRecovery = true;
          log.error({ err, platform }, "Could not record a delivery");
        })
        .finally(() => workers.delete(worker));
      workers.add(worker);
    }
  }

  function startRoles(): void {
    if (!sender.roles || isStopped) return;
    updatingRoles ??= updateRoles(services, platform, sender.roles, () => isStopped)
      .catch((err) => log.error({ err, platform }, "Could not update roles"))
      .finally(() => (updatingRoles = undefined));
  }

  async function pass(): Promise<void> {
    const playing = games.pass();
    try {
      if (needsRecovery && workers.size === 0 && !isStopped) {
        await whenWritable(services, () => workers.size === 0 && recoverInFlight(services, platform));
        needsRecovery = false;
      }
      while (await whenWritable(services, () => !isStopped && queueBatch())) {
        startWorkers();
        await yieldToCommands();
      }
      await whenWritable(services, () => !isStopped && queueWeeklyPosts(services, platform));
      for (const { id } of isStopped ? [] : groupsDueFor.dailyPost(db, platform, clock())) {
        await whenWritable(services, () => !isStopped && queueDailyPost(services, id));
        await yieldToCommands();
      }
      startWorkers();
      startRoles();
    } catch (err) {
      log.error({ err, platform }, "The reminder pass failed");
    }
    await Promise.all([...workers, updatingRoles, playing]);
  }

  return {
    pass,
    stop: async () => {
      isStopped = true;
      clearTimeout(retry?.timer);
      await Promise.all([...workers, updatingRoles, games.idle()]);
    },
  };
}
