import { asciiNumerals, tidy } from "../core/text.js";
import type { GradeChoice, GradeTableName } from "../scheduling/grades.js";
import { GRADE_TABLE_NAMES, GRADE_TABLES } from "../scheduling/grades.js";

export const GRADE_NAME: RegExp = /^[\p{L}\d]{1,16}\*{0,2}[+-]?$/u;

const OTHER_NAMES: [RegExp, GradeTableName][] = [
  [/^(a\* ?(-|to) ?u|a.?levels?)$/, "standard"],
  [/^(letter|us|american|plus.?minus|a\+ ?(-|to) ?f)$/, "letters"],
  [/^((i?gcse )?9 ?(-|to) ?1|igcse)$/, "gcse"],
  [/^(ib )?1 ?(-|to) ?7$/, "ib"],
  [/^((german )?1 ?(-|to) ?6|germany)$/, "german"],
  [/^((five|5).?point|5|russian|пятибалльная( шкала)?|escala de 5 p(un|on)tos)$/, "five"],
  [/^(10|0 ?(-|to|a) ?10|ten.?point)$/, "ten"],
  [/^(espa[ñn]ol(as)?|espa[ñn]a|spain)$/, "spanish"],
];

/** A table by its name, or the student's own boundaries: `A 80, B 65` or `9=85% 8=75%`. Undefined for anything else. */
export function readGradeTable(text: string): Omit<GradeChoice, "subject"> | undefined {
  const plain = asciiNumerals(tidy(text));
  const word = plain.toLowerCase();
  const name =
    GRADE_TABLE_NAMES.find((own) => own === word) ?? OTHER_NAMES.find(([pattern]) => pattern.test(word))?.[1];
  if (name) return { name, table: GRADE_TABLES[name] };

  const words = plain.split(/[\s,;:=%≥]+/).filter(Boolean);
  const pairs = words.flatMap((grade, index) => (index % 2 ? [] : [[grade, Number(words[index + 1])] as const]));
  if (pairs.length < 2 || pairs.some(([grade, lowest]) => !GRADE_NAME.test(grade) || Number.isNaN(lowest)))
    return undefined;
  const table = pairs
    .map(([grade, lowest]) => [grade.length <= 2 ? grade.toUpperCase() : grade, lowest] as const)
    .sort((a, b) => b[1] - a[1]);
  // A mark under every boundary still needs a grade.
  const isOpenBelow = table.every(([grade, lowest]) => lowest > 0 && grade !== "U");
  return { name: "own", table: isOpenBelow ? [...table, ["U", 0]] : table };
}
