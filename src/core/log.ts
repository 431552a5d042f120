type Write = (fields: object, message: string) => void;

/** The operator's log. An error goes in the field `err`. No mark, topic or token may be passed. */
export interface Log {
  info: Write;
  warn: Write;
  error: Write;
}
