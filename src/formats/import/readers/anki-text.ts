import Papa from "papaparse";
import { checkRowCount } from "../../../core/limits.js";
import { present } from "../../../core/lists.js";
import { message } from "../../../core/message.js";
import type { CardIdentity } from "../../../parsing/cards.js";
import { identifyByGuid } from "../../../parsing/cards.js";
import { clozeNumbers, renderCloze } from "../../../parsing/cloze.js";
import { MEDIA_SIGNS } from "../../../parsing/sides.js";
import { readMacros } from "../../anki/macros.js";
import { needsLostMedia, textOfSide, withoutLosses } from "../../anki/sides.js";
import { DEFAULT_DECK, OPTIONAL_TYPE, REVERSED_TYPE } from "../../anki/stock-names.js";
import { htmlOfText } from "../../write-html.js";
import type { FileCard, TextReader } from "../document.js";
import { keepFileMedia } from "../file-media.js";
import { findInlineMedia } from "../html-media.js";
import type { ListedRow } from "../reading.js";
import { hasHeadedTable } from "./delimited.js";

const HEADER =
  /^#(separator|html|tags|columns|notetype|deck|(?:guid|notetype|deck|tags) column|if matches|match scope):(.*)$/i;
const SEPARATORS: Record<string, string> = { tab: "\t", comma: ",", semicolon: ";", space: " ", pipe: "|", colon: ":" };

/** Anki's "Notes in Plain Text" and "Cards in Plain Text". */
export const ankiText: TextReader = {
  // An older Anki writes no headers, but its markup gives it away.
  claims: (text, context) =>
    HEADER.test(text.split("\n", 1)[0] ?? "") ||
    (/^.+\t/.test(text) &&
      /<(br|b|div|img)\b[^<>\n]*>|&nbsp;|\{\{c\d+::/.test(text.slice(0, 64_000)) &&
      !hasHeadedTable(text, context)),
  read: async (text, context) => {
    const [media, macros] = [await keepFileMedia(findInlineMedia(text), context), readMacros([text])];
    const lines = text.split("\n");
    const firstRow = lines.findIndex((line) => !line.startsWith("#"));
    const headerCount = Math.max(firstRow, 0);
    const headers = new Map(
      lines.slice(0, headerCount).map((line) => {
        const [, name = "", value = ""] = HEADER.exec(line) ?? [];
        return [name.toLowerCase(), value];
      }),
    );
    const separator = headers.get("separator") ?? (headerCount === 0 ? "tab" : "");
    const delimiter = SEPARATORS[separator.trim().toLowerCase()] ?? separator;
    const { data: rows } = Papa.parse<string[]>(lines.slice(headerCount).join("\n"), { delimiter, newline: "\n" });
    checkRowCount(rows.length - 1);
    const columnOf = (name: string): number => Number(headers.get(`${name} column`)) - 1;
    const special = ["guid", "notetype", "deck", "tags"].map(columnOf);
    const isHtml = headers.get("html")?.trim() !== "false";

    const skipped: ListedRow[] = [];
    const cards = rows.flatMap((row, index): FileCard[][] => {
      if (!row.some((cell) => cell.trim())) return [];
      const place = message("file.place.row", { number: headerCount + index + 1 });
      const deck = (row[columnOf("deck")] ?? headers.get("deck") ?? "")
        .split("::")
        .filter((name, level) => name && !(level === 0 && DEFAULT_DECK.test(name)));
      const fields = row
        .filter((_, column) => !special.includes(column))
        .map((field) => (isHtml ? field : htmlOfText(field)));
      // "Cards in Plain Text" repeats the front on the back, above a rule.
      if (fields[1]) fields[1] = fields[1].replace(/^.*?<hr id="?answer"?>/s, "");
      const sides = sidesOf(fields, row[columnOf("notetype")] ?? headers.get("notetype") ?? "").map((pair) =>
        pair.map((html) => textOfSide(html, media, macros)),
      );
      const guid = row[columnOf("guid")];
      // Our own text has a sign where each picture or sound was, and would come back as a second card without it.
      const hasOwnSign =
        guid?.startsWith("ebbing-") && Object.values(MEDIA_SIGNS).some((sign) => fields.join().includes(sign));
      if (hasOwnSign || sides.some(([front = "", back = ""]) => needsLostMedia(front, back))) {
        skipped.push({ place, cause: message("file.skipped.media") });
        return [];
      }
      const numbers = clozeNumbers(fields[0] ?? "");
      const identify = (side: number): CardIdentity | undefined =>
        guid ? identifyByGuid(guid, (numbers[side] ?? side + 1) - 1) : undefined;
      return [
        sides.map(([front = "", back = ""], side) => ({
          place,
          deck,
          front: withoutLosses(front),
          back: withoutLosses(back),
          mayBePrompt: headerCount > 0,
          identity: identify(side),
        })),
      ];
    });
    return { cards, skipped, mediaLosses: media.listLosses() };
  },
};

/** The cards of one note, as Anki's own note types make them. */
function sidesOf([front = "", back = "", ...rest]: string[], noteType: string): [front: string, back: string][] {
  const isOptional = OPTIONAL_TYPE.test(noteType);
  // No template comes with the text, so any further fields go on the back.
  const whole = [back, ...(isOptional ? [] : rest)].join("<br>");
  const numbers = clozeNumbers(front);
  if (numbers.length > 0)
    return numbers.map((number) => {
      const cloze = renderCloze(front, number);
      return [cloze.front, `${cloze.back}<br>${whole}`];
    });
  const isReversed = REVERSED_TYPE.test(noteType) && (!isOptional || rest.join("").trim() !== "");
  return present([[front, whole], isReversed && [back, front]]);
}
