import { covers } from "../../planning/exam.js";
import type { Day } from "../../scheduling/day.js";
import type { StudentContext } from "../core/context.js";
import { readCards, readTopics } from "../core/records.js";
import type { Part } from "../syllabus/parts.js";
import { sectionsAmong, subjectsAmong } from "../syllabus/parts.js";
import type { CoveringExam } from "./exams.js";
import { coveringExams, examWithId, topicsIn } from "./exams.js";
import { isChosen, subjectsHintedBy } from "./scope.js";

export interface ExamSummary extends CoveringExam {
  today: Day;
  topicCount: number;
  /** They are counted only for an exam that covers no topics. */
  cardCount: number;
}

/** An exam with the subjects and sections that it could cover. */
export interface ExamChoices extends ExamSummary {
  /** Those that the exam's name hints at come first. */
  parts: (Part & { isChosen: boolean })[];
}

function summaryOf(context: StudentContext, exam: CoveringExam): ExamSummary {
  const topicCount = topicsIn(context, exam).length;
  const cardCount = topicCount > 0 ? 0 : readCards(context).filter((card) => covers(exam, card)).length;
  return { ...exam, today: context.today, topicCount, cardCount };
}

export function examSummaries(context: StudentContext): ExamSummary[] {
  return coveringExams(context).map((exam) => summaryOf(context, exam));
}

/** Undefined once the exam has gone. */
export function examChoices(context: StudentContext, examId: number): ExamChoices | undefined {
  const exam = examWithId(context, examId);
  if (!exam) return undefined;
  const topics = readTopics(context);
  const hinted = subjectsHintedBy(topics, exam.name).map(({ subject }) => subject);
  const parts = [...subjectsAmong(topics), ...sectionsAmong(topics)]
    .map((part) => ({ ...part, isChosen: isChosen(exam, part) }))
    .sort((a, b) => Number(hinted.includes(b.subject)) - Number(hinted.includes(a.subject)));
  return { ...summaryOf(context, exam), parts };
}
