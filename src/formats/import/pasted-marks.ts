import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt, tidy } from "../../core/text.js";
import type { Grid } from "./document.js";
import { isUnmarked } from "./file-marks.js";

const NAME_AND_MARK = /^(?:\d+[.)] +|[-•*] +)?(.*?\p{L}[\p{M}.')]*)(?: *[:=,] *| +[-–—] +| +)([-−]?\d.*|\S+)$/u;
const HEADING = /^(.*?)[ (]+(?:\/|out of |de |из )\s*(\d+(?:[.,]\d+)?)\)?:?$/i;

/** Reads lines such as `Ann 17`, under a first line that may name the test and its total. Semicolons also end a line. */
export function readPastedMarks(text: string): Grid {
  const lines = text
    .split(/[\n;]|(?<=\d%?), *(?=\p{L}[^,]* [-−]?\d)/u)
    .map(tidy)
    .filter(Boolean);
  const rowOf = (entry: string): string[] | undefined => {
    const [, name = "", mark = ""] = NAME_AND_MARK.exec(entry.slice(0, 200)) ?? [];
    return name && (isUnmarked(mark) || /\d/.test(mark) || /^[A-FU][+*-]?$/.test(mark)) ? [name, mark] : undefined;
  };
  const [first = "", ...rest] = lines;
  const [, name, total] = (!/\d \/ \d+$/.test(first) && HEADING.exec(` ${first}`.slice(0, 200))) || [];
  const isHeaded = total !== undefined || first.endsWith(":") || !rowOf(first);
  const heading = total ? `${name?.trim() || "Marks"} /${total}` : isHeaded ? first.replace(/:$/, "") : "Marks";
  const rows = (isHeaded ? rest : lines).map((entry) => {
    const row = rowOf(entry);
    if (!row) throw new Refusal(message("gradebook.badLine", { text: excerpt(entry) }));
    return row;
  });
  if (rows.length === 0) throw new Refusal(message("gradebook.badLine", { text: excerpt(first) }));
  return { rows: [["Student", heading], ...rows], firstRowNumber: 1 };
}
