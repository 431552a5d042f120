import { randomUUID } from "node:crypto";
import type { Log } from "../chat/log.js";
import { aside, command, line, type Reply, say } from "../chat/reply.js";
import { Refusal } from "../parsing/refusal.js";
import { RepeatedEvent } from "../study/visit.js";
import type { Handler } from "./define.js";

const STORAGE_TROUBLES: Record<string, string> = {
  SQLITE_BUSY: "My storage is busy",
  SQLITE_FULL: "My storage is full",
};

/** What the user can fix gets its cause and an example. Anything else is logged, and the user gets its id. */
export function failureReply(error: unknown, handler: Handler | undefined, log: Log): Reply {
  if (error instanceof RepeatedEvent) return aside("I had that one already, so nothing was recorded twice.");
  if (error instanceof Refusal) return refusalReply(error, handler);
  const errorId = randomUUID().slice(0, 8);
  log.error({ err: error, errorId, command: handler?.name }, "A command failed");
  const cause =
    STORAGE_TROUBLES[String((error as { code?: unknown } | undefined)?.code)] ?? "Something went wrong on my side";
  return aside(`${cause}, and that was not saved. Please try again shortly. (Error ${errorId})`);
}

function refusalReply({ message, example }: Refusal, handler: Handler | undefined): Reply {
  const lead = message.endsWith(":") ? " " : " For example: ";
  const reply = say(example ? line`${message}${lead}${command(example)}` : message);
  // A private command's refusal may quote a topic.
  const isPrivate = handler !== undefined && (handler.audience ?? "private") === "private";
  return {
    ...reply,
    audience: isPrivate ? "private" : "caller",
    acknowledgement: "That did not work, and nothing changed.",
  };
}
