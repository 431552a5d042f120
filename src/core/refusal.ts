import { type Message, message } from "./message.js";

/** Something that the user can put right. `reason` names the cause, and `example` is a command that works. */
export class Refusal extends Error {
  override name = "Refusal";
  readonly reason: Message;
  readonly example?: Message;

  // TRANSITION: the strings go once every refusal has a code.
  constructor(reason: Message | string, example?: Message | string) {
    super(typeof reason === "string" ? reason : undefined);
    this.reason = typeof reason === "string" ? message("common.verbatim", { text: reason }) : reason;
    this.example = typeof example === "string" ? message("common.verbatim", { text: example }) : example;
  }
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
