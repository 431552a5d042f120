import type { Outcome, Sender } from "../chat/sender.js";
import type { RollCall } from "../commands/group/roll-call.js";
import type { Instant } from "../scheduling/study-day.js";

export interface Letter {
  send: (means: { sender: Sender; rollCall: RollCall; nonce: string }) => Promise<Outcome>;
  /** Runs in the transaction that records the outcome. */
  onOutcome: (outcome: Outcome) => void;
}

/** A letter to send now, an instant to wait for, or nothing if it is no longer wanted. */
export type Composed = Letter | Instant | undefined;
