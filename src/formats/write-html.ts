/** It marks the words of a gap in our own text for Anki. */
export const GAP_CLASS = "ebbing-gap";

export function htmlOfText(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/(?<=\n) +/g, (indent) => "&nbsp;".repeat(indent.length))
    .replaceAll("\n", "<br>");
}
