import { inRows, type Reply } from "../chat/reply.js";
import type { Request } from "../chat/request.js";
import type { Option } from "../commands/define.js";
import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { excerpt } from "../core/text.js";
import type { Translator } from "../language/translator.js";
import { optionInEnglish } from "../parsing/glossary.js";
import { shortcut } from "../views/buttons.js";
import type { Invocation } from "./registry.js";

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

/** The question for what an invocation lacks, if it lacks anything. */
export function questionFor(invocation: Invocation, { file }: Request, t: Translator): Reply | undefined {
  const [name, option] = missingOption(invocation) ?? [];
  if (!name || !option?.ask || (option.ask.isFile && file)) return undefined;
  const { target, args } = invocation;
  const answered = (label: string, answer: string) =>
    shortcut(label, target, ...Object.values({ ...args, [name]: answer }));
  const { question, example } = option.ask;
  return {
    lines: [option.choices ? t.of(question) : t("dispatch.questionAndExample", { question, example })],
    buttons: inRows(option.choices?.map((choice) => answered(choice, choice)) ?? [], 4),
    expects: answered(t.textOf(question), ""),
  };
}

/** Typed text is not held to an option's choices as Discord's menus are. */
export function checkChoices({ target, handler, args }: Invocation): void {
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
