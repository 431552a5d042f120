import type { StudyDay } from "../../planning/points.js";
import type { Day } from "../../scheduling/day.js";
import type { ExamRow } from "../../store/exams.js";
import type { StoredEntry } from "../../store/history.js";
import type { StoredPaper } from "../../store/papers.js";
import type { StoredQuestion } from "../../store/questions.js";
import type { TopicDetails } from "../../store/topics.js";
import type { CourseStep, FollowingStep } from "../courses/undo.js";
import type { Student } from "../student/context.js";

/** What it takes to go back. Rows that were edited or deleted are kept whole, earliest version first. */
export interface Reversal {
  addedTopicIds: number[];
  addedEntryIds: number[];
  addedBatchIds: number[];
  addedDays: Day[];
  formerDays: StudyDay[];
  formerTopics: (TopicDetails & { id: number })[];
  formerEntries: StoredEntry[];
  addedQuestionIds: number[];
  formerQuestions: StoredQuestion[];
  addedExamIds: number[];
  formerExams: ExamRow[];
  addedPaperIds: number[];
  formerPapers: StoredPaper[];
  addedPauseIds: number[];
  changedSettings: { from: Partial<Student>; to: Partial<Student> }[];
  courseSteps: CourseStep[];
  followings: FollowingStep[];
  touchedTopicIds: number[];
}

export function emptyReversal(): Reversal {
  return {
    addedTopicIds: [],
    addedEntryIds: [],
    addedBatchIds: [],
    addedDays: [],
    formerDays: [],
    formerTopics: [],
    formerEntries: [],
    addedQuestionIds: [],
    formerQuestions: [],
    addedExamIds: [],
    formerExams: [],
    addedPaperIds: [],
    formerPapers: [],
    addedPauseIds: [],
    changedSettings: [],
    courseSteps: [],
    followings: [],
    touchedTopicIds: [],
  };
}
