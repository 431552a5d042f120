import type { ArgumentsOf, Code, Message, MessageArguments } from "./message.js";
import { excerpt } from "./text.js";

/** Something that the user can put right. `reason` names the cause, and `example` is a command that works. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    readonly reason: Message,
    readonly example?: Message,
  ) {
    super();
  }
}

type Details<C extends Code> = ArgumentsOf<C> extends [infer Args] ? [args: Args, example?: Message] : [];

/** The usual way to make one, straight from its code. */
export function refusal<C extends Code>(code: C, ...details: Details<C>): Refusal;
export function refusal(code: Code, args?: object, example?: Message): Refusal {
  return new Refusal(args ? { code, args } : { code }, example);
}

/** For a code whose sentence quotes what was typed, and needs nothing else. */
export function textRefusal<C extends Code>(
  code: C & ({ text: string } extends MessageArguments[C] ? C : never),
  text: string,
  example?: Message,
): Refusal {
  return new Refusal({ code, args: { text: excerpt(text) } }, example);
}

/** The result of `read`, or undefined where it refuses. */
export function unlessRefused<T>(read: () => T): T | undefined {
  const result = attempt(read);
  return result instanceof Refusal ? undefined : result;
}

/** The result of `read`, or its refusal as a value. */
export function attempt<T>(read: () => T): T | Refusal {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
