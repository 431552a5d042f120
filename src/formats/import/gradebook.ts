import { checkRowCount } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { clip, tidy } from "../../core/text.js";
import { percentMark, scoreMark } from "../../parsing/marks.js";
import { nameKey } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { Gradebook, SheetCell, SheetStudent, SheetTest } from "../../study/courses/gradebook.js";
import type { Grid } from "./document.js";
import { createDateReader, isDateShaped } from "./file-dates.js";
import { isUnmarked, readCell, readScale } from "./file-marks.js";
import { type GradebookLayout, gradebookLayout } from "./gradebook-layout.js";
import type { ReadContext } from "./reading.js";
import { scaleIn } from "./table/headings.js";
import { testName } from "./table/table.js";

const LONGEST_NAME = 100;
const MOST_TESTS = 500;
/** A test may be listed with the day on which it is due. */
const DAYS_AHEAD = 60;

/** Students in rows with a column for each test, or one mark a row. Every sheet of a workbook that has students counts. */
export function readGradebook(grids: readonly Grid[], context: ReadContext): Gradebook {
  const tests: SheetTest[] = [];
  const students = new Map<string, SheetStudent>();
  for (const layout of grids.flatMap((grid) => gradebookLayout(grid) ?? [])) {
    const cellsOf =
      layout.topic === undefined ? columnReader(layout, tests, context) : rowReader(layout, tests, context);
    const inSheet = new Set<string>();
    for (const { name, id, row } of layout.students) {
      // An id may be no more than a row's number, which another sheet uses again.
      const key = `${id ?? ""} ${nameKey(name)}`;
      const student = students.get(key) ?? { name: clip(name, LONGEST_NAME), id, cells: [] };
      const cells = cellsOf(row);
      const isRepeat = (cell: SheetCell): boolean =>
        student.cells.some(({ test, day }) => tests[test]?.name === tests[cell.test]?.name && day === cell.day);
      if ((layout.topic === undefined && inSheet.has(key)) || (!id && cells.some(isRepeat))) student.isTwin = true;
      else student.cells.push(...cells);
      students.set(key, student);
      inSheet.add(key);
    }
  }
  if (students.size === 0) throw new Refusal(message("gradebook.noStudents"));
  if (tests.length === 0) throw new Refusal(message("gradebook.noTests"));
  if (tests.length > MOST_TESTS) throw new Refusal(message("gradebook.tooManyTests", { most: MOST_TESTS }));
  checkRowCount([...students.values()].reduce((sum, { cells }) => sum + cells.length, 0));
  return { tests, students: [...students.values()] };
}

function cellOf(test: number, text: string, scale?: string): SheetCell {
  if (isUnmarked(text)) return { test };
  const read = attempt(() => {
    const typed = readCell(text);
    if (typed.kind !== "number") return { mark: encodeMark(typed) };
    if (!scale) return { value: typed.value };
    return {
      mark: encodeMark(scale === "percent" ? percentMark(typed.value) : scoreMark(typed.value, readScale(scale))),
    };
  });
  return read instanceof Refusal ? { test, fault: read.reason } : { test, ...read };
}

function totalIn(text: string | undefined): number | undefined {
  const total = attempt(() => readScale(text ?? ""));
  return total instanceof Refusal ? undefined : total;
}

/** A date that cannot be read is as good as none, but one that could be either of two is asked about. */
function dayReader(cells: string[], context: ReadContext): (cell?: string) => Day | undefined {
  const read = createDateReader(cells.filter(isDateShaped), context, context.today + DAYS_AHEAD);
  return (cell) => {
    const day = cell ? attempt(() => read(cell)) : undefined;
    return day instanceof Refusal ? undefined : day;
  };
}

function columnReader(
  { headings, marks, totals, dates }: GradebookLayout,
  tests: SheetTest[],
  context: ReadContext,
): (row: string[]) => SheetCell[] {
  const dayOf = dayReader(dates, context);
  const columns = marks.map((index) => {
    const heading = headings[index] ?? "";
    // `Moles 12/11` may end in its date, so its total is asked for.
    const isDated = isDateShaped(heading) || /\d\/\d+$/.test(heading);
    const scale = isDated ? undefined : scaleIn(heading);
    const name = clip(heading, LONGEST_NAME);
    const outOf = scale === "percent" ? undefined : (scale ?? totalIn(totals[index]));
    const test = tests.push({ name: isDated ? tidy(name) : testName(name), outOf, day: dayOf(dates[index]) }) - 1;
    return { index, test, scale: scale === "percent" ? scale : undefined };
  });
  return (row) => columns.map(({ index, test, scale }) => cellOf(test, row[index] ?? "", scale));
}

function rowReader(layout: GradebookLayout, tests: SheetTest[], context: ReadContext): (row: string[]) => SheetCell[] {
  const {
    headings,
    students,
    marks: [mark = -1],
    topic = -1,
    outOf = -1,
    date = -1,
  } = layout;
  const dayOf = dayReader(
    students.map(({ row }) => row[date] ?? ""),
    context,
  );
  const scale = scaleIn(headings[mark] ?? "");
  const indexes = new Map<string, number>();
  return (row) => {
    const name = clip(tidy(row[topic] ?? ""), LONGEST_NAME);
    if (!name) return [];
    const test = indexes.get(nameKey(name)) ?? tests.push({ name }) - 1;
    indexes.set(nameKey(name), test);
    return [{ ...cellOf(test, row[mark] ?? "", row[outOf] || scale?.toString()), day: dayOf(row[date]) }];
  };
}
