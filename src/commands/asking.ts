import { inRows, line, type Reply } from "../chat/reply.js";
import { Refusal } from "../parsing/refusal.js";
import { quote } from "../parsing/text.js";
import { type Option, shortcut } from "./define.js";
import type { Invocation } from "./registry.js";

/** The first option that has to be asked for. */
export function missingOption({ handler, args }: Invocation): [name: string, option: Option] | undefined {
  return Object.entries(handler.options ?? {}).find(([name, { ask }]) => ask && !args[name]?.trim());
}

export function withAnswer(invocation: Invocation, answer: string): Invocation {
  const [name] = missingOption(invocation) ?? [];
  return name ? { ...invocation, args: { ...invocation.args, [name]: answer } } : invocation;
}

/** The question for what an invocation lacks, if it lacks anything. */
export function questionFor(invocation: Invocation): Reply | undefined {
  const [name, option] = missingOption(invocation) ?? [];
  if (!name || !option?.ask) return undefined;
  const { target, args } = invocation;
  const answered = (label: string, answer: string) =>
    shortcut(label, target, ...Object.values({ ...args, [name]: answer }));
  const { question, example } = option.ask;
  return {
    lines: [option.choices ? [question] : line`${question} For example: ${example}`],
    buttons: inRows(option.choices?.map((choice) => answered(choice, choice)) ?? [], 4),
    expects: answered(question, ""),
  };
}

/** Typed text is not held to an option's choices as Discord's menus are. */
export function checkChoices({ target, handler, args }: Invocation): void {
  for (const [name, { choices }] of Object.entries(handler.options ?? {})) {
    const given = args[name]?.trim().toLowerCase();
    if (!choices || !given) continue;
    if (!choices.includes(given)) {
      throw new Refusal(`${quote(given)} is not one of: ${choices.join(", ")}.`, `/${target} ${choices[0]}`);
    }
    args[name] = given;
  }
}
