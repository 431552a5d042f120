import type { ButtonCall } from "../chat/button.js";
import type { Args, Command, Feature, Handler } from "../commands/define.js";
import type { Invocation } from "../commands/step.js";
import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { excerpt } from "../core/text.js";
import { optionInEnglish } from "../parsing/glossary.js";

export interface Registry {
  fromLine: (name: string, text: string) => Invocation;
  fromOptions: (target: string, options: Partial<Args>) => Invocation | undefined;
  fromCall: (buttonCall: ButtonCall) => Invocation | undefined;
}

export function createRegistry(features: readonly Feature[]): Registry {
  const handlers = new Map<string, Handler>();
  for (const feature of features) {
    const register = (target: string, handler: Handler): void => {
      if (handlers.has(target)) throw new Error(`Two commands or buttons are named ${target}`);
      handlers.set(target, { ...handler, work: handler.work ?? feature.work });
    };
    if ("run" in feature) register(feature.name, feature);
    else for (const subcommand of feature.subcommands) register(`${feature.name} ${subcommand.name}`, subcommand);
    for (const action of feature.actions ?? []) register(action.name, action);
  }

  return {
    fromLine: (name, text) => {
      const feature = features.find((candidate) => candidate.name === name);
      if (!feature) throw new Refusal(message("dispatch.noCommand", { text: excerpt(`/${name}`) }));
      if ("run" in feature) return invocation(name, handlers.get(name) ?? feature, typedOptions(feature, text));

      const [, word = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(text.trim()) ?? [];
      const wanted = rest ? word.toLowerCase() : optionInEnglish(word);
      const named = feature.subcommands.find((subcommand) => subcommand.name === wanted);
      const subcommand =
        named ?? feature.subcommands.find((other, index) => (word ? other.name === feature.implied : index === 0));
      if (!subcommand) {
        const names = feature.subcommands.map((other) => other.name).join(", ");
        throw new Refusal(message("dispatch.notOneOf", { text: excerpt(word), choices: names }), feature.example);
      }
      const target = `${name} ${subcommand.name}`;
      return invocation(target, handlers.get(target) ?? subcommand, typedOptions(subcommand, named ? rest : text));
    },
    fromOptions: (target, options) => {
      const handler = handlers.get(target);
      return handler && invocation(target, handler, splitFirstOption(handler, options));
    },
    fromCall: ({ target, values }) => {
      const handler = handlers.get(target);
      return handler && invocation(target, handler, inOrder(handler, values));
    },
  };
}

function invocation(target: string, handler: Handler, given: Partial<Args>): Invocation {
  const args: Args = {};
  for (const name in handler.options) args[name] = given[name]?.trimEnd() ?? "";
  return { target, handler, args };
}

function inOrder(handler: Handler, values: string[]): Partial<Args> {
  return Object.fromEntries(Object.keys(handler.options ?? {}).map((name, index) => [name, values[index]]));
}

/** `->` separates options, and the last one takes whatever is left. */
function typedOptions(command: Command, text: string): Partial<Args> {
  if (command.fromText) return command.fromText(text);
  const last = Math.max(Object.keys(command.options ?? {}).length - 1, 0);
  const parts = text.split(/(\s*(?:->|→)\s*)/);
  const leading = parts.slice(0, 2 * last).filter((_, index) => index % 2 === 0);
  return inOrder(command, [...leading, parts.slice(2 * last).join("")]);
}

/** Our examples put `->` between options, and on Discord one may be copied whole into the first box. */
function splitFirstOption(handler: Handler, given: Partial<Args>): Partial<Args> {
  const [first = "", ...others] = Object.keys(handler.options ?? {});
  const text = given[first] ?? "";
  const isWholeLine = others.length > 0 && text.includes(" -> ") && others.every((name) => !given[name]);
  return isWholeLine ? typedOptions(handler as Command, text) : given;
}
