import type { SentMessage } from "../../core/sent-message.js";
import { HOUR_MS } from "../../scheduling/day.js";
import { findEntry } from "../../store/history.js";
import { findLoggedMessage, type MadeIds, saveLoggedMessage } from "../../store/logged-messages.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { paperWithId } from "../papers/papers.js";
import type { Receipt } from "./receipt.js";

/**
 * How an edit stands to what is stored. A message is `unread` if it never got as far as a question or a mark, and
 * `beyond editing` once its marks have been undone, deleted or added up.
 */
export type Standing = "same" | "changed" | "unread" | "beyond editing";

/** A slip is mended at once. An older message with no record may have been logged, and its record pruned or erased. */
const SLIP_MENDING_MS = HOUR_MS;

function versionsOf(context: StudentContext, { key }: SentMessage): MadeIds[] {
  return findLoggedMessage(dbOf(context), context.student.id, key)?.madeIds ?? [];
}

/** Keeps the message's latest text, and with a receipt, what that logged. Earlier versions stay, as an undo can bring one back. */
export function noteLogged(context: StudentContext, message: SentMessage, receipt?: Receipt): void {
  const before = message.isEdit ? versionsOf(context, message) : [];
  const made = receipt && {
    entries: receipt.marks.map(({ entryId }) => entryId),
    topics: receipt.marks.filter(({ isNewTopic }) => isNewTopic).map(({ topic }) => topic.id),
    papers: receipt.papers.map(({ id }) => id),
  };
  saveLoggedMessage(dbOf(context), context.student.id, { madeIds: made ? [...before, made] : before, ...message });
}

/** What the message has logged, if that is still there just as one of its versions left it. */
export function intactLogOf(context: StudentContext, message: SentMessage): MadeIds | undefined {
  const versions = versionsOf(context, message);
  const all = (kind: keyof MadeIds): number[] => [...new Set(versions.flatMap((version) => version[kind]))];
  const entries = all("entries").filter((id) => findEntry(dbOf(context), context.student.id, id));
  const papers = all("papers").filter((id) => paperWithId(context, id));
  const areSame = (ids: number[], others: number[]): boolean =>
    ids.length === others.length && ids.every((id) => others.includes(id));
  const isIntact = versions.some((version) => areSame(version.entries, entries) && areSame(version.papers, papers));
  return isIntact ? { entries, papers, topics: all("topics") } : undefined;
}

export function standingOf(context: StudentContext, message: SentMessage): Standing {
  const logged = findLoggedMessage(dbOf(context), context.student.id, message.key);
  if (!logged) return context.now - message.writtenAt > SLIP_MENDING_MS ? "beyond editing" : "unread";
  if (logged.fingerprint === message.fingerprint) return "same";
  return logged.madeIds.length === 0 || intactLogOf(context, message) ? "changed" : "beyond editing";
}
