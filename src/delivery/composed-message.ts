import { hash } from "node:crypto";
import type { Sender, SendOutcome } from "../chat/sender.js";
import type { Instant } from "../scheduling/study-day.js";
import type { RollCall } from "../study/groups/roll-call.js";

export interface ComposedMessage {
  send: (means: { sender: Sender; rollCall: RollCall; nonce: string }) => Promise<SendOutcome>;
  /** Runs in the transaction that records the outcome. */
  onOutcome: (outcome: SendOutcome) => void;
}

/** What to do with an outbox row whose time has come. */
export type Decision =
  { action: "send"; message: ComposedMessage } | { action: "wait"; until: Instant } | { action: "drop" };

export const DROP: Decision = { action: "drop" };

const NONCE_LENGTH = 24;

/** A platform that is given the same nonce twice keeps one message. */
export const nonceFor = (key: string): string => hash("sha1", key).slice(0, NONCE_LENGTH);
