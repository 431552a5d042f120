import type { TopicPath } from "../../parsing/names.js";
import type { Pause } from "../../planning/calendar.js";
import type { Paper } from "../../planning/level.js";
import type { HistoryEntry } from "../../scheduling/replay.js";
import type { Instant } from "../../scheduling/study-day.js";
import { batchRows } from "../../store/batches.js";
import { historyOf } from "../../store/history.js";
import { findQuestions } from "../../store/questions.js";
import { pausesOf } from "../../store/students.js";
import type { Topic, TopicDetails } from "../../store/topics.js";
import type { Student, StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { allExams, allPapers } from "../core/records.js";
import { detailsOf } from "../core/writes.js";
import type { ExamDetails } from "../exams/exams.js";
import type { IncomingQuestion } from "../questions/bank.js";
import type { Settings } from "../settings/settings.js";

export type IncomingEntry = HistoryEntry & {
  recordedAt?: Instant;
  /** The file gave no date, so the day is only that of the import. */
  isUndated?: boolean;
};

export interface IncomingTopic extends TopicPath, Partial<Omit<TopicDetails, keyof TopicPath | "nameKey">> {
  entries: IncomingEntry[];
  /** A card has one. */
  questions?: IncomingQuestion[];
  /** These are the prompts of its questions that earlier parts of an export held. */
  earlierPrompts?: string[];
}

export type PortableSettings = Settings & Pick<Student, "reminderMinute" | "reminderDays" | "remindersOn">;

/** A student's data on its way in or out, whatever the file. */
export interface Bundle {
  topics: IncomingTopic[];
  /** It is Ebbing's own export, which may hold as much as a student may. */
  isOwn?: boolean;
  /** It follows other parts of one export, whose topics it must not be taken to repeat. */
  isLaterPart?: boolean;
  /** One file calls a topic `market_failure` and its fellow `Market Failure`. */
  hasLooseNames?: boolean;
  /** A card or question that the student has takes the file's wording. */
  correctsWording?: boolean;
  settings?: Partial<PortableSettings>;
  exams?: ExamDetails[];
  papers?: Paper[];
  pauses?: Pause[];
  batchKeys?: string[];
}

export type WholeTopic = TopicDetails & IncomingTopic & { questions: IncomingQuestion[] };

/** All that a bundle can hold beside its topics. */
export type StudentRecords = Required<Pick<Bundle, "exams" | "papers" | "pauses" | "batchKeys">> & {
  settings: PortableSettings;
};

export function readWholeTopic(context: StudentContext, topic: Topic): WholeTopic {
  const { id, ...details } = detailsOf(topic);
  return {
    ...details,
    entries: historyOf(dbOf(context), id),
    questions: topic.questionCount > 0 ? findQuestions(dbOf(context), id) : [],
  };
}

export function readStudentRecords(context: StudentContext): StudentRecords {
  const db = dbOf(context);
  const { student } = context;
  const { zone, dayStartHour, ruleSet, passMark, startingEase, target, dailyLimit, restDays } = student;
  const { subjectPassMarks, gradeChoices, bareScale, weekendLimit, reminderMinute, reminderDays, remindersOn } =
    student;

  return {
    settings: {
      zone,
      language: student.language,
      dayStartHour,
      ruleSet,
      passMark,
      subjectPassMarks,
      gradeChoices,
      targetGrades: student.targetGrades,
      bareScale,
      startingEase,
      target,
      dailyLimit,
      weekendLimit,
      cardLimit: student.cardLimit,
      newCardLimit: student.newCardLimit,
      restDays,
      reminderMinute,
      reminderDays,
      remindersOn,
    },
    exams: allExams(context).map(({ id: _, studentId: __, wasAskedAbout: ___, ...exam }) => exam),
    papers: allPapers(context).map(({ id: _, ...paper }) => paper),
    pauses: pausesOf(db, student.id, 0),
    batchKeys: batchRows.all(db, { studentId: student.id }).map(({ key }) => key),
  };
}
