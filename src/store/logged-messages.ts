import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { prepared, slots } from "./prepared.js";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { loggedMessages } from "./schema/messages.js";

export const loggedMessageRows: Rows<typeof loggedMessages> = createRows(loggedMessages);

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

const upsert = prepared((db) =>
  db
    .insert(loggedMessages)
    .values(slots(["studentId", "key", "fingerprint", "madeIds", "writtenAt"]))
    .onConflictDoUpdate({
      target: [loggedMessages.studentId, loggedMessages.key],
      set: slots(["fingerprint", "madeIds"]),
    })
    .prepare(),
);

export function saveLoggedMessage(db: Db, studentId: number, message: LoggedMessage): void {
  upsert(db).run({ studentId, ...message, madeIds: JSON.stringify(message.madeIds) });
}
