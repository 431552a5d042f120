import { z } from "zod";
import { encodeCall } from "../chat/button.js";
import type { Audience, Button } from "../chat/reply.js";
import type { Message } from "../core/message.js";

/** A text that must be had from the user before a command or a button can act. */
export interface Question {
  question: Message;
  /** There is none for a quiz, where it would look like a hint. */
  example?: Message;
  isLong?: boolean;
  /** A file is wanted in place of a text. */
  isFile?: boolean;
  /** Almost any text would do as its answer, so a mark that the student sends instead could be taken for one. */
  isFreeText?: boolean;
  /** The same, and a mark alone, such as `3/4`, would do too. */
  isQuiz?: boolean;
}

export interface ButtonTraits {
  ask?: Question;
  audience?: Audience;
  /** A student who is no longer on the allow-list may still press it. */
  isForLeavers?: boolean;
}

/**
 * A kind of button, which a view draws and a command handles. Buttons that have been sent must keep working, so its
 * name never changes, and a new value goes last.
 */
export interface ButtonKind<T> extends ButtonTraits {
  target: string;
  keys: readonly string[];
  schema: z.ZodType<T>;
  button: (label: string, values: T) => Button;
}

/** A kind of button whose values are all numbers. */
export type NumberButton<K extends string = never> = ButtonKind<Record<K, number>>;

export const whole: z.ZodType<number> = z.coerce.number().int().nonnegative();

export function defineButton<T extends Record<string, string | number>>(
  name: string,
  shape: { [K in keyof T]: z.ZodType<T[K]> },
  traits: ButtonTraits = {},
): ButtonKind<T> {
  const target = `.${name}`;
  const keys = Object.keys(shape);
  return {
    ...traits,
    target,
    keys,
    schema: z.object(shape as z.ZodRawShape) as z.ZodType as z.ZodType<T>,
    button: (label, values) => ({
      label,
      data: encodeCall({ target, values: keys.map((key) => String(values[key])) }),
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
