// A lane's process. It has a connection of its own, so it may block on the database without holding up the bot.

import { createBirpc } from "birpc";
import type { Reply } from "../../chat/reply.js";
import type { Attachment, Request } from "../../chat/request.js";
import type { Platforms } from "../../commands/define.js";
import type { Config } from "../../config.js";
import type { GroupChat } from "../../core/group-chat.js";
import type { Log } from "../../core/log.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { failureReply } from "../../dispatch/failures.js";
import { translatorOutside } from "../../dispatch/language.js";
import { runRequest } from "../../dispatch/runner.js";
import { translatorFor } from "../../language/languages.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { Db } from "../../store/connection.js";
import { closeDatabase, openDatabase } from "../../store/connection.js";
import { hasEvent } from "../../store/events.js";
import { contextFor } from "../../study/core/context.js";
import { whenWritable } from "../../study/core/services.js";
import { settleStudent } from "../../study/core/transact.js";
import { createServices } from "../../study/start.js";
import { errorFields } from "../logger.js";
import { measureKeptBytes } from "./resident-size.js";

/** A request as plain data. The settings come with every job, so that the process needs no other start. */
export interface Job extends Pick<Config, "databasePath" | "defaultZone" | "operator"> {
  request: Omit<Request, "groupChat" | "file"> & { eventId: string };
  groupChat?: Omit<GroupChat, "isAdmin">;
  file?: Omit<Attachment, "locate"> & { address: string };
  now: Instant;
  /** An earlier try ended its process, and may or may not have stored its change first. */
  after?: "a kill" | "the last try";
}

export interface BotFunctions extends Platforms {
  isAdmin: GroupChat["isAdmin"];
  log: (level: keyof Log, fields: object, text: string) => void;
}

export type WorkerFunctions = typeof functions;

let db: Db | undefined;

async function answer({
  request,
  groupChat,
  file,
  now,
  after,
  databasePath,
  defaultZone,
  operator,
}: Job): Promise<Reply> {
  db ??= openDatabase(databasePath);
  const services = createServices(db, () => now, defaultZone);
  if (after) {
    settleStudent(contextFor(services, request.caller));
    if (hasEvent(db, request.eventId)) throw new Refusal(message("dispatch.replyLost"));
    if (after === "the last try") throw new Refusal(message("dispatch.tooMuchWork"));
  }
  const { wakeDelivery, rollCall, checkRoles, createRole, checkChannel, isAdmin } = bot;
  const platforms: Platforms = {
    wakeDelivery,
    rollCall,
    checkChannel,
    createRole: ({ platform, chatId }, name) => createRole({ platform, chatId }, name),
    checkRoles: ({ platform, chatId }, roleIds) => checkRoles({ platform, chatId }, roleIds),
  };
  const whole = {
    ...request,
    groupChat: groupChat && { ...groupChat, isAdmin },
    file: file && { ...file, locate: async () => file.address },
  };
  return whenWritable(services, () => runRequest({ services, log, platforms, operator }, whole));
}

const functions = {
  run: async (job: Job): Promise<{ reply: Reply; residentBytes: number }> => {
    const reply = await answer(job).catch((error) => {
      const { request, defaultZone, now } = job;
      const t = db
        ? translatorOutside(
            createServices(db, () => now, defaultZone),
            request,
          )
        : translatorFor(request.language);
      return failureReply(error, log, t);
    });
    return { reply, residentBytes: await measureKeptBytes() };
  },
};

const bot = createBirpc<BotFunctions, WorkerFunctions>(functions, {
  post: (data) => process.connected && process.send?.(data),
  on: (listener) => process.on("message", listener),
  eventNames: ["log", "wakeDelivery"],
  timeout: -1,
});

const logAt =
  (level: keyof Log) =>
  (fields: { err?: unknown }, text: string): unknown =>
    bot.log(level, { ...fields, err: errorFields(fields.err) }, text);
const log = { info: logAt("info"), warn: logAt("warn"), error: logAt("error") };

process.on("disconnect", () => {
  if (db) closeDatabase(db);
  process.exit();
});

// Ctrl+C and systemd signal every process of the bot, which ends this one once its jobs are done.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
