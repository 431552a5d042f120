import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { loggedMessages } from "./schema/messages.js";

export const loggedMessageRows: Rows<typeof loggedMessages> = createRows(loggedMessages, {
  key: [loggedMessages.studentId, loggedMessages.key],
});

/** What one version of a message logged. Any of them may have been undone or deleted since. */
export interface MadeIds {
  entries: number[];
  topics: number[];
  papers: number[];
}

export interface LoggedMessage {
  key: string;
  fingerprint: string;
  /** Oldest first. */
  madeIds: MadeIds[];
  writtenAt: Instant;
}

export function findLoggedMessage(db: Db, studentId: number, key: string): LoggedMessage | undefined {
  const row = loggedMessageRows.find(db, { studentId, key });
  return row && { ...row, madeIds: JSON.parse(row.madeIds) };
}

export function saveLoggedMessage(
  db: Db,
  studentId: number,
  { key, fingerprint, madeIds, writtenAt }: LoggedMessage,
): void {
  loggedMessageRows.save(db, { studentId, key, fingerprint, madeIds: JSON.stringify(madeIds), writtenAt });
}
