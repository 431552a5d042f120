/** A clone has no `ebbing` command, so someone who came in by `npm start` is told how to go on that way. */
export function asTyped(text: string): string {
  if (process.env.npm_lifecycle_event !== "start") return text;
  return text
    .replace(/\bebbing serve\b/g, "npm start")
    .replace(/\bebbing (?=setup|doctor|restore|--help)/g, "npm start -- ");
}
