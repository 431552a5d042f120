import { z } from "zod";
import { encodeCall } from "../chat/button.js";
import { type Audience, aside, type Button, type Reply } from "../chat/reply.js";
import type { Field, Request } from "../chat/request.js";
import type { Visit } from "../study/visit.js";
import type { RollCall } from "./group/roll-call.js";

export interface Context {
  visit: Visit;
  request: Request;
  /** Has the outbox looked at now, and not at the next minute. */
  wakeDelivery: () => void;
  rollCall: RollCall;
}

export interface Option {
  description: string;
  isRequired?: boolean;
  /** What to ask when it is missing. Without this, the handler gets an empty string. */
  ask?: Field;
  choices?: readonly string[];
  suggest?: (visit: Visit, typed: string) => string[];
}

export type Args<K extends string = string> = Record<K, string>;

/** What a typed command, a press and an answer all come down to. */
export interface Handler<K extends string = string> {
  name: string;
  audience?: Audience;
  /** It needs nothing of the caller's own, so it may be run by someone who posts anonymously. */
  isImpersonal?: boolean;
  /** A student who is no longer on the allow-list may still use it, to take their data or to leave. */
  isForLeavers?: boolean;
  /** What a file sent with it is for. */
  file?: string;
  options?: Record<K, Option>;
  run(context: Context, args: Args<K>): Reply | Promise<Reply>;
}

export interface Command<K extends string = string> extends Handler<K> {
  description: string;
  example: string;
  /** More for `/help name`. */
  details?: readonly string[];
  /** Tells the options apart in typed text, where `->` between them will not do. */
  fromText?(text: string): Partial<Args<K>>;
}

export interface CommandGroup {
  name: string;
  description: string;
  example: string;
  /** The first is what the bare command runs. */
  subcommands: readonly Command[];
  /** The subcommand whose name may be left out before its text. */
  implied?: string;
}

/** A command as the menu lists it, with the buttons that it handles. */
export type Feature = (Command | CommandGroup) & { actions?: readonly Handler[] };

export function defineCommand<const K extends string = never>(command: Command<K>): Command {
  return command as Command;
}

/** A command that only a button runs. It is declared apart from its handler, so that any view can draw it. */
export interface Action<T> {
  button: (label: string, args: T) => Button;
  handle: (run: (context: Context, args: T, answer: string) => Reply | Promise<Reply>) => Handler;
}

export const whole: z.ZodType<number> = z.coerce.number().int().nonnegative();

export const OUTDATED: Reply = aside("That button is out of date.");

export function defineAction<T extends Record<string, string | number>>(
  name: string,
  shape: { [K in keyof T]: z.ZodType<T[K]> },
  { ask, ...traits }: { ask?: Field } & Pick<Handler, "audience" | "isForLeavers"> = {},
): Action<T> {
  const target = `.${name}`;
  const keys = Object.keys(shape);
  const schema = z.object(shape as z.ZodRawShape);
  const options: Record<string, Option> = Object.fromEntries(keys.map((key) => [key, { description: key }]));
  if (ask) options.answer = { description: ask.question, ask };
  return {
    button: (label, args) => ({ label, data: encodeCall({ target, values: keys.map((key) => String(args[key])) }) }),
    handle: (run) => ({
      name: target,
      ...traits,
      options,
      run: (context, args) => {
        const { data } = schema.safeParse(args);
        return data ? run(context, data as T, args.answer ?? "") : OUTDATED;
      },
    }),
  };
}

export function shared(button: Button): Button {
  return { ...button, isShared: true };
}

/** A button that runs an ordinary command, such as `settings limit`, with its options in order. */
export function shortcut(label: string, target: string, ...values: (string | number)[]): Button {
  return { label, data: encodeCall({ target, values: values.map(String) }) };
}
