import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Reply, textOf } from "../../src/chat/reply.js";
import type { Input, Request } from "../../src/chat/request.js";
import { createDispatcher } from "../../src/dispatch/dispatcher.js";
import { closeDatabase, openDatabase } from "../../src/store/connection.js";
import { createServices } from "../../src/study/start.js";
import { scratchFolder } from "./cleanup.js";

/** `user` is such as `telegram:1`. In a group they are an admin. */
export interface Speaker {
  user: string;
  group?: string;
  name?: string;
}

const fail = ({ err }: { err?: unknown }): never => {
  throw err;
};

export const wordsOf = (reply: Reply | undefined) =>
  reply?.lines.map((line) => line.map(textOf).join("")).join("\n") ?? "";

export function requestOf({ user, group, name }: Speaker, input: Input): Request {
  const [platform, userId] = user.split(":");
  const channel = { platform, id: platform === "discord" ? `${group}1` : null };
  const groupChat = {
    platform,
    chatId: group,
    title: name ?? "Class",
    channel,
    isAnonymous: false,
    isAdmin: async () => true,
  };
  return {
    caller: { platform, userId },
    callerName: name ?? `Student ${userId}`,
    input,
    groupChat: group ? groupChat : undefined,
  };
}

/** Runs `work` against a dispatcher on its own copy of a database, so that one press cannot spoil the next. */
export async function onCopy<T>(
  { bytes, now }: { bytes: Uint8Array; now: number },
  work: (copy: ReturnType<typeof open>) => Promise<T>,
): Promise<T> {
  const folder = scratchFolder();
  writeFileSync(join(folder, "copy.db"), bytes);
  const copy = open(join(folder, "copy.db"), now);
  try {
    return await work(copy);
  } finally {
    closeDatabase(copy.services.db);
    rmSync(folder, { recursive: true });
  }
}

function open(path: string, now: number) {
  const services = createServices(openDatabase(path), () => now, "UTC");
  const client = services.db.$client;
  client.pragma("synchronous = off");
  const dispatcher = createDispatcher({
    services,
    log: { info: () => undefined, warn: fail, error: fail },
    operator: { mediaQuotaBytes: 2 ** 20 },
    platforms: {
      wakeDelivery: () => undefined,
      rollCall: async () => false,
      checkRoles: async () => undefined,
      createRole: async () => undefined,
      checkChannel: async () => "unknown",
    },
    commandsPerMinute: Infinity,
  });
  return { services, client, dispatcher };
}

/** A file as the bot hands it on, which is on the disk. */
export function attachmentOf(name: string, content: string | Buffer) {
  const path = join(scratchFolder(), "file");
  writeFileSync(path, content);
  return { name, size: content.length, locate: async () => pathToFileURL(path).href };
}
