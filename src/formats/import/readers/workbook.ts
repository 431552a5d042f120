import { strToU8, zipSync } from "fflate";
import { readXlsx } from "hucre/xlsx";
import { checkRowCount, LIMITS } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import { refusal } from "../../../core/refusal.js";
import { withoutFloatError } from "../../../scheduling/mark.js";
import type { ZipEntries } from "../archives.js";
import type { Grid, ZipReader } from "../document.js";
import { findHeader, hasContent } from "../table/header.js";
import { outlineOf } from "./list.js";

const UNNAMED_SHEET = /^(sheet|tabelle|feuil|hoja|planilha|лист|term|week|semester|data|marks)\p{L}* ?\d*$/iu;
/** Room for the headings and any titles, and one more, which shows that there are too many. */
const MOST_ROWS = LIMITS.rows + 32;

/** The library insists on these, and some scripts that write workbooks leave them out. */
const PACKAGE_PARTS = {
  "[Content_Types].xml": strToU8("<Types/>"),
  "_rels/.rels": strToU8(
    '<Relationships><Relationship Id="book" Target="xl/workbook.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
  ),
};

export const workbook: ZipReader = {
  claims: (entries) => "xl/workbook.xml" in entries,
  read: async (entries, context) => {
    const sheets = (await sheetsOf(entries)).filter(({ rows }) => rows.some(hasContent));
    const headed = sheets.filter((sheet) => findHeader(sheet, context).hasHeadings);
    const [first] = sheets;
    if (headed.length === 0 && first?.rows.every((row) => row.filter(Boolean).length <= 1)) {
      const lines = first.rows.map((row) => row.join("\t").replaceAll("\n", " ").trimEnd());
      const cause = message("file.skipped.sheet");
      const skipped = sheets
        .slice(1)
        .map(({ sheet = "" }) => ({ place: message("file.place.sheet", { sheet }), cause }));
      return { outline: outlineOf(lines), skipped };
    }
    // Where several hold tables, a sheet's name says something about its rows.
    const nameSubject = ({ sheet = "" }: Grid): string =>
      headed.length > 1 && !UNNAMED_SHEET.test(sheet) ? sheet : "";
    return {
      grids: sheets.map((grid) => ({
        ...grid,
        sheet: sheets.length > 1 ? grid.sheet : undefined,
        subject: nameSubject(grid),
      })),
    };
  },
};

/** The library would take seconds to reach the row that is one too many. */
function checkFilledRows(part: Uint8Array): void {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
  let count = 0;
  for (let at = xml.indexOf("</v>"); at >= 0 && count < MOST_ROWS; count++) {
    const end = xml.indexOf("</row>", at);
    at = end < 0 ? end : xml.indexOf("</v>", end);
  }
  if (count === MOST_ROWS) checkRowCount(count);
}

async function sheetsOf(entries: ZipEntries): Promise<Grid[]> {
  Object.values(entries).forEach(checkFilledRows);
  const { sheets } = await readXlsx(zipSync({ ...PACKAGE_PARTS, ...entries }, { level: 0 }), {
    readStyles: true,
    maxRows: MOST_ROWS,
  }).catch((error) => {
    throw refusal(/cells/.test(error.message) ? "file.tooManyCells" : "file.damaged");
  });
  return sheets.map(({ name, rows, cells }) => {
    const filled = rows.slice(0, rows.findLastIndex((row) => row.some((cell) => cell !== null)) + 1);
    if (filled.length >= MOST_ROWS) checkRowCount(filled.length);
    const texts = filled.map((row, y) => row.map((cell, x) => cellText(cell, cells?.get(`${y},${x}`)?.style?.numFmt)));
    return { sheet: name, rows: texts, firstRowNumber: 1 };
  });
}

function cellText(cell: unknown, format = ""): string {
  // A workbook's times have no zone, and the library hands them over as UTC.
  if (cell instanceof Date)
    return new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON()?.slice(0, 16).replace("T00:00", "") ?? "";
  if (typeof cell !== "number") return String(cell ?? "").trim();
  // A quoted or escaped sign is only printed, and multiplies nothing.
  const isPercent = format.replace(/".*?"|\\./g, "").includes("%");
  return isPercent ? `${withoutFloatError(100 * cell)}%` : String(withoutFloatError(cell));
}
