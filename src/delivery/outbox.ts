import type { Log } from "../chat/log.js";
import type { Outcome } from "../chat/sender.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { nextParcel, type Parcel, parcelsInFlight, saveParcel } from "../store/outbox.js";
import { inSharedTransaction, inTransaction } from "../store/prepared.js";
import type { Study } from "../study/visit.js";
import type { Composed, Letter } from "./letter.js";
import { composePost } from "./posts.js";
import { composeReminder } from "./reminders.js";

export interface Claim {
  parcel: Parcel;
  letter: Letter;
}

const FIRST_RETRY_MS = 2_000;
const LONGEST_RETRY_MS = 5 * MINUTE_MS;

/** Takes the next parcel that is due. Undefined if there is none, or if that one needs no sending now. */
export function claimNext(study: Study, platform: string, log: Log): Promise<Claim | undefined> {
  const { db } = study;
  return inSharedTransaction(db, () => {
    const parcel = nextParcel(db, platform, study.clock());
    if (!parcel) return undefined;
    let composed: Composed;
    try {
      composed = parcel.groupId === null ? composeReminder(study, parcel) : composePost(study, parcel);
    } catch (err) {
      // Left waiting, it would stay at the head of the queue and hold up every other.
      log.error({ err, parcelId: parcel.id }, "Could not compose a message");
    }
    if (typeof composed === "number") saveParcel(db, { ...parcel, nextAttemptAt: composed });
    else saveParcel(db, { ...parcel, state: composed ? "sending" : "dropped" });
    return typeof composed === "object" ? { parcel, letter: composed } : undefined;
  });
}

export async function recordOutcome(study: Study, { parcel, letter }: Claim, outcome: Outcome): Promise<Parcel> {
  const next = afterAttempt(parcel, outcome, study.clock());
  await inSharedTransaction(study.db, () => {
    saveParcel(study.db, next);
    letter.onOutcome(outcome);
  });
  return next;
}

/** A parcel that was in flight when a process died may or may not have arrived. A run of crashes must not lose it. */
export function recoverInFlight({ db }: Study, platform: string): void {
  const parcels = parcelsInFlight(db, platform);
  if (parcels.length === 0) return;
  inTransaction(db, () => {
    for (const parcel of parcels) saveParcel(db, { ...parcel, state: "waiting" });
  });
}

function afterAttempt(parcel: Parcel, outcome: Outcome, now: Instant): Parcel {
  const { failedCount, unknownCount } = parcel;
  const backoffMs = Math.min(FIRST_RETRY_MS * 2 ** failedCount, LONGEST_RETRY_MS);
  switch (outcome.kind) {
    case "sent":
      return { ...parcel, state: "sent" };
    case "unreachable":
      return { ...parcel, state: "dropped" };
    case "retry":
      return {
        ...parcel,
        state: "waiting",
        failedCount: failedCount + 1,
        nextAttemptAt: now + (outcome.afterMs ?? backoffMs),
      };
    case "unknown":
      // Sent once more and no further: a rare double beats a missed reminder.
      return {
        ...parcel,
        state: unknownCount === 0 ? "waiting" : "dropped",
        unknownCount: unknownCount + 1,
        nextAttemptAt: now + backoffMs,
      };
  }
}
