import type { Calendar } from "../../planning/calendar.js";
import type { StudyDay } from "../../planning/points.js";
import type { Db } from "../../store/connection.js";
import { type ExamRow, examsOf } from "../../store/exams.js";
import type { StoredPaper } from "../../store/papers.js";
import { papersOf } from "../../store/papers.js";
import { accountsOf, pausesOf } from "../../store/students.js";
import { latestStudyDay } from "../../store/study-days.js";
import { topicsOf } from "../../store/topics.js";
import type { CachedTable } from "../../store/versions.js";
import { type CachedRead, cachedRead } from "./cached-read.js";
import type { Account, StudentContext, Topic } from "./context.js";
import { dbOf } from "./database.js";

type Records<T> = CachedRead<StudentContext, T>;

function records<T>(table: CachedTable, read: (db: Db, studentId: number, context: StudentContext) => T): Records<T> {
  const studentIdOf = ({ student }: StudentContext): number => student.id;
  return cachedRead([table], (context) => read(dbOf(context), studentIdOf(context), context), studentIdOf);
}

/** Archived ones too, in syllabus order. */
export const topicsById: Records<Map<number, Topic>> = records("topics", (db, studentId) => {
  const topics = new Map<number, Topic>();
  for (const topic of topicsOf(db, studentId)) topics.set(topic.id, topic);
  return topics;
});

export function allTopics(context: StudentContext): Topic[] {
  return [...topicsById(context).values()];
}

export function activeTopics(context: StudentContext): Topic[] {
  return allTopics(context).filter(({ isArchived }) => !isArchived);
}

// Yesterday's too, as a change of zone can move today back.
const recentPauses = records("pauses", (db, studentId, { today }) => pausesOf(db, studentId, today - 1));

export function calendarOf(context: StudentContext): Calendar {
  const { student, today } = context;
  return { restDays: student.restDays, pauses: recentPauses(context).filter(({ lastDay }) => lastDay >= today) };
}

/** The latest study day that earned points. */
export const latestStudyDayOf: Records<StudyDay | null> = records("studyDays", latestStudyDay);

/** Soonest first. One that is over stays until the student has said what becomes of its topics. */
export const allExams: Records<ExamRow[]> = records("exams", examsOf);

/** Oldest first. */
export const allPapers: Records<StoredPaper[]> = records("papers", papersOf);

export const allAccounts: Records<Account[]> = records("accounts", accountsOf);
