import { checkRowCount } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { clip, excerpt, tidy } from "../../core/text.js";
import { percentMark, scoreMark } from "../../parsing/marks.js";
import { nameKey } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { Gradebook, SheetCell, SheetStudent, SheetTest } from "../../study/courses/gradebook.js";
import { unguarded } from "../csv-guard.js";
import type { Grid } from "./document.js";
import { createDateReader, isDateShaped } from "./file-dates.js";
import { isUnmarked, readCell, readScale } from "./file-marks.js";
import { type GradebookLayout, gradebookLayout, MINUS } from "./gradebook-layout.js";
import type { ReadContext } from "./reading.js";
import { HEADINGS, plainHeading, scaleIn } from "./table/headings.js";
import { testName } from "./table/table.js";

type RowReader = (row: string[], studentKey: string) => SheetCell[];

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
      const cells = cellsOf(row, key);
      const namesOf = (some: SheetCell[]): string[] =>
        some.map(({ test }) => `${tests[test]?.heading} ${tests[test]?.day}`);
      const had = new Set(id ? [] : namesOf(student.cells));
      if ((layout.topic === undefined && inSheet.has(key)) || namesOf(cells).some((test) => had.has(test)))
        student.isTwin = true;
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
    const typed = readCell(text.replace(MINUS, ""));
    const sign = MINUS.test(text) ? "-" : "";
    if (typed.kind === "quality") throw new Refusal(message("gradebook.notAMark", { text: excerpt(text) }));
    if (typed.kind !== "number") return { mark: sign + encodeMark(typed) };
    if (!scale) return { value: sign ? -typed.value : typed.value };
    return {
      mark:
        sign + encodeMark(scale === "percent" ? percentMark(typed.value) : scoreMark(typed.value, readScale(scale))),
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
  { headings, students, marks, totals, dates, maximums }: GradebookLayout,
  tests: SheetTest[],
  context: ReadContext,
): RowReader {
  const dayOf = dayReader(
    [...dates].map((cell) => cell ?? ""),
    context,
  );
  const columns = marks.map((index) => {
    const heading = headings[index] ?? "";
    // `Moles 12/11` may end in its date, so its total is asked for.
    const isDated = isDateShaped(heading) || /\d\/\d+$/.test(heading);
    const scale = isDated ? undefined : scaleIn(heading);
    const name = clip(heading, LONGEST_NAME);
    const maximum = maximums.get(index) ?? -1;
    const stated = students.flatMap(({ row }) => row[maximum] || /\/ ?([\d.,]+)$/.exec(row[index] ?? "")?.[1] || []);
    const common = new Set(stated.map(totalIn)).size === 1 ? totalIn(stated[0]) : undefined;
    const outOf =
      scale === "percent"
        ? undefined
        : (scale ??
          totalIn(totals[index]) ??
          common ??
          bracketedTotal(
            heading,
            students.map(({ row }) => row[index]),
          ));
    const test =
      tests.push({ ...named(isDated ? tidy(name) : testName(unguarded(name))), outOf, day: dayOf(dates[index]) }) - 1;
    // Where every row has one maximum, it is the test's total, which the teacher can then correct.
    return {
      index,
      test,
      scale: scale === "percent" ? scale : undefined,
      maximum: common === undefined ? maximum : -1,
    };
  });
  return (row) =>
    columns.map(({ index, test, scale, maximum }) => cellOf(test, row[index] ?? "", scale ?? row[maximum]));
}

/** Canvas puts an assignment's id in brackets, so a number there is a total only if the marks come near it. */
function bracketedTotal(heading: string, cells: (string | undefined)[]): number | undefined {
  const total = Number(/\((\d{1,3})(?: marks| points)?\)$/i.exec(heading)?.[1]);
  const highest = cells.reduce((most, cell) => Math.max(most, Number(cell?.replace(",", ".")) || 0), 0);
  return highest <= total && 2 * highest >= total ? total : undefined;
}

function named(name: string): SheetTest {
  const isUnnamed = ["total", ...HEADINGS.mark, ...HEADINGS.percent, ...HEADINGS.grade].includes(plainHeading(name));
  return { name, heading: nameKey(name), isUnnamed };
}

/** A topic's marks on one day are one test, and a student's second mark on that day begins another. */
function rowReader(layout: GradebookLayout, tests: SheetTest[], context: ReadContext): RowReader {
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
  const [indexes, counts] = [new Map<string, number>(), new Map<string, number>()];
  return (row, studentKey) => {
    const name = clip(tidy(row[topic] ?? ""), LONGEST_NAME);
    if (!name) return [];
    const day = dayOf(row[date]);
    const stem = `${nameKey(name)} ${day}`;
    const count = (counts.get(`${stem} ${studentKey}`) ?? 0) + 1;
    counts.set(`${stem} ${studentKey}`, count);
    const total = row[outOf] || scale?.toString();
    const test =
      indexes.get(`${stem} ${count}`) ??
      tests.push({ ...named(name), day, outOf: totalIn(total ?? row[mark]?.split("/")[1]) }) - 1;
    indexes.set(`${stem} ${count}`, test);
    return [cellOf(test, row[mark] ?? "", total)];
  };
}
