import type { Call } from "../chat/button.js";
import { Refusal } from "../parsing/refusal.js";
import { quote } from "../parsing/text.js";
import type { Args, Command, Feature, Handler } from "./define.js";

export interface Invocation {
  /** The handler's full name, such as `remind at`. */
  target: string;
  handler: Handler;
  args: Args;
}

export interface Registry {
  fromLine: (name: string, text: string) => Invocation;
  fromOptions: (target: string, options: Partial<Args>) => Invocation | undefined;
  fromCall: (call: Call) => Invocation | undefined;
}

export function createRegistry(features: readonly Feature[]): Registry {
  const handlers = new Map<string, Handler>();
  for (const feature of features) {
    if ("run" in feature) handlers.set(feature.name, feature);
    else for (const subcommand of feature.subcommands) handlers.set(`${feature.name} ${subcommand.name}`, subcommand);
    for (const action of feature.actions ?? []) handlers.set(action.name, action);
  }

  return {
    fromLine: (name, text) => {
      const feature = features.find((candidate) => candidate.name === name);
      if (!feature) throw new Refusal(`I have no command ${quote(`/${name}`)}. To see the ones I have:`, "/help");
      if ("run" in feature) return invocation(name, feature, typedOptions(feature, text));

      const [, word = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(text.trim()) ?? [];
      const named = feature.subcommands.find((subcommand) => subcommand.name === word.toLowerCase());
      const subcommand =
        named ?? feature.subcommands.find((other, index) => (word ? other.name === feature.implied : index === 0));
      if (!subcommand) {
        const names = feature.subcommands.map((other) => other.name).join(", ");
        throw new Refusal(`${quote(word)} is not one of: ${names}.`, feature.example);
      }
      return invocation(`${name} ${subcommand.name}`, subcommand, typedOptions(subcommand, named ? rest : text));
    },
    fromOptions: (target, options) => {
      const handler = handlers.get(target);
      return handler && invocation(target, handler, options);
    },
    fromCall: ({ target, values }) => {
      const handler = handlers.get(target);
      return handler && invocation(target, handler, inOrder(handler, values));
    },
  };
}

function invocation(target: string, handler: Handler, given: Partial<Args>): Invocation {
  const names = Object.keys(handler.options ?? {});
  return { target, handler, args: Object.fromEntries(names.map((name) => [name, given[name]?.trimEnd() ?? ""])) };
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
