import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt, tidy } from "../../core/text.js";
import type { Grid } from "./document.js";
import { isDateShaped } from "./file-dates.js";
import { isUnmarked } from "./file-marks.js";

const NAME_AND_MARK = /^(?:\d+[.)] +|[-•*] +)?(.*?\p{L}[\p{M}.')]*)(?: *[:=,] *| +[-–—] +| +)([-−]?\d.*|\S+)$/u;
const NAME_AND_TOTAL = /^(.*?)[ (]+(?:\/|out of |sobre |de |из )\s*(\d+(?:[.,]\d+)?)\)?:?$/i;
const LONGEST_LINE = 200;

function readRow(entry: string): [name: string, mark: string] | undefined {
  const words = entry.split(" ");
  if (words.length > 2 && isUnmarked(words.slice(-2).join(" "))) return [words.slice(0, -2).join(" "), ""];
  const [, name = "", mark = ""] = NAME_AND_MARK.exec(entry) ?? [];
  return name && (isUnmarked(mark) || /\d/.test(mark) || /^[A-FU][+*-]?$/.test(mark)) ? [name, mark] : undefined;
}

/** `Ann 17 / 20` is a mark, though it ends as `Moles / 20` does. */
function readTitle(entry: string): { name: string; total: string } | undefined {
  const [, name = "", total] = (!/\d( \/ | out of )\d+$/.test(entry) && NAME_AND_TOTAL.exec(` ${entry}`)) || [];
  return total ? { name: name.trim(), total } : undefined;
}

/** Reads lines such as `Ann 17`, under a title that may give the test's name, date and total. Semicolons also end a line. */
export function readPastedMarks(text: string): Grid {
  const lines = text
    .split(/[\n;]|(?<=\d%?), *(?=\p{L}[^,]{0,80} [-−]?\d)/u)
    .map((entry) => tidy(entry).slice(0, LONGEST_LINE))
    .filter(Boolean);
  // A title may list its topics with semicolons, and then it runs on to its total.
  const titledAt = lines.findIndex((entry) => readTitle(entry) ?? readRow(entry));
  const titled = readTitle(lines[titledAt] ?? "");
  const titleCount = titled ? titledAt + 1 : Number(titledAt !== 0);
  const title = [...lines.slice(0, titled ? titledAt : titleCount), titled?.name ?? ""]
    .filter(Boolean)
    .join(", ")
    .replace(/:$/, "");
  const [, undated = title, date = ""] =
    /^(.+?),? (\d{1,2} \p{L}{3,}\.?(?: \d{4})?|\d{4}-\d\d-\d\d)$/u.exec(title) ?? [];
  const isDated = date !== "" && isDateShaped(date);
  const rows = lines.slice(titleCount).map((entry) => {
    const row = readRow(entry);
    if (!row) throw new Refusal(message("gradebook.badLine", { text: excerpt(entry) }));
    return row;
  });
  if (rows.length === 0) throw new Refusal(message("gradebook.badLine", { text: excerpt(title) }));
  const heading = `${(isDated ? undated : title) || "Marks"}${titled ? ` /${titled.total}` : ""}`;
  return { rows: [["Student", heading], ...(isDated ? [["Date", date]] : []), ...rows], firstRowNumber: 1 };
}
