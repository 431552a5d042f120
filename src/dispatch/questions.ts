import { inRows, isSilent } from "../chat/reply.js";
import type { Option } from "../commands/define.js";
import { audienceOf } from "../commands/define.js";
import type { Invocation, RequestStep } from "../commands/step.js";
import { keepBooks } from "../commands/step.js";
import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { excerpt } from "../core/text.js";
import { optionInEnglish } from "../parsing/glossary.js";
import { setQuestion } from "../study/conversation/questions.js";
import { hasStoredEvent, RepeatedEvent } from "../study/core/events.js";
import { isLockedOut } from "../study/core/services.js";
import { isPlainlyLog } from "../study/marks/log-items.js";
import { shortcut } from "../views/buttons.js";
import { failureReply } from "./failures.js";

const LONGEST_QUESTION_WAIT_MS = 8_000;

/** The first option that has to be asked for. */
export function missingOption({
  handler,
  args,
}: Invocation): [name: string, option: Omit<Option, "description">] | undefined {
  return Object.entries(handler.options ?? {}).find(([name, { ask }]) => ask && !args[name]?.trim());
}

export function withAnswer(invocation: Invocation, answer: string): Invocation {
  const [name] = missingOption(invocation) ?? [];
  return name ? { ...invocation, args: { ...invocation.args, [name]: answer } } : invocation;
}

/** Notes what the next plain message will answer, and turns a failure into a reply. */
export const keepQuestion: RequestStep = async (exchange, next) => {
  const { context, request, invocation, log, t } = exchange;
  const hadQuestion = context.account.question !== null;
  // An answer that is refused leaves its question open for another try.
  let keepsQuestion = false;
  const reply = await next()
    .catch((error) => {
      // A student who ignores a question and logs a mark has moved on.
      const mayHaveMovedOn = hadQuestion && error instanceof Refusal && !request.message?.isEdit;
      if (!mayHaveMovedOn || request.input.kind !== "text" || !isPlainlyLog(context, request.input.text, false))
        throw error;
      const fresh = exchange.resolveAfresh();
      return "handler" in fresh ? next({ ...exchange, invocation: fresh }) : fresh;
    })
    .catch((error) => {
      // The whole request is run again, which is safe, as an event changes things only once.
      if (isLockedOut(error)) throw error;
      keepsQuestion = request.input.kind === "text" || error instanceof RepeatedEvent;
      return failureReply(error, log, t, invocation.handler, hasStoredEvent(context));
    });
  const question = reply.expects?.data;
  if (!keepsQuestion && !reply.isFootnote && !isSilent(reply) && (hadQuestion || question))
    await keepBooks(exchange, () => setQuestion(context, question), LONGEST_QUESTION_WAIT_MS);
  return reply;
};

/** Asks for an option that the invocation lacks. */
export const askForOptions: RequestStep = ({ invocation, request, t }, next) => {
  checkChoices(invocation);
  const [name, option] = missingOption(invocation) ?? [];
  if (
    !name ||
    !option?.ask ||
    (option.ask.isFile && request.file) ||
    invocation.handler.isComplete?.(request, invocation.args)
  )
    return next();
  const { target, args } = invocation;
  const answered = (label: string, answer: string) =>
    shortcut(label, target, ...Object.values({ ...args, [name]: answer }));
  const { question, example } = option.ask;
  return {
    lines: [option.choices || !example ? t.of(question) : t("dispatch.questionAndExample", { question, example })],
    buttons: inRows(option.choices?.map((choice) => answered(choice, choice)) ?? [], 4),
    expects: answered(t.textOf(question), ""),
    audience: audienceOf(invocation.handler),
  };
};

/** Typed text is not held to an option's choices as Discord's menus are. */
function checkChoices({ target, handler, args }: Invocation): void {
  for (const [name, { choices }] of Object.entries(handler.options ?? {})) {
    const given = args[name]?.trim().toLowerCase();
    if (!choices || !given) continue;
    const choice = choices.includes(given) ? given : optionInEnglish(given);
    if (!choices.includes(choice)) {
      throw new Refusal(
        message("dispatch.notOneOf", { text: excerpt(given), choices: choices.join(", ") }),
        message("common.verbatim", { text: `/${target} ${choices[0]}` }),
      );
    }
    args[name] = choice;
  }
}
