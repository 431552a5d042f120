import { createHash } from "node:crypto";
import Papa from "papaparse";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { WholeBundle } from "../../study/import/bundle.js";
import { htmlOfText } from "../html.js";

const HEADERS = ["#separator:tab", "#html:true", "#guid column:1", "#notetype column:2", "#deck column:3"];

/**
 * A Basic note for each card and question. Its key is Ebbing's own even for a card that came from Anki, as the original's
 * would replace that note with this plain text.
 */
export function writeAnkiText({ topics }: WholeBundle): string {
  const rows = topics.flatMap(
    ({ slug, subject, section, name, cardKey, prompt, answer, questions = [], isArchived }) => {
      const deck = [subject, section, cardKey ? "" : name].filter(Boolean).join("::") || "Default";
      return [{ prompt, answer }, ...questions].flatMap((question) => {
        if (!question.prompt || !question.answer || isArchived) return [];
        const key = createHash("sha1")
          .update(`${slug}\n${cardKey ?? question.prompt}`)
          .digest("hex")
          .slice(0, 16);
        return [[`ebbing-${key}`, "Basic", deck, htmlOfText(question.prompt), htmlOfText(question.answer)]];
      });
    },
  );
  if (rows.length === 0) throw new Refusal(message("export.anki.empty"));
  return `${[...HEADERS, Papa.unparse(rows, { delimiter: "\t", newline: "\n" })].join("\n")}\n`;
}
