import { decodeCall } from "../chat/button.js";
import { type Reply, SILENCE, say } from "../chat/reply.js";
import type { Input } from "../chat/request.js";
import type { Invocation } from "../commands/step.js";
import { attempt, Refusal } from "../core/refusal.js";
import type { SentMessage } from "../core/sent-message.js";
import type { Translator } from "../language/translator.js";
import type { StudentContext } from "../study/core/context.js";
import { isPlainlyLog } from "../study/marks/log-items.js";
import { standingOf } from "../study/marks/logged-messages.js";
import { plainText } from "../views/marks/questions.js";
import { withAnswer } from "./questions.js";
import type { Registry } from "./registry.js";

/** An edit can only log. It never runs another command again, nor answers the question that is open now. */
export function readEdit(
  context: StudentContext,
  input: Input,
  message: SentMessage,
  registry: Registry,
  t: Translator,
): Invocation | Reply {
  const standing = standingOf(context, message);
  if (standing === "same") return SILENCE;
  const invocation = invocationOf(context, input, standing === "changed", registry);
  if (!invocation) return standing === "changed" ? say(t("log.edit.noMark")) : SILENCE;
  return standing === "beyond editing" ? say(t("log.edit.tooLate")) : invocation;
}

function invocationOf(
  context: StudentContext,
  input: Input,
  wasLog: boolean,
  registry: Registry,
): Invocation | undefined {
  if (input.kind === "line") {
    const invocation = attempt(() => registry.fromLine(input.name, input.text));
    return !(invocation instanceof Refusal) && invocation.handler.takesMarks ? invocation : undefined;
  }
  if (input.kind !== "text" || !(wasLog || isPlainlyLog(context, input.text, true))) return undefined;
  const invocation = registry.fromCall(decodeCall(plainText.target));
  return invocation && withAnswer(invocation, input.text);
}
