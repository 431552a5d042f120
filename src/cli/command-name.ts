/** A clone has no `ebbing` command, so someone who came in by an npm script is told how to go on that way. */
export function asTyped(text: string): string {
  if (!["start", "pm2"].includes(process.env.npm_lifecycle_event ?? "")) return text;
  return text
    .replace(/\bebbing serve\b/g, "npm start")
    .replace(/\bebbing (?=setup|doctor|restore|--help)/g, "npm start -- ");
}
