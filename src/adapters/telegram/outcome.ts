import { GrammyError, HttpError } from "grammy";
import type { SendOutcome } from "../../chat/sender.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { isFinalStatus, neverConnected } from "../platform.js";

export const BLOCKED_ADVICE: Message = message("telegram.unreachable");

export function refusedFor(error: unknown, words: RegExp): boolean {
  return error instanceof GrammyError && words.test(error.description);
}

/** The HTTP status with which Telegram refused a call, or 0 for any other error. */
export const statusOf = (error: unknown): number => (error instanceof GrammyError ? error.error_code : 0);

export function isUnreachable(error: unknown): boolean {
  return statusOf(error) === 403 || refusedFor(error, /chat not found|not enough rights|need administrator rights/);
}

export function floodWaitMs(error: unknown): number | undefined {
  return statusOf(error) === 429 ? 1000 * (Object(error).parameters.retry_after ?? 1) : undefined;
}

export function outcomeOf(error: unknown): SendOutcome {
  if (isUnreachable(error)) return { kind: "unreachable", advice: BLOCKED_ADVICE };
  if (isFinalStatus(statusOf(error))) return { kind: "refused" };
  if (error instanceof GrammyError) return { kind: "retry", afterMs: floodWaitMs(error) };
  return { kind: error instanceof HttpError && neverConnected(error.error) ? "retry" : "unknown" };
}

export const UNCHANGED: RegExp = /message is not modified/;
/** The first edit of a deleted message can get the last of these. */
export const UNEDITABLE: RegExp = /message to edit not found|can't be edited|MESSAGE_ID_INVALID/;
