import { refusal } from "../../core/refusal.js";
import type { TypedMark } from "../../parsing/marks.js";
import { inRange, namedGradeMark, readTypedMark } from "../../parsing/marks.js";
import { decimalGradeMark, GRADE_TABLES, gradeMark, gradeTableFor } from "../../scheduling/grades.js";
import { areGradesPoints } from "../../scheduling/local-marks.js";
import type { Mark } from "../../scheduling/mark.js";
import { decodeMark, percentOf, withoutFloatError } from "../../scheduling/mark.js";
import type { Student, StudentContext } from "../core/context.js";
import { updateStudent } from "../core/context.js";
import { topicById } from "../core/records.js";

/** What must be asked about a typed mark before it can be stored. */
export type MarkDoubt =
  | { about: "scale"; value: number; scales: number[] }
  | { about: "range"; mark: Extract<Mark, { kind: "score" | "percent" }> };

const PERCENT = 100;
/** This is what the sign of `4+` or `5-` is worth. */
const SIGN_POINTS = 0.3;
const SMALL_SCALES = [5, 10, 20];
const ANSWERS_BEFORE_OFFER = 2;

export function markOutOf(value: number, scale: number): Extract<Mark, { kind: "score" | "percent" }> {
  return scale === PERCENT ? { kind: "percent", percent: value } : { kind: "score", score: value, outOf: scale };
}

/** What a typed mark means in a subject, going by the student's scale and grades. */
export function settleMark(student: Student, subject: string, typed: TypedMark): Mark | MarkDoubt {
  const table = gradeTableFor(student, subject);
  const { bareScale } = student;
  const arePoints = areGradesPoints(table, bareScale);
  const [, digits, sign] = (arePoints && typed.kind === "named grade" && /^(\d+)([+-]?)$/.exec(typed.name)) || [];
  if (digits && bareScale) {
    const points =
      Number(digits) + (sign === "-" ? -SIGN_POINTS : sign && Number(digits) < bareScale ? SIGN_POINTS : 0);
    return settleMark(student, subject, { kind: "number", value: withoutFloatError(points) });
  }
  if (typed.kind === "named grade") {
    // A letter still means something where the subject's grades are numbers.
    return (
      gradeMark(table, typed.name) ?? gradeMark(GRADE_TABLES.standard, typed.name) ?? namedGradeMark(table, typed.name)
    );
  }
  // A draft kept by release 0.1.0 holds only a grade's letter.
  if (typed.kind === "grade" && !Object.hasOwn(typed, "percent")) return decodeMark(typed.grade);
  if (typed.kind !== "number") return withinRange(typed);

  const { value } = typed;
  const isOutOfScale = arePoints || (table[0]?.[0] === "10" && bareScale !== null);
  const grade = isOutOfScale ? undefined : (gradeMark(table, String(value)) ?? decimalGradeMark(table, value));
  if (grade) return grade;
  const scale = student.bareScale ?? (student.ruleSet === "fluent" && value <= 10 ? 10 : undefined);
  if (scale !== undefined && (value <= scale || value > PERCENT)) return withinRange(markOutOf(value, scale));
  const scales = SMALL_SCALES.filter((outOf) => value > 0 && value <= outOf);
  // Above the student's own scale, it is either a percentage or a slip.
  return scales.length > 0 || scale !== undefined
    ? { about: "scale", value, scales: [...scales, PERCENT] }
    : withinRange(markOutOf(value, PERCENT));
}

function withinRange(mark: Mark): Mark | MarkDoubt {
  if (mark.kind !== "score" && mark.kind !== "percent") return mark;
  const percent = percentOf(mark);
  return percent < 0 || percent > PERCENT ? { about: "range", mark } : mark;
}

/** A mark given in answer to a question, where there is no asking again. */
export function readLoneMark(context: StudentContext, text: string, topicId: number | undefined): Mark {
  const subject = topicById(context, topicId ?? 0)?.subject ?? "";
  const mark = settleMark(context.student, subject, readTypedMark(text));
  if (!("about" in mark)) return mark;
  if (mark.about === "range") return inRange(mark.mark);
  throw refusal("log.scaleUnclear", { value: mark.value, scale: mark.scales.at(-2) ?? PERCENT });
}

/** True when the student has now given this answer often enough to be offered it as their setting. */
export function noteScaleAnswer(context: StudentContext, scaleAnswer: number): boolean {
  const { student } = context;
  const scaleAnswerCount = student.scaleAnswer === scaleAnswer ? student.scaleAnswerCount + 1 : 1;
  updateStudent(context, { scaleAnswer, scaleAnswerCount });
  return scaleAnswerCount === ANSWERS_BEFORE_OFFER && student.bareScale === null;
}
