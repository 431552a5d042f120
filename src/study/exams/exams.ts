import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal, textRefusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { readRange, splitPeriod } from "../../parsing/date-ranges.js";
import { dateInEnglish } from "../../parsing/date-words.js";
import { readComingDay } from "../../parsing/dates.js";
import { nameKey, typedKey } from "../../parsing/names.js";
import { covers, type Exam, FURTHEST_EXAM_DAYS } from "../../planning/exam.js";
import type { Section } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import type { ExamRow } from "../../store/exams.js";
import type { StudentContext, Topic } from "../core/context.js";
import { allExams, readPlaces, readTopics } from "../core/records.js";
import { createPlacer } from "../syllabus/find.js";
import { subjectNames } from "../syllabus/parts.js";

export type ExamDetails = Pick<ExamRow, "name" | "day" | "subjects"> &
  Partial<Pick<ExamRow, "sections" | "syllabusKey" | "lastDay" | "wasAskedAbout">>;

/** An exam with its subjects worked out from the topics that the student has now. */
export type CoveringExam = Required<Exam> & Pick<ExamRow, "id" | "name">;

/** Stands among an exam's subjects when everything was asked for, whatever the exam is called. */
export const EVERY_SUBJECT: string = "*";

/** `3 Dec` typed on the 10th may be a slip, and not an exam 51 weeks away. */
const DAYS_AHEAD_WITHOUT_YEAR = 305;

const LONGEST_PERIOD_DAYS = 120;

/** `lastDay` is null for an exam of one day. */
export function readExamDays(
  context: StudentContext,
  typed: string,
  example: Message,
): Pick<ExamRow, "day" | "lastDay"> {
  const range = splitPeriod(typed, context.today);
  const period = range && readRange(range, context, example);
  const day = period?.firstDay ?? readComingDay(typed, context, example);
  const lastDay = period && period.lastDay > day ? period.lastDay : null;
  if ((lastDay ?? day) - day > LONGEST_PERIOD_DAYS)
    throw new Refusal(message("exam.day.tooLong", { text: excerpt(typed), most: LONGEST_PERIOD_DAYS }), example);
  const daysAhead = (lastDay ?? day) - context.today;

  if (daysAhead < 0) throw textRefusal("exam.day.passed", typed, example);
  if (daysAhead === 0) throw textRefusal("exam.day.today", typed);
  if (daysAhead > FURTHEST_EXAM_DAYS) throw textRefusal("exam.day.tooFar", typed, example);
  return { day, lastDay };
}

/** It names no year, and is so far off that the student should see its year first. */
export function isYearDoubtful({ today }: StudentContext, typed: string, day: Day): boolean {
  return day - today > DAYS_AHEAD_WITHOUT_YEAR && !/\d{4}|[-/.]\d+[-/.]|\bin /.test(dateInEnglish(typed.toLowerCase()));
}

export function coveringExams(context: StudentContext): CoveringExam[] {
  const exams = allExams(context);
  const own = exams.length > 0 ? subjectNames(readPlaces(context)) : [];
  return exams.map(({ id, name, day, lastDay, subjects, sections }) => {
    if (subjects.includes(EVERY_SUBJECT)) return { id, name, day, lastDay, subjects: null, sections: [] };
    const isStated = subjects.length + sections.length > 0;
    // An exam may be added before its syllabus is.
    const keys = (isStated ? subjects : [name]).map(nameKey);
    const matching = own.filter((subject) => keys.includes(nameKey(subject)));
    const covered = isStated || matching.length > 0 ? matching : null;
    return { id, name, day, lastDay, subjects: covered, sections: spelt(context, sections) };
  });
}

export function examWithId(context: StudentContext, examId: number): CoveringExam | undefined {
  return coveringExams(context).find(({ id }) => id === examId);
}

/** An imported exam may spell a section otherwise than the topics do. */
function spelt(context: StudentContext, sections: readonly Section[]): Section[] {
  if (sections.length === 0) return [];
  const place = createPlacer(context);
  return sections.map((given) => {
    const { subject, section } = place({ ...given, name: "" });
    return { subject, section };
  });
}

export function topicsIn(context: StudentContext, exam: Exam): Topic[] {
  return readTopics(context).filter((topic) => covers(exam, topic));
}

/** Those that no exam still to come needs. */
export function topicsFreedBy(context: StudentContext, exam: Exam): Topic[] {
  const ahead = coveringExams(context).filter(({ day, lastDay }) => (lastDay ?? day) >= context.today);
  return topicsIn(context, exam).filter((topic) => !ahead.some((other) => covers(other, topic)));
}

/** Those whose names hold `text`. One that alone has that very name is the only match. */
export function examsNamed(context: StudentContext, text: string): { matches: ExamRow[]; exact?: ExamRow } {
  const key = typedKey(text);
  const matches = allExams(context).filter(({ name }) => nameKey(name).includes(key));
  const [exact, twin] = matches.filter(({ name }) => nameKey(name) === key);
  return { matches, exact: twin ? undefined : exact };
}
