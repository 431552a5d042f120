import { readComingDay } from "../parsing/dates.js";
import { mayMean, nameKey } from "../parsing/names.js";
import { Refusal } from "../parsing/refusal.js";
import { clip, quote, tidy } from "../parsing/text.js";
import { covers, type Exam, FURTHEST_EXAM_DAYS, limitThatFits, runsOf } from "../planning/exam.js";
import { HIGHEST_DAILY_LIMIT } from "../planning/workload.js";
import type { Day } from "../scheduling/day.js";
import { isPass } from "../scheduling/mark.js";
import { qualityOf } from "../scheduling/rules.js";
import type { ExamRow } from "../store/exams.js";
import { latestMarks } from "../store/history.js";
import { activeTopics, allExams, allTopics, calendarOf, type Topic, type Visit } from "./visit.js";

export type ExamDetails = Pick<ExamRow, "name" | "day" | "subjects"> & Partial<Pick<ExamRow, "syllabusKey">>;

/** An exam with its subjects worked out from the topics that the student has now. */
export type CoveringExam = Exam & Pick<ExamRow, "id" | "name">;

/** Stands among an exam's subjects when everything was asked for, whatever the exam is called. */
export const EVERY_SUBJECT: string = "*";

const MARKS_FOR_PASS_RATE = 200;
/** Until a student has marks of their own, as if they had passed four of five. */
const [ASSUMED_PASSES, ASSUMED_MARKS] = [4, 5];
const LOWEST_PASS_RATE = 0.25;
/** `3 Dec` typed on the 10th is a slip, and not an exam 51 weeks away. */
const DAYS_AHEAD_WITHOUT_YEAR = 305;

export function readExamDay(visit: Visit, text: string, example: string): Day {
  const day = readComingDay(text, visit, example);
  const daysAhead = day - visit.today;
  if (daysAhead < 0) throw new Refusal(`${quote(text)} has passed.`, example);
  if (daysAhead === 0) throw new Refusal(`${quote(text)} is today, which leaves no day to plan. Good luck!`);
  if (daysAhead > FURTHEST_EXAM_DAYS)
    throw new Refusal(`${quote(text)} is over two years away. Check the year.`, example);
  if (daysAhead > DAYS_AHEAD_WITHOUT_YEAR && !/\d{4}|[-/.]\d+[-/.]|\bin /.test(text)) {
    throw new Refusal(`${quote(text)} has just passed. If you mean the next one, add its year.`, example);
  }
  return day;
}

function subjectsOf(visit: Visit): string[] {
  return [...new Set(allTopics(visit).map(({ subject }) => subject))].filter(Boolean);
}

/** The subjects given, or else the one that the exam is named after. */
export function readExamSubjects(visit: Visit, name: string, text: string): string[] {
  const own = subjectsOf(visit);
  const named = (wanted: string): string | undefined =>
    own.find((subject) => nameKey(subject) === nameKey(tidy(wanted)));
  if (/^\s*(all|everything)\s*$/i.test(text)) return [EVERY_SUBJECT];
  if (!text.trim()) {
    const whole = named(name);
    if (whole) return [whole];
    const within = own.filter((subject) => ` ${name.toLowerCase()} `.includes(` ${subject.toLowerCase()} `));
    const key = nameKey(name);
    // The reply shows what is covered, so `Bio` and `Chemsitry` can be taken as meant.
    const near = own.filter(
      (subject) => (key.length >= 3 && nameKey(subject).startsWith(key)) || mayMean(key, nameKey(subject)),
    );
    return within.length > 0 ? within : near.length === 1 ? near : [];
  }
  const parts = named(text)
    ? [text]
    : text.split(/[,;]/).flatMap((part) => (named(part) ? part : part.split(/ and | & /)));
  return parts
    .filter((part) => part.trim())
    .map((part) => {
      const subject = named(part);
      if (subject) return subject;
      throw new Refusal(
        `You have no subject ${quote(part)}. ${own.length > 0 ? `Yours are ${clip(own.join(", "), 300)}.` : "Give your topics one first:"}`,
        own.length > 0 ? undefined : "/topics move acids -> Chemistry",
      );
    });
}

export function coveringExams(visit: Visit): CoveringExam[] {
  const exams = allExams(visit);
  const own = exams.length > 0 ? subjectsOf(visit) : [];
  return exams.map(({ id, name, day, subjects }) => {
    if (subjects.includes(EVERY_SUBJECT)) return { id, name, day, subjects: null };
    // An exam may be added before its syllabus is.
    const keys = (subjects.length > 0 ? subjects : [name]).map(nameKey);
    const matching = own.filter((subject) => keys.includes(nameKey(subject)));
    return { id, name, day, subjects: subjects.length + matching.length > 0 ? matching : null };
  });
}

export function topicsIn(visit: Visit, exam: Exam): Topic[] {
  return activeTopics(visit).filter((topic) => covers(exam, topic));
}

/** Those that no exam still to come needs. */
export function topicsFreedBy(visit: Visit, exam: Exam): Topic[] {
  const ahead = coveringExams(visit).filter(({ day }) => day >= visit.today);
  return topicsIn(visit, exam).filter((topic) => !ahead.some((other) => covers(other, topic)));
}

/** The limit that fits everything in, at the rate at which this student really passes. */
export function limitForExams(visit: Visit): number {
  const { db, student, today } = visit;
  const { runs } = runsOf(activeTopics(visit), coveringExams(visit), today, student.dailyLimit, calendarOf(visit));
  if (runs.length === 0) return 1;
  const marks = latestMarks(db, student.id, MARKS_FOR_PASS_RATE);
  const passes = marks.filter((mark) => isPass(qualityOf(mark, student))).length;
  const passRate = Math.max((passes + ASSUMED_PASSES) / (marks.length + ASSUMED_MARKS), LOWEST_PASS_RATE);
  return Math.min(limitThatFits(runs, student.target, passRate), HIGHEST_DAILY_LIMIT);
}
