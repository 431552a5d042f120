import type { Message } from "./message.js";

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

/** The result of `read`, or its refusal as a value. */
export function attempt<T>(read: () => T): T | Refusal {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
