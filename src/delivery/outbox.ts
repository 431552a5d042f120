import type { SendOutcome } from "../chat/sender.js";
import type { Log } from "../core/log.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { nextOutboxRow, type OutboxRow, outboxRows, saveOutboxRow } from "../store/outbox.js";
import { inSharedTransaction, inTransaction } from "../store/transactions.js";
import type { Services } from "../study/core/services.js";
import type { ComposedMessage } from "./composed-message.js";
import { DROP } from "./composed-message.js";
import { composePost } from "./posts.js";
import { composeReminder } from "./reminders.js";

export interface Claim {
  row: OutboxRow;
  composed: ComposedMessage;
}

const FIRST_RETRY_MS = 2_000;
const LONGEST_RETRY_MS = 5 * MINUTE_MS;

/** Takes the next message that is due. Undefined if there is none, or if that one needs no sending now. */
export function claimNext(services: Services, platform: string, log: Log): Promise<Claim | undefined> {
  const { db } = services;
  return inSharedTransaction(db, () => {
    const row = nextOutboxRow(db, platform, services.clock());
    if (!row) return undefined;
    let decision = DROP;
    try {
      decision = row.studentId !== null ? composeReminder(services, row) : composePost(services, row);
    } catch (err) {
      // Left waiting, it would stay at the head of the queue and hold up every other.
      log.error({ err, outboxId: row.id }, "Could not compose a message");
    }
    if (decision.action === "wait") saveOutboxRow(db, { ...row, nextAttemptAt: decision.until });
    else saveOutboxRow(db, { ...row, state: decision.action === "send" ? "sending" : "dropped" });
    return decision.action === "send" ? { row, composed: decision.message } : undefined;
  });
}

export async function recordOutcome(
  services: Services,
  { row, composed }: Claim,
  outcome: SendOutcome,
): Promise<OutboxRow> {
  const next = afterAttempt(row, outcome, services.clock());
  await inSharedTransaction(services.db, () => {
    saveOutboxRow(services.db, next);
    composed.onOutcome(outcome);
  });
  return next;
}

/** A message that was in flight when a process died may or may not have arrived. A run of crashes must not lose it. */
export function recoverInFlight({ db }: Services, platform: string): void {
  const rows = outboxRows.all(db, { platform, state: "sending" });
  if (rows.length === 0) return;
  inTransaction(db, () => {
    for (const row of rows) saveOutboxRow(db, { ...row, state: "waiting" });
  });
}

export type Attempts = Pick<OutboxRow, "state" | "nextAttemptAt" | "failedCount" | "unknownCount">;

export function afterAttempt<T extends Attempts>(row: T, outcome: SendOutcome, now: Instant): T {
  const { failedCount, unknownCount } = row;
  const backoffMs = Math.min(FIRST_RETRY_MS * 2 ** failedCount, LONGEST_RETRY_MS);
  switch (outcome.kind) {
    case "sent":
      return { ...row, state: "sent" };
    case "unreachable":
    case "refused":
      return { ...row, state: "dropped" };
    case "retry":
      return {
        ...row,
        state: "waiting",
        failedCount: failedCount + 1,
        nextAttemptAt: now + (outcome.afterMs ?? backoffMs),
      };
    case "unknown":
      // Sent once more and no further: a rare double beats a missed reminder.
      return {
        ...row,
        state: unknownCount === 0 ? "waiting" : "dropped",
        unknownCount: unknownCount + 1,
        nextAttemptAt: now + backoffMs,
      };
  }
}
