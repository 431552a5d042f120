import { isoDate } from "../scheduling/day.js";
import type { Mark } from "../scheduling/mark.js";
import { encodeMark, percentOf } from "../scheduling/mark.js";
import type { Markbook } from "../study/courses/markbook.js";
import { csvOf } from "./csv.js";
import { guarded } from "./csv-guard.js";

const rounded = (percent: number | undefined): string =>
  percent === undefined ? "" : `${Number(percent.toFixed(2))}%`;

/** A row a student and a column a test, in a layout that `/course marks` reads back. */
export function writeMarkbook({ tests, students }: Markbook, unnamed: string): string {
  // A spreadsheet would turn 8/10 into a date, so a score out of its test's total stands alone.
  const cellOf = (mark: Mark | undefined, outOf: number | null): string | number => {
    if (mark?.kind !== "score") return mark ? guarded(encodeMark(mark)).replace(/^'(?=-[\d.]+%$)/, "") : "";
    return mark.outOf === outOf ? mark.score : rounded(percentOf(mark));
  };
  const totals = tests.map(({ outOf, questions }) => outOf ?? (questions.length || null));
  return csvOf([
    ["Student", "ID", ...tests.map(({ name }) => guarded(name)), "Average"],
    ["Date", "", ...tests.map(({ day }) => isoDate(day)), ""],
    ["Out of", "", ...totals.map((total) => total ?? ""), ""],
    ...students.map(({ id, name, sheetId, average }) => [
      guarded(name || unnamed),
      guarded(sheetId ?? ""),
      ...tests.map(({ marks }, index) => cellOf(marks.get(id), totals[index] ?? null)),
      rounded(average),
    ]),
    ["Class average", "", ...tests.map(({ average }) => rounded(average)), ""],
  ]);
}
