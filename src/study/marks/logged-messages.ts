import type { SentMessage } from "../../core/sent-message.js";
import { HOUR_MS } from "../../scheduling/day.js";
import { findLoggedMessage, type MadeIds, saveLoggedMessage } from "../../store/logged-messages.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";

/** A later edit of a message that we know nothing of may be of one that was logged and has been forgotten. */
const TYPO_FIX_MS = HOUR_MS;

const NOTHING: MadeIds = { entries: [], topics: [], papers: [] };

export function madeBy(context: StudentContext, { key }: SentMessage): MadeIds {
  return findLoggedMessage(dbOf(context), context.student.id, key)?.madeIds ?? NOTHING;
}

/** Keeps the message's latest text, and adds to what it has made, as an undo can bring any of that back. */
export function noteLogged(context: StudentContext, message: SentMessage, made: MadeIds = NOTHING): void {
  const before = message.isEdit ? madeBy(context, message) : NOTHING;
  const all = (kind: keyof MadeIds): number[] => [...before[kind], ...made[kind]];
  const madeIds = { entries: all("entries"), topics: all("topics"), papers: all("papers") };
  saveLoggedMessage(dbOf(context), context.student.id, { ...message, madeIds });
}

/** How a message stands to the version of it that was last read. */
export function standingOf(context: StudentContext, message: SentMessage): "same" | "changed" | "unread" | "forgotten" {
  const logged = findLoggedMessage(dbOf(context), context.student.id, message.key);
  if (logged) return logged.fingerprint === message.fingerprint ? "same" : "changed";
  return context.now - message.writtenAt > TYPO_FIX_MS ? "forgotten" : "unread";
}
