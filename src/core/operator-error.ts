/** Something that only whoever runs the bot can put right. No student sees it, so it is worded where it is thrown. */
export class OperatorError extends Error {
  override name = "OperatorError";
}
