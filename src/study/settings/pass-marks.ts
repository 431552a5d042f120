import { refusal } from "../../core/refusal.js";
import { readNumber } from "../../parsing/times.js";
import { fittingPassMark, mostlyPasses } from "../../planning/struggle.js";
import { mergeBySubject, withoutSubjects } from "../../scheduling/by-subject.js";
import { gradeMark, gradeTableFor } from "../../scheduling/grades.js";
import { LOWEST_PASS_MARK, ownPassMark, rulesFor } from "../../scheduling/pass-marks.js";
import type { StudentContext, Topic } from "../core/context.js";
import { updateStudent } from "../core/context.js";
import { topicById } from "../core/records.js";
import { recentSittings } from "../core/sittings.js";
import { changeSettings } from "./settings.js";

export interface PassMarkOffer {
  passMark: number;
  /** The offer is for this topic's subject alone. */
  subjectTopic?: Topic;
}

const DAYS_BETWEEN_OFFERS = 14;

/** Without a subject, it sets the usual one. */
export function setPassMark(context: StudentContext, passMark: number, subject?: string): void {
  const { ruleSet, subjectPassMarks: own } = context.student;
  if (ruleSet !== "standard") throw refusal("settings.pass.fixed");
  changeSettings(context, subject ? { subjectPassMarks: mergeBySubject(own, [{ subject, passMark }]) } : { passMark });
}

/** Gives a subject the usual pass mark again. */
export function clearPassMark(context: StudentContext, subject: string): void {
  changeSettings(context, { subjectPassMarks: withoutSubjects(context.student.subjectPassMarks, [{ subject }]) });
}

/** After a miss on `topic`. An offer that is made is noted, so that the next one waits a fortnight. */
export function offerPassMark(context: StudentContext, topic: Topic): PassMarkOffer | undefined {
  const { ruleSet, passMarkOfferedDay } = context.student;
  const isTooSoon = passMarkOfferedDay !== null && context.today - passMarkOfferedDay < DAYS_BETWEEN_OFFERS;
  const offer = ruleSet === "standard" && !isTooSoon ? fittingOffer(context, topic) : undefined;
  if (offer) updateStudent(context, { passMarkOfferedDay: context.today });
  return offer;
}

/** One hard subject must not lower the bar for those that go well. */
function fittingOffer(context: StudentContext, topic: Topic): PassMarkOffer | undefined {
  const { student } = context;
  const sittings = recentSittings(context).map((sitting) => ({
    ...sitting,
    subject: topicById(context, sitting.topicId)?.subject ?? "",
  }));
  const usual = sittings.filter(({ subject }) => !ownPassMark(student, subject));
  const isSubjectApart =
    ownPassMark(student, topic.subject) !== undefined ||
    (topic.subject !== "" && mostlyPasses(usual.filter(({ subject }) => subject !== topic.subject)));
  const judged = isSubjectApart ? sittings.filter(({ subject }) => subject === topic.subject) : usual;
  const passMark = fittingPassMark(judged, rulesFor(student, topic).passMark);
  return passMark === undefined ? undefined : { passMark, subjectTopic: isSubjectApart ? topic : undefined };
}

/** From `60`, `60%`, `6/10`, a grade, or a number that is too low for a percentage and so is in the student's own scale. */
export function readPassMark({ student }: StudentContext, text: string, subject = ""): number {
  const value = readNumber(text);
  if (value >= LOWEST_PASS_MARK || text.includes("%")) return value;
  const graded = gradeMark(gradeTableFor(student, subject), text.trim());
  const isPoints = student.bareScale !== null && student.bareScale > 5 && !Number.isNaN(value);
  if (graded?.kind === "grade" && !(isPoints && gradeTableFor(student, subject)[0]?.[0] === "10"))
    return graded.percent;
  const [, score = text, outOf = student.bareScale] = /^(.+?) ?\/ ?(\d+)$/.exec(text.trim()) ?? [];
  return Math.round((100 * readNumber(score)) / Number(outOf ?? Number.NaN));
}
