/** Each code's arguments. The catalogue in `language/` fills this in, so that no layer has to import it. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to from another file.
export interface MessageArguments {}

export type Code = keyof MessageArguments;

export type ArgumentsOf<C extends Code> = keyof MessageArguments[C] extends never ? [] : [MessageArguments[C]];

/** The code of a sentence that takes no arguments. */
export type PlainCode = { [C in Code]: ArgumentsOf<C> extends [] ? C : never }[Code];

/** A sentence that is not yet in any language. It is plain data, so it can be stored or sent to another thread. */
export interface Message {
  code: Code;
  args?: object;
}

export function message<C extends Code>(code: C, ...[args]: ArgumentsOf<C>): Message {
  return args ? { code, args } : { code };
}

export function encodeMessage(given: Message): string {
  return JSON.stringify(given);
}

/** Release 0.1.0 stored English sentences, none of which began with a brace. They are shown as they are. */
export function decodeMessage(stored: string): Message {
  return stored.startsWith("{") ? JSON.parse(stored) : message("common.verbatim", { text: stored });
}
