import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { clip } from "../../core/text.js";
import { scoreMark } from "../../parsing/marks.js";
import { nameKey } from "../../parsing/names.js";
import type { CourseTopic } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { ClassTestRow, Results } from "../../store/class-tests.js";
import type { Gradebook, SheetCell, SheetTest } from "./gradebook.js";
import { topicsIn } from "./gradebook.js";

// Works out which of the course's tests, if any, each of a sheet's tests is.

/** One cell, with the follower that it is for. */
export interface PlacedCell {
  cell: SheetCell;
  student: string;
  followerId: number;
  /** The row was theirs and is now another's, so its marks are taken back from them. */
  hasLostRow: boolean;
}

export interface PlannedTest extends Pick<ClassTestRow, "name" | "heading" | "topics" | "outOf" | "day"> {
  /** The test that it corrects. */
  earlier?: ClassTestRow;
  /** It could correct this test or be a new one, so the teacher has to say. */
  doubt?: ClassTestRow;
  /** The test that it is most like, whatever the teacher has said. */
  likeliest?: ClassTestRow;
  needsTotal: boolean;
  /** The teacher chose to leave it out. */
  isSkipped: boolean;
}

/** A student may enter a class test's mark some days before the gradebook has it. */
const DAYS_OF_ONE_TEST = 14;

/** Null for a blank cell. */
export function markIn({ mark, value, fault }: SheetCell, outOf: number | null): string | null {
  if (fault) throw new Refusal(fault);
  if (value === undefined) return mark ?? null;
  if (outOf === null) throw new Refusal(message("file.mark.noTotal", { value }));
  return `${value < 0 ? "-" : ""}${encodeMark(scoreMark(Math.abs(value), outOf))}`;
}

/** How many of the sheet's marks the earlier test has already, and how many it has otherwise. */
function compare(
  test: SheetTest,
  cells: PlacedCell[],
  earlier: ClassTestRow,
  results: Results,
): { same: number; other: number } {
  const counts = { same: 0, other: 0 };
  for (const { cell, followerId } of cells) {
    const [former, mark] = [
      results.get(earlier.id)?.get(followerId),
      attempt(() => markIn(cell, test.outOf ?? earlier.outOf)),
    ];
    if (former && typeof mark === "string") counts[former.mark === mark ? "same" : "other"]++;
  }
  return counts;
}

export const idsOf = (topics: readonly { id: number }[]): string =>
  topics
    .map(({ id }) => id)
    .sort()
    .join();

export function planTests(
  { tests }: Gradebook,
  cellsByTest: PlacedCell[][],
  stored: ClassTestRow[],
  results: Results,
  { topics, today }: { topics: CourseTopic[]; today: Day },
): PlannedTest[] {
  const isMarked = ({ id }: ClassTestRow): boolean =>
    [...(results.get(id)?.values() ?? [])].some(({ isGiven }) => isGiven);
  const free = new Set(stored.filter((row) => isMarked(row) || (row.kind === "entered" && !row.unnamed)));
  return tests.map((test, index) => {
    const cells = cellsByTest[index] ?? [];
    // Another column may state the very day of an earlier test, and then that test is not this one.
    const isClaimed = (row: ClassTestRow): boolean =>
      row.day !== test.day && tests.some((other) => other.heading === row.heading && other.day === row.day);
    // The markbook's own file has a column for each quiz and live round, whose marks the students have already.
    const isOwnColumn = (row: ClassTestRow): boolean => {
      if (!row.questions.length || row.day !== test.day || nameKey(row.name) !== nameKey(test.name)) return false;
      const { same, other } = compare(test, cells, row, results);
      return row.kind === "live" || (same > 0 && other === 0);
    };
    const chosen = stored.some(isOwnColumn)
      ? []
      : test.topicIds && topics.filter(({ id }) => test.topicIds?.includes(id));
    const named = chosen ?? topicsIn(test.name, topics);
    const day = test.typedDay ?? (test.day !== undefined && test.day <= today ? test.day : undefined);
    const wasEntered = (row: ClassTestRow): boolean =>
      Math.abs(row.day - (day ?? today)) <= DAYS_OF_ONE_TEST &&
      (test.outOf ?? row.outOf) === row.outOf &&
      idsOf(row.topics) === idsOf(named);
    const [best] = [...free]
      .filter(
        (row) =>
          !isClaimed(row) &&
          (isMarked(row) ? [row.heading, nameKey(row.name)].includes(test.heading) : wasEntered(row)),
      )
      .map((row) => ({ row, isSameDay: row.day === test.day, ...compare(test, cells, row, results) }))
      .reverse()
      .sort((a, b) => Number(b.isSameDay) - Number(a.isSameDay) || b.same - b.other - (a.same - a.other));
    const isUndated = test.day === undefined || best?.row.kind === "entered";
    const isSure =
      best && (best.isSameDay || (isUndated && best.other === 0 && (best.same > 0 || !results.get(best.row.id)?.size)));
    const isDoubtful = best && !isSure && (isUndated || (best.same > 0 && best.same >= best.other));
    const said = stored.find(({ id }) => id === test.correctsId);
    const earlier = test.correctsId === undefined ? (isSure ? best.row : undefined) : said;
    const doubt = test.correctsId === undefined && isDoubtful ? best.row : undefined;
    const covered = (chosen ?? (earlier ?? doubt)?.topics ?? named).map(({ id, name }) => ({ id, name }));
    for (const row of [earlier, doubt]) if (row) free.delete(row);
    const outOf = test.outOf ?? (earlier ?? best?.row)?.outOf ?? null;
    const isRenamed = nameKey(test.name) !== test.heading;
    const ownName =
      test.isUnnamed && !isRenamed && covered.length > 0 ? covered.map(({ name }) => name).join(", ") : test.name;
    return {
      name: earlier && !isRenamed ? earlier.name : clip(ownName, LIMITS.nameLength),
      heading: earlier?.heading || test.heading,
      topics: covered,
      outOf,
      day: day ?? earlier?.day ?? today,
      earlier,
      doubt: covered.length > 0 ? doubt : undefined,
      likeliest: earlier ?? best?.row,
      needsTotal: covered.length > 0 && outOf === null && cells.some(({ cell }) => cell.value !== undefined),
      isSkipped: test.topicIds?.length === 0,
    };
  });
}
