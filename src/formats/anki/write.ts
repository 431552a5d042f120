import { createHash } from "node:crypto";
import Papa from "papaparse";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { formatCardKey } from "../../parsing/cards.js";
import { GAP, withMediaSigns } from "../../parsing/sides.js";
import type { IncomingTopic } from "../../study/import/bundle.js";
import { GAP_CLASS, htmlOfText } from "../write-html.js";

/** Anki skips a note whose column names an unknown type, but lets the user choose where the header does, as in another language. */
const HEADERS = ["#separator:tab", "#html:true", "#notetype:Basic", "#guid column:1", "#deck column:2"];

/** A text file can carry no picture or sound, so a sign shows where each was. */
function writeSide(side: string): string {
  return htmlOfText(withMediaSigns(side)).replaceAll(GAP.start, `<b class=${GAP_CLASS}>`).replaceAll(GAP.end, "</b>");
}

/**
 * A Basic note for each card and question. Its key is Ebbing's own even for a card that came from Anki, as the original's
 * would replace that note with this plain text.
 */
export function* writeAnkiText(lists: Iterable<IncomingTopic>[]): Generator<string> {
  let headers = `${HEADERS.join("\n")}\n`;
  for (const topics of lists)
    for (const topic of topics) {
      const { slug, subject, section, name, kind, questions = [] } = topic;
      const path = [subject, section, kind === "card" ? "" : name].filter(Boolean).join("::") || "Default";
      // Anki reads a bare number as a deck's id, so it gets a space of no width.
      const deck = path.replace(/^[+-]?\d+$/, "$&\u200b");
      const counts = new Map<string, number>();
      for (const prompt of topic.earlierPrompts ?? []) counts.set(prompt, (counts.get(prompt) ?? 0) + 1);
      const rows = questions.map(({ prompt, answer }) => {
        const count = counts.get(prompt) ?? 0;
        counts.set(prompt, count + 1);
        // Questions that share a prompt must not share a key, or Anki would keep only one.
        const key = createHash("sha1")
          .update(`${slug}\n${formatCardKey(topic) ?? prompt}${count > 0 ? `\n${count}` : ""}`)
          .digest("hex")
          .slice(0, 16);
        return [`ebbing-${key}`, deck, ...[prompt, answer].map(writeSide)];
      });
      yield `${headers}${Papa.unparse(rows, { delimiter: "\t", newline: "\n" })}\n`;
      headers = "";
    }
  if (headers) throw new Refusal(message("export.anki.empty"));
}
