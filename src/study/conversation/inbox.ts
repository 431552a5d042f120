import { flushLog } from "../../store/connection.js";
import { inboxRows, insertInboxRows } from "../../store/inbox.js";
import { inSharedTransaction } from "../../store/transactions.js";
import { wasErasure } from "../core/events.js";
import type { Services } from "../core/services.js";
import { whenWritable } from "../core/services.js";

/** Keeps events that a platform will not deliver again, from when it is told that they came until they are handled. */
export interface Inbox {
  /** By key, each as the adapter's own text. */
  keep: (platform: string, events: ReadonlyMap<string, string>) => Promise<void>;
  /** Oldest first. */
  waiting: (platform: string) => { key: string; content: string }[];
  remove: (key: string) => Promise<void>;
}

export function createInbox(services: Services): Inbox {
  const { db, clock } = services;
  return {
    // Read at each try, so that what is handled during a wait for the lock is left out.
    keep: (platform, events) =>
      whenWritable(services, () =>
        insertInboxRows(
          db,
          [...events].map(([key, content]) => ({ key, content, platform, keptAt: clock() })),
        ),
      ),
    waiting: (platform) => inboxRows.all(db, { platform }),
    remove: async (key) => {
      await inSharedTransaction(db, () => inboxRows.remove(db, { key }));
      // The request to be erased holds its sender's name and id, and is removed only after their other rows.
      if (wasErasure(db, key)) flushLog(db);
    },
  };
}
