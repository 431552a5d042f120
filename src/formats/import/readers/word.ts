import { LIMITS } from "../../../core/limits.js";
import { message } from "../../../core/message.js";
import { refusal } from "../../../core/refusal.js";
import { tidy } from "../../../core/text.js";
import { fitName } from "../../../parsing/names.js";
import { patternFor } from "../../../parsing/question-words.js";
import { withoutMedia } from "../../../parsing/sides.js";
import type { WordDocument, WordParagraph, WordTable } from "../../word/document.js";
import { listWordPictures, readWordDocument } from "../../word/document.js";
import { type Document, type Grid, skippedNote, type ZipReader } from "../document.js";
import { keepFileMedia } from "../file-media.js";
import { PICTURE_MARK } from "../questions/file-question.js";
import { readWrittenQuestions } from "../questions/written.js";
import type { FileReading, ReadContext } from "../reading.js";
import { findHeader } from "../table/header.js";
import { readChoiceHeading } from "../table/headings.js";
import { wrongKindRefusal } from "../unknown.js";
import { delimited } from "./delimited.js";
import { gift } from "./gift.js";
import { list } from "./list.js";
import { markdown } from "./markdown.js";

/** A real bank of 5,000 questions has about half as much. */
const MOST_XML_BYTES = 25 * 1024 * 1024;

const withoutPictures = (text: string): string => withoutMedia(text).replaceAll(PICTURE_MARK, "");

function writeLine({ emphasised, text, headingDepth, label }: WordParagraph): string {
  const body = label ? `${label} ${emphasised}` : emphasised;
  return headingDepth && text.trim() ? `${"#".repeat(Math.min(headingDepth, 6))} ${withoutPictures(text)}` : body;
}

function writeMarkdown({ text, emphasised, headingDepth, label, listLevel }: WordParagraph): string {
  const escaped = tidy(withoutPictures(text)).replace(/[\\`*_[\]<>#|~]/g, "\\$&");
  if (!escaped) return "";
  if (headingDepth) return `${"#".repeat(Math.min(headingDepth, 6))} ${escaped}`;
  if (label) return `${"  ".repeat(listLevel)}- ${escaped}`;
  return emphasised.trim() === `**${text.trim()}**` ? `\n**${escaped}**` : `\n${escaped}`;
}

const joinCell = (cell: WordParagraph[], side: "text" | "emphasised"): string =>
  cell
    .map((own) => (own.label && own.label !== "-" ? `${own.label} ${own[side]}` : own[side]))
    .join("\n")
    .trim();

const SIDE_HEADING = new RegExp(
  `^(front|back|${patternFor("question")}|${patternFor("answer")}|${patternFor("explanation")})`,
  "iu",
);

/** Bold is kept under a choice's heading, where it may mark the right one. */
function toGrid({ rows }: WordTable, heading: string | undefined): Grid {
  const isChoice = (rows[0] ?? []).map((cell) => readChoiceHeading(joinCell(cell, "text"), false) !== undefined);
  const holdsSides = (rows[0] ?? []).map(
    (cell, column) => isChoice[column] || SIDE_HEADING.test(joinCell(cell, "text")),
  );
  const cells = rows.map((row, index) =>
    row.map((cell, column) => {
      const isMarked =
        index > 0 && isChoice[column] && joinCell(cell, "emphasised") === `**${joinCell(cell, "text")}**`;
      const text = joinCell(cell, isMarked ? "emphasised" : "text");
      return index > 0 && holdsSides[column] ? text.replaceAll(PICTURE_MARK, "") : withoutPictures(text);
    }),
  );
  return { rows: cells, firstRowNumber: 1, isTabbed: true, subject: heading };
}

/** A table that only lays out a paper may give a number or a letter a cell of its own. */
function writeTable({ rows }: WordTable): string[] {
  return rows.map((row) =>
    row
      .map((cell) => cell.map(writeLine).join("\n"))
      .reduce((line, cell, index, cells) => {
        const isAfterLabel =
          index > 0 &&
          cell.length > 0 &&
          /^\W*([A-Ha-h]|\d{1,4})\W*$/.test(cells[index - 1] ?? "") &&
          !line.endsWith(`) ${cells[index - 1]}`);
        return isAfterLabel && !(/^\d+$/.test(cell) && /^\d+$/.test(cells[index - 1] ?? ""))
          ? `${line.replace(/[.)]?$/, ")")} ${cell}`
          : `${line}\n${cell}`;
      }, "")
      .trim(),
  );
}

async function readBlocks({ blocks }: WordDocument, context: ReadContext): Promise<Document | FileReading | undefined> {
  const paragraphs = blocks.filter((block) => "text" in block);
  const tables = blocks.filter((block) => "rows" in block);
  let heading: string | undefined;
  const grids = blocks.flatMap((block) => {
    if ("rows" in block) return toGrid(block, tables.length > 1 ? heading : undefined);
    if (block.headingDepth) heading = fitName(block.text);
    return [];
  });
  // A table whose rows are only numbers and letters gives the keys of the questions above it.
  const isKeys = ({ rows }: Grid): boolean =>
    rows.slice(1).every(([number = "", key = ""]) => /^\d+\.?$/.test(number) && key.length <= 5);
  const isHeaded = (grid: Grid): boolean => findHeader(grid, context).knownCount > 1 && !isKeys(grid);
  const plain = paragraphs.map(({ text }) => withoutPictures(text)).join("\n");
  if (gift.claims(plain, context)) return gift.read(plain, context);

  const gridOf = new Map(tables.map((table, index) => [table, grids[index] as Grid]));
  const lines = blocks.flatMap((block) => {
    if ("text" in block) return writeLine(block);
    const grid = gridOf.get(block) as Grid;
    const hasKeyHeadings = isKeys(grid) && findHeader(grid, context).knownCount > 0;
    return hasKeyHeadings
      ? ["Answers", ...grid.rows.slice(1).map(([number = "", key]) => `${Number.parseInt(number, 10)}. ${key}`)]
      : isHeaded(grid)
        ? []
        : writeTable(block);
  });
  const bank = context.listAs === undefined && readWrittenQuestions(lines.join("\n"), context);
  if (bank) return { ...bank, grids: grids.filter(isHeaded) };

  const filled = paragraphs.filter(({ text }) => text.trim());
  if (grids.some(isHeaded) || grids.reduce((sum, { rows }) => sum + rows.length, 0) > filled.length) {
    const skipped = paragraphs.flatMap(({ text, headingDepth }, index) =>
      text.trim() && !headingDepth ? skippedNote(index + 1) : [],
    );
    return { grids, skipped };
  }
  const unread = grids.map(() => ({ place: message("file.place.table"), cause: message("file.skipped.sheet") }));
  const hasStructure = filled.some(
    ({ headingDepth, label, emphasised }) => headingDepth || label || /^\*\*.*\*\*$/.test(emphasised),
  );
  const text = hasStructure ? paragraphs.map(writeMarkdown).join("\n") : plain;
  const reader = hasStructure ? markdown : [delimited, list].find(({ claims }) => claims(text, context));
  const read = await reader?.read(text, context);
  return read && !("bundle" in read) ? { ...read, skipped: [...(read.skipped ?? []), ...unread] } : read;
}

/** A Word file holds a bank of questions, tables, or a list. Its lines are its paragraphs. */
export const word: ZipReader = {
  mostBytes: LIMITS.unpackedBytes,
  claims: (entries) => "word/document.xml" in entries,
  read: async (entries, context) => {
    const parts = ["document", "styles", "numbering"].map((name) => entries[`word/${name}.xml`]?.length ?? 0);
    if (parts.reduce((sum, size) => sum + size) > MOST_XML_BYTES) throw refusal("file.tooComplex");
    const media = await keepFileMedia(listWordPictures(entries), context);
    const document = readWordDocument(entries, media);
    if (document.blocks.length === 0) throw refusal("file.damaged");
    const read = await readBlocks(document, context);
    if (!read) throw wrongKindRefusal(message("file.isProse"));
    return { ...read, lostEquationCount: document.lostEquationCount, mediaLosses: media.listLosses() };
  },
};
