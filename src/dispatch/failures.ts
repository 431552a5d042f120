import { randomUUID } from "node:crypto";
import { aside, type Reply } from "../chat/reply.js";
import type { Handler } from "../commands/define.js";
import { audienceOf } from "../commands/define.js";
import type { Log } from "../core/log.js";
import { Refusal } from "../core/refusal.js";
import type { Translator } from "../language/translator.js";
import { RepeatedEvent } from "../study/core/events.js";
import { isLockedOut } from "../study/core/services.js";

/** What the user can fix gets its cause and an example. Anything else is logged, and the user gets its id. */
export function failureReply(error: unknown, log: Log, t: Translator, handler?: Handler, isStored = false): Reply {
  if (error instanceof RepeatedEvent) return aside(t("dispatch.repeated"));
  if (error instanceof Refusal) return refusalReply(error, handler, t);
  const errorId = randomUUID().slice(0, 8);
  log.error({ err: error, errorId, command: handler?.name }, "A command failed");
  if (isStored) return aside(t("dispatch.replyLost"));
  if (isLockedOut(error)) return aside(t("dispatch.storageBusy", { errorId }));
  return aside(t(Object(error).code === "SQLITE_FULL" ? "dispatch.storageFull" : "dispatch.failed", { errorId }));
}

function refusalReply({ reason, example }: Refusal, handler: Handler | undefined, t: Translator): Reply {
  // A private command's refusal may quote a topic.
  const isPrivate = handler !== undefined && audienceOf(handler) === "private";
  return {
    lines: [example ? t("dispatch.refusalAndExample", { reason, example }) : t.of(reason)],
    audience: isPrivate ? "private" : "caller",
    acknowledgement: t.text("dispatch.refused"),
  };
}
