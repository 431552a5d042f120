import { decodeCall, pressedCall } from "../chat/button.js";
import type { Reply } from "../chat/reply.js";
import { aside, SILENCE, say } from "../chat/reply.js";
import type { Attachment, Request } from "../chat/request.js";
import { isMediaFile, isSoundFile } from "../chat/request.js";
import { FEATURES } from "../commands/features.js";
import { importCommand } from "../commands/import/import.js";
import type { Invocation } from "../commands/step.js";
import { attempt, Refusal } from "../core/refusal.js";
import type { Translator } from "../language/translator.js";
import { hasGaps } from "../parsing/cloze.js";
import { splitAtArrows } from "../parsing/questions.js";
import { openQuestion } from "../study/conversation/questions.js";
import type { StudentContext } from "../study/core/context.js";
import { contextFor } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";
import { isPlainlyLog } from "../study/marks/log-items.js";
import { topicsNamed } from "../study/syllabus/find.js";
import { outdatedView } from "../views/common.js";
import { keepPhoto } from "../views/questions/list.js";
import { readEdit } from "./edits.js";
import { readPlainText } from "./plain-text.js";
import { withAnswer } from "./questions.js";
import type { Registry } from "./registry.js";
import { createRegistry } from "./registry.js";

export const REGISTRY: Registry = createRegistry(FEATURES);

/** Finds the handler that a request is for, or else the whole reply. `question` is the open one, if it is to be heeded. */
export function resolve(
  request: Request,
  context: StudentContext,
  question: string | undefined,
  t: Translator,
): Invocation | Reply {
  const found = attempt(() => findInvocation(request, context, question, t));
  if (!(found instanceof Refusal)) return found;
  // An unknown command still goes through the steps, which close the open question.
  const run = (): Promise<Reply> => Promise.reject(found);
  return { target: "", args: {}, handler: { name: "", work: "light", audience: "caller", isImpersonal: true, run } };
}

function findInvocation(
  { input, caller, file, message }: Request,
  context: StudentContext,
  question: string | undefined,
  t: Translator,
): Invocation | Reply {
  if (message?.isEdit) return file && !isMediaFile(file) ? SILENCE : readEdit(context, input, message, REGISTRY, t);
  if (input.kind === "media") return say(t("dispatch.media"));
  if (file && input.kind === "text" && isMediaFile(file)) return readMedia(context, file, input.text, question, t);
  if (file && input.kind === "line" && input.name === "topics" && /^add .* = /i.test(input.text) && isMediaFile(file))
    return readMedia(context, file, input.text.replace(/^add /i, ""), undefined, t);
  // A file needs no command, and its caption may be anything.
  if (file && input.kind === "text") return REGISTRY.fromLine(importCommand.name, "");
  if (input.kind === "line") return REGISTRY.fromLine(input.name, input.text);
  if (input.kind === "options") return REGISTRY.fromOptions(input.name, input.options) ?? outdatedView(t);
  if (input.kind === "text") return readPlainText(context, input.text, question, REGISTRY) ?? outdatedView(t);
  const buttonCall = pressedCall(input.data, caller);
  if (!buttonCall) return aside(t("dispatch.notYours"));
  const invocation = REGISTRY.fromCall(buttonCall);
  return invocation ? withAnswer(invocation, input.answer ?? "") : outdatedView(t);
}

/** A picture that nobody asked for is a problem to be asked again, unless its caption gives a mark or an answer. */
function readMedia(
  context: StudentContext,
  file: Attachment,
  caption: string,
  question: string | undefined,
  t: Translator,
): Invocation | Reply {
  const asked = question ? REGISTRY.fromCall(decodeCall(question)) : undefined;
  if (asked?.handler.file) return withAnswer(asked, caption);
  const namesTopic = topicsNamed(context, caption).length > 0;
  const isQuestion = splitAtArrows(caption).length > 1 || hasGaps(caption) || caption.includes(" = ");
  if (
    caption &&
    !namesTopic &&
    !isQuestion &&
    (asked || isSoundFile(file) || /\p{Nd}/u.test(caption) || isPlainlyLog(context, caption, false))
  )
    return readPlainText(context, caption, question, REGISTRY) ?? outdatedView(t);
  if (isSoundFile(file) && !isQuestion) return { ...say(t("dispatch.media")), isFootnote: true };
  return REGISTRY.fromOptions(keepPhoto.target, { caption }) ?? outdatedView(t);
}

/** Whether it presses, or types an answer for, a button that is tapped many times a minute. */
export function isRapid(services: Services, { input, caller, file }: Request): boolean {
  const question = input.kind === "text" && !file ? openQuestion(contextFor(services, caller)) : undefined;
  const call = input.kind === "press" ? pressedCall(input.data, caller) : question ? decodeCall(question) : undefined;
  return (call && REGISTRY.fromCall(call)?.handler.isRapid) ?? false;
}
