import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { checkRowCount, LIMITS, unpacksTooLargeRefusal } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { withoutFloatError } from "../../scheduling/mark.js";
import { wrongKindRefusal } from "./bytes.js";

export interface Sheet {
  name: string;
  /** Empty rows too, so that a row's index gives its number. */
  rows: string[][];
}

type Parts = Record<string, Uint8Array>;

/** Small enough that one step cannot unpack to much: deflate gains a thousandfold at most. */
const STEP_BYTES = 4_096;
const MOST_CELLS = 5_000_000;
const BUILT_IN_PERCENT_FORMATS = ["9", "10"];
const DAMAGED = message("file.damagedWorkbook");

export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const parts = unpack(bytes);
    if (!parts["xl/workbook.xml"]) throw wrongKindRefusal(message("file.isArchive"));
    const percentStyles = percentStylesIn(parts["xl/styles.xml"]);
    for (const [path, xml] of Object.entries(parts)) {
      if (/^xl\/worksheets\/[^/]+\.xml$/.test(path))
        parts[path] = strToU8(preparedSheet(strFromU8(xml), percentStyles));
    }
    const sheets = await readWorkbook(Buffer.from(zipSync(parts, { level: 0 })));
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(cellText)) }));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(DAMAGED);
  }
}

/** Counts what really comes out, as the sizes that an archive declares can lie. */
function unpack(bytes: Uint8Array): Parts {
  if (!Buffer.from(bytes.subarray(-70_000)).includes("PK\x05\x06")) throw new Refusal(DAMAGED);
  const parts: Parts = {};
  let size = 0;
  const unzip = new Unzip((file) => {
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      size += chunk.length;
      if (size > LIMITS.unpackedBytes) throw unpacksTooLargeRefusal();
      chunks.push(chunk);
      if (isLast && /\.(xml|rels)$/.test(file.name)) parts[file.name] = Buffer.concat(chunks.splice(0));
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += STEP_BYTES) {
    unzip.push(bytes.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= bytes.length);
  }
  return parts;
}

const attribute = (tag: string, name: string): string => new RegExp(`\\b${name}="([^"]*)"`).exec(tag)?.[1] ?? "";

function percentStylesIn(styles: Uint8Array = new Uint8Array()): Set<string> {
  const xml = strFromU8(styles);
  const custom = (xml.match(/<(?:\w+:)?numFmt [^<>]*>/g) ?? [])
    // A quoted or escaped sign is only printed, and multiplies nothing.
    .filter((tag) =>
      attribute(tag, "formatCode")
        .replace(/&quot;.*?&quot;|\\./g, "")
        .includes("%"),
    )
    .map((tag) => attribute(tag, "numFmtId"));
  const cellFormats = xml.split(/<\/?(?:\w+:)?cellXfs\b/)[1]?.match(/<(?:\w+:)?xf\b[^<>]*>/g) ?? [];
  const percentIds = [...BUILT_IN_PERCENT_FORMATS, ...custom];
  return new Set(
    cellFormats.flatMap((tag, index) => (percentIds.includes(attribute(tag, "numFmtId")) ? String(index) : [])),
  );
}

/** The library gives a cell that shows 80% as 0.8, and fills in every gap up to the furthest cell. */
function preparedSheet(xml: string, percentStyles: Set<string>): string {
  const dense = xml
    .replace(/<(?:\w+:)?c\b[^<>]*\/>/g, (cell) => (/ r="/.test(cell) ? "" : cell))
    .replace(/<(?:\w+:)?row\b[^<>]* r="[^<>]*(?:\/>|><\/(?:\w+:)?row>)/g, "");
  let [rows, columns] = [0, 0];
  for (const [, letters = "", row] of dense.matchAll(/ r="([A-Z]*)(\d+)"/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  checkRowCount(rows - 1);
  if (rows * columns > MOST_CELLS) throw new Refusal(message("file.tooManyCells"));
  if (percentStyles.size === 0) return dense;
  return dense.replace(
    /<((?:\w+:)?)c( [^<>]*)>(?:<(?:\w+:)?f\b[^<>]*(?:\/>|>[^<]*<\/(?:\w+:)?f>))?<(?:\w+:)?v>([^<]*)/g,
    (cell, prefix, attributes, value) => {
      if (!percentStyles.has(attribute(attributes, "s")) || !["", "n"].includes(attribute(attributes, "t")))
        return cell;
      return `<${prefix}c${attributes.replace(' t="n"', "")} t="str"><${prefix}v>${withoutFloatError(100 * Number(value))}%`;
    },
  );
}

function cellText(cell: unknown): string {
  // A workbook's times have no zone, and the library hands them over as UTC.
  if (cell instanceof Date)
    return new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().slice(0, 16).replace("T00:00", "");
  return String(typeof cell === "number" ? withoutFloatError(cell) : (cell ?? ""));
}
