import { translatorFor } from "../../language/languages.js";
import { createServices } from "../../study/start.js";
// The long-work process. It has a connection of its own, so it may block on the database without holding up the bot.

import type { Reply } from "../../chat/reply.js";
import type { Log } from "../../core/log.js";
import { failureReply } from "../../dispatch/failures.js";
import { requestOfJob } from "../../dispatch/long-work.js";
import { createRunner } from "../../dispatch/runner.js";
import type { Db } from "../../store/connection.js";
import { closeDatabase, openDatabase } from "../../store/connection.js";
import { errorFields } from "../logger.js";
import type { Order, Report } from "./messages.js";

const report = (news: Report): unknown => process.connected && process.send?.(news);
const logAt =
  (level: keyof Log) =>
  (fields: { err?: unknown }, text: string): unknown =>
    report({ kind: "log", level, fields: { ...fields, err: errorFields(fields.err) }, text });
const log = { info: logAt("info"), warn: logAt("warn"), error: logAt("error") };
let db: Db | undefined;

async function answer({ job, now, settings: { databasePath, defaultZone, operator } }: Order): Promise<Reply> {
  db ??= openDatabase(databasePath);
  return createRunner({
    services: createServices(db, () => now, defaultZone),
    log,
    operator,
    wakeDelivery: () => report({ kind: "wake delivery" }),
    // Only the bot can ask a platform who is still a member.
    rollCall: async () => false,
  }).run(requestOfJob(job));
}

process.on("message", async (order: Order) => {
  const reply = await answer(order).catch((error) =>
    failureReply(error, undefined, log, translatorFor(order.job.language)),
  );
  report({ kind: "reply", id: order.id, reply });
  // A file's bytes lie outside the heap, where the next file's would pile on top of them.
  if (order.job.file) globalThis.gc?.();
});
process.on("disconnect", () => {
  if (db) closeDatabase(db);
  process.exit();
});
// Ctrl+C and systemd signal every process of the bot, which ends this one once its jobs are done.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
