import type { GradeChoice, GradeTable, GradeTableName } from "./grades.js";
import { GRADE_TABLES } from "./grades.js";
import { DEFAULT_RULES } from "./rules.js";

/** How marks are given: what a bare number is out of, and the names of the grades. */
export interface MarkStyle {
  bareScale: number | null;
  gradeChoices: readonly GradeChoice[];
}

export interface LocalDefaults extends MarkStyle {
  passMark: number;
}

const styleOf = (bareScale: number, name: GradeTableName): MarkStyle => ({
  bareScale,
  gradeChoices: [{ subject: "", name, table: GRADE_TABLES[name] }],
});

/** Each pass mark is the usual one in that language's schools. */
const BY_LANGUAGE: Record<string, LocalDefaults> = {
  es: { ...styleOf(10, "spanish"), passMark: 50 },
  pt: { ...styleOf(10, "ten"), passMark: 60 },
  ru: { ...styleOf(5, "five"), passMark: 50 },
};
const OTHERWISE: LocalDefaults = { bareScale: null, gradeChoices: [], passMark: DEFAULT_RULES.passMark };

export function findLocalDefaults(language: string | null | undefined): LocalDefaults {
  return BY_LANGUAGE[language?.slice(0, 2) ?? ""] ?? OTHERWISE;
}

export const MARK_SCALES: readonly number[] = [5, 10, 20, 100];

/** The grades that go with a scale, where the language's own do not. */
export function findMarkStyle(scale: number, language: string | null): MarkStyle {
  const { bareScale, gradeChoices } = findLocalDefaults(language);
  if (scale === bareScale) return { bareScale, gradeChoices };
  return scale === 5
    ? styleOf(5, "five")
    : scale === 100
      ? { bareScale: scale, gradeChoices: [] }
      : { ...styleOf(10, "ten"), bareScale: scale };
}

/** The grades are the points of the student's own scale, so `5`, `5/5` and a grade of 5 are one mark. */
export function areGradesPoints(table: GradeTable, scale: number | null): boolean {
  return (scale === 5 || scale === 10) && table[0]?.[0] === String(scale);
}
