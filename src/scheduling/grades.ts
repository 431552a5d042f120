import { isSameName } from "../parsing/names.js";
import { LETTER_PERCENTS, type Mark } from "./mark.js";

/** Each grade with the lowest percentage that earns it, highest first. */
export type GradeTable = readonly (readonly [grade: string, lowestPercent: number])[];

export const GRADE_TABLE_NAMES = ["standard", "letters", "gcse", "ib", "german", "five", "ten", "spanish"] as const;

export type GradeTableName = (typeof GRADE_TABLE_NAMES)[number];

/** A student's choice for one subject, or with an empty subject, for all the others. */
export interface GradeChoice {
  subject: string;
  name: GradeTableName | "own";
  table: GradeTable;
}

/** The grade that a student aims for in one subject, or with an empty subject, in all the others. */
export interface TargetGrade {
  subject: string;
  grade: string;
}

function tableOf(grades: string, ...lowestPercents: number[]): GradeTable {
  return grades.split(" ").map((grade, index) => [grade, lowestPercents[index] ?? 0]);
}

/** Exam boards move their boundaries every year, so these are only typical. */
export const GRADE_TABLES: Record<GradeTableName, GradeTable> = {
  standard: [...LETTER_PERCENTS],
  letters: tableOf("A+ A A- B+ B B- C+ C C- D+ D D- F", 97, 93, 90, 87, 83, 80, 77, 73, 70, 67, 63, 60, 0),
  gcse: tableOf("9 8 7 6 5 4 3 2 1 U", 90, 80, 70, 60, 50, 40, 30, 20, 10, 0),
  ib: tableOf("7 6 5 4 3 2 1", 80, 70, 60, 50, 35, 20, 0),
  german: tableOf("1 2 3 4 5 6", 92, 81, 67, 50, 30, 0),
  five: tableOf("5 4 3 2 1", 85, 70, 50, 20, 0),
  ten: tableOf("10 9 8 7 6 5 4 3 2 1 0", 100, 90, 80, 70, 60, 50, 40, 30, 20, 10, 0),
  spanish: tableOf("Sobresaliente Notable Bien Suficiente Aprobado Insuficiente Suspenso", 90, 70, 60, 50, 50, 0, 0),
};

export function gradeTableFor({ gradeChoices }: { gradeChoices: readonly GradeChoice[] }, subject: string): GradeTable {
  const own = gradeChoices.find((choice) => isSameName(choice.subject, subject));
  return (own ?? gradeChoices.find((choice) => choice.subject === ""))?.table ?? GRADE_TABLES.standard;
}

/** Where two grades start at the same percentage, as F and U do, it is the later one. */
export function gradeOf(table: GradeTable, percent: number): string {
  const reached = table.find(([, lowest]) => percent >= lowest)?.[1];
  return (table.findLast(([, lowest]) => lowest === reached) ?? table.at(-1))?.[0] ?? "";
}

/** A grade such as the German 2.3 lies between its neighbours. Undefined unless the table has both. */
export function decimalGradeMark(table: GradeTable, value: number): Mark | undefined {
  const [below, above] = [Math.floor(value), Math.ceil(value)].map(
    (whole) => table.find(([grade]) => grade === String(whole))?.[1],
  );
  if (below === undefined || above === undefined) return undefined;
  return { kind: "percent", percent: Math.round(below + (above - below) * (value % 1)) };
}

/** A plus or minus that the table lacks goes a third of the way to the next grade. Undefined for any other name. */
export function gradeMark(table: GradeTable, typed: string): Mark | undefined {
  const indexOf = (name: string): number => table.findIndex(([grade]) => isSameName(grade, name));
  const exact = table[indexOf(typed)];
  if (exact) return { kind: "grade", grade: exact[0], percent: exact[1] };
  const sign = typed.at(-1);
  const index = sign === "+" || sign === "-" ? indexOf(typed.slice(0, -1)) : -1;
  const [grade, lowest] = table[index] ?? [];
  if (grade === undefined || lowest === undefined) return undefined;
  const neighbour = sign === "+" ? (table[index - 1]?.[1] ?? 100) : (table[index + 1]?.[1] ?? 0);
  return { kind: "grade", grade: grade + sign, percent: Math.round(lowest + (neighbour - lowest) / 3) };
}

/** Undefined where the student has set none, or one that the subject's grades do not have. */
export function findTarget(
  student: { gradeChoices: readonly GradeChoice[]; targetGrades: readonly TargetGrade[] },
  subject: string,
): GradeTable[number] | undefined {
  const { targetGrades } = student;
  const target =
    targetGrades.find((own) => isSameName(own.subject, subject)) ?? targetGrades.find((own) => own.subject === "");
  return target && gradeTableFor(student, subject).find(([grade]) => grade === target.grade);
}
