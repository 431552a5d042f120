/** Something that the user can put right. The message names the cause; the example is a command that works. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    cause: string,
    readonly example?: string,
  ) {
    super(cause);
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
