import Papa from "papaparse";
import { checkRowCount } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import { clozeNumbers, renderCloze } from "../../anki/cloze.js";
import { textOfHtml } from "../../html.js";
import type { FileCard, TextReader } from "../document.js";
import type { ListedRow } from "../reading.js";

const HEADER =
  /^#(separator|html|tags|columns|notetype|deck|(?:guid|notetype|deck|tags) column|if matches|match scope):(.*)$/i;
const SEPARATORS: Record<string, string> = { tab: "\t", comma: ",", semicolon: ";", space: " ", pipe: "|", colon: ":" };
const MEDIA = /<(img|audio|video|object)\b|\[sound:/i;

/** Anki's "Notes in Plain Text" and "Cards in Plain Text". */
export const ankiText: TextReader = {
  claims: (text) => HEADER.test(text.split("\n", 1)[0] ?? ""),
  read: (text) => {
    const lines = text.split("\n");
    const headerCount = Math.max(
      lines.findIndex((line) => !line.startsWith("#")),
      0,
    );
    const headers = new Map(
      lines.slice(0, headerCount).map((line) => {
        const [, name = "", value = ""] = HEADER.exec(line) ?? [];
        return [name.toLowerCase(), value];
      }),
    );
    const separator = headers.get("separator") ?? "";
    const delimiter = SEPARATORS[separator.trim().toLowerCase()] ?? separator;
    const { data: rows } = Papa.parse<string[]>(lines.slice(headerCount).join("\n"), { delimiter, newline: "\n" });
    checkRowCount(rows.length - 1);
    const columnOf = (name: string): number => Number(headers.get(`${name} column`)) - 1;
    const special = ["guid", "notetype", "deck", "tags"].map(columnOf);
    const plain = (field = ""): string =>
      (headers.get("html")?.trim() === "false" ? field : textOfHtml(field)).replace(/\[sound:.*?\]/g, "");

    const skipped: ListedRow[] = [];
    const cards = rows.flatMap((row, index): FileCard[][] => {
      if (!row.some((cell) => cell.trim())) return [];
      const place = message("file.place.row", { number: headerCount + index + 1 });
      const deck = (row[columnOf("deck")] ?? headers.get("deck") ?? "")
        .split("::")
        .filter((name) => name && name !== "Default");
      const sides = sidesOf(
        row.filter((_, column) => !special.includes(column)),
        row[columnOf("notetype")] ?? headers.get("notetype") ?? "",
      );
      if (
        sides.some(
          ([front, back]) =>
            /<img\b/i.test(front) || [front, back].some((side) => MEDIA.test(side) && !plain(side).trim()),
        )
      ) {
        skipped.push({ place, cause: message("file.skipped.media") });
        return [];
      }
      return [sides.map(([front, back]) => ({ place, deck, front: plain(front), back: plain(back) }))];
    });
    return { cards, skipped };
  },
};

/** The cards of one note, as Anki's own note types make them. */
function sidesOf([front = "", back = "", third = ""]: string[], noteType: string): [front: string, back: string][] {
  const numbers = clozeNumbers(front);
  if (numbers.length > 0)
    return numbers.map((number) => {
      const cloze = renderCloze(front, number);
      return [cloze.front, cloze.gaps.join(", ")];
    });
  const isReversed = /revers/i.test(noteType) && (!/optional/i.test(noteType) || third.trim() !== "");
  return isReversed
    ? [
        [front, back],
        [back, front],
      ]
    : [[front, back]];
}
