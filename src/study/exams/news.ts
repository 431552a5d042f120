import type { ExamRow } from "../../store/exams.js";
import { examRows } from "../../store/exams.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { allExams } from "../core/records.js";
import { transact } from "../core/transact.js";
import { examWithId, topicsFreedBy } from "./exams.js";

/** What a day's list says of the student's exams. */
export interface ExamNews {
  /** One that is under way, or else the soonest. */
  next?: Pick<ExamRow, "name" | "day" | "lastDay">;
  /** One that ended in the last week, which the student has not been asked about. */
  justOver?: Pick<ExamRow, "id" | "name">;
  /** One that is over, with topics that no other exam needs. */
  finished?: FinishedExam;
}

export interface FinishedExam extends Pick<ExamRow, "id" | "name"> {
  topicCount: number;
}

const DAYS_TO_ASK = 7;

export function examNewsOf(context: StudentContext): ExamNews {
  const { today } = context;
  const isOver = ({ day, lastDay }: ExamRow): boolean => (lastDay ?? day) < today;
  const ahead = allExams(context).filter((exam) => !isOver(exam));
  const over = allExams(context).filter(isOver);
  return {
    // Tomorrow's needs its good luck, whatever is on today.
    next: ahead.find(({ day }) => day === today + 1) ?? ahead[0],
    justOver: over.findLast(
      ({ day, lastDay, wasAskedAbout }) => !wasAskedAbout && today - (lastDay ?? day) <= DAYS_TO_ASK,
    ),
    finished: over.map(({ id }) => findFinishedExam(context, id)).find((exam) => exam?.topicCount),
  };
}

export function findFinishedExam(context: StudentContext, id: number): FinishedExam | undefined {
  const exam = examWithId(context, id);
  return exam && { id, name: exam.name, topicCount: topicsFreedBy(context, exam).length };
}

export function noteAskedAbout(context: StudentContext, id: number): void {
  transact(context, () =>
    examRows.update(dbOf(context), { id, studentId: context.student.id }, { wasAskedAbout: true }),
  );
}
