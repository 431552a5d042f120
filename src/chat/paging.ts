import { type Line, textOf } from "./reply.js";

/** Both platforms take 4,096 characters. */
export const MESSAGE_SIZE: number = 4_000;
/** Leaves room for a page's heading and footer. */
const PAGE_SIZE = 2_800;
const MARKUP_PER_SPAN = 6;

const countSigns = (text: string): number => text.match(/[!-/:-@[-`{-~]/g)?.length ?? 0;

/** No renderer makes a line longer than this: at worst it escapes every sign. */
function sizeOf(line: Line, countEscapes = countSigns): number {
  let size = 1;
  for (const span of line) {
    const text = textOf(span);
    const url = typeof span !== "string" && span.kind === "link" ? span.url : "";
    size += text.length + countEscapes(text) + 3 * url.length + MARKUP_PER_SPAN;
  }
  return size;
}

/** How many of the first lines fit in `size`. */
export function countThatFit(lines: readonly Line[], size: number = PAGE_SIZE): number {
  // Most replies would fit even if every character were escaped, which is far quicker to tell.
  if (total(lines, ({ length }) => length) <= size) return lines.length;
  let used = 0;
  const overflow = lines.findIndex((line) => {
    used += sizeOf(line);
    return used > size;
  });
  return overflow < 0 ? lines.length : overflow;
}

/** The last guard: whole lines go, so markup is never cut. */
export function withinMessage(lines: readonly Line[]): readonly Line[] {
  const count = countThatFit(lines, MESSAGE_SIZE);
  return count === lines.length ? lines : [...lines.slice(0, count), ["…"]];
}

export interface Page {
  lines: Line[];
  /** From 0. */
  index: number;
  count: number;
}

/** `linesOf` is told which item opens a page, so that a heading can repeat there. */
export function pageOf<T>(
  items: readonly T[],
  wanted: number,
  mostItems: number,
  linesOf: (item: T, previous: T | undefined) => Line[],
): Page {
  const pages: Line[][] = [];
  let [size, length] = [0, mostItems];
  items.forEach((item, index) => {
    let lines = linesOf(item, items[index - 1]);
    if (length === mostItems || size + total(lines) > PAGE_SIZE) {
      lines = linesOf(item, undefined);
      pages.push([]);
      [size, length] = [0, 0];
    }
    pages.at(-1)?.push(...lines);
    size += total(lines);
    length++;
  });
  return pickPage(pages, wanted);
}

/** A page that is past either end gives the nearest one. */
export function pickPage(pages: Line[][], wanted: number): Page {
  const index = Math.max(Math.min(wanted, pages.length - 1), 0);
  return { lines: pages[index] ?? [], index, count: pages.length };
}

function total(lines: readonly Line[], countEscapes = countSigns): number {
  return lines.reduce((size, line) => size + sizeOf(line, countEscapes), 0);
}
