import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const pathOf = (file: string): string => createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${file}.ttf`);

/** The font ships with the product, so that a picture is the same on a server with none installed. */
export function fontFiles(): [regular: string, bold: string] {
  return [pathOf("DejaVuSans"), pathOf("DejaVuSans-Bold")];
}

type Range = [first: number, last: number];

let coverage: Range[][] | undefined;

export function canDraw(text: string): boolean {
  coverage ??= fontFiles().map((path) => codePointRanges(readFileSync(path)));
  const covers = (ranges: Range[], point: number): boolean =>
    ranges.some(([first, last]) => first <= point && point <= last);
  return [...text].every((sign) => coverage?.every((ranges) => covers(ranges, sign.codePointAt(0) ?? 0)));
}

/** A canvas draws a box for a missing glyph and says nothing, so the font's own table (`cmap`, format 12) is read. */
function codePointRanges(font: Buffer): Range[] {
  const cmap = font.readUInt32BE(font.indexOf("cmap") + 8);
  const tables = Array.from(
    { length: font.readUInt16BE(cmap + 2) },
    (_, index) => cmap + font.readUInt32BE(cmap + 8 + 8 * index),
  );
  const table = tables.find((start) => font.readUInt16BE(start) === 12) ?? 0;
  return Array.from({ length: font.readUInt32BE(table + 12) }, (_, index) => {
    const group = table + 16 + 12 * index;
    return [font.readUInt32BE(group), font.readUInt32BE(group + 4)];
  });
}
