import { isAvailable } from "../../planning/topic.js";
import type { StoredQuestion } from "../../store/questions.js";
import { findLatestAskedAt, findMissedQuestions, findQuestion, saveAsking } from "../../store/questions.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Part } from "../syllabus/parts.js";
import { topicsInPart } from "../syllabus/parts.js";
import { hasQuiz } from "./bank.js";

/** More would keep the student from the day's own work. The rest come in the next round. */
const MOST_IN_A_ROUND = 5;

/**
 * Questions that were missed on an earlier day and are still to be got right. Those of the `listed` topics are left out,
 * as their own quizzes ask them first.
 */
export function readMissedQuestions(context: StudentContext, part: Part, listed: readonly Topic[]): StoredQuestion[] {
  const ids = topicsInPart(context, part)
    .filter((topic) => hasQuiz(topic) && isAvailable(topic, context.today) && !listed.includes(topic))
    .map(({ id }) => id);
  return ids.length > 0 ? findMissedQuestions(dbOf(context), ids, context.today, MOST_IN_A_ROUND) : [];
}

/** A right answer on the day of a miss only repeats what was just shown, so the question still comes back. */
export function recordAsking(context: StudentContext, questionId: number, isRight: boolean): void {
  const { today, now, student } = context;
  const db = dbOf(context);
  const question = findQuestion(db, student.id, questionId);
  if (!question) return;
  saveAsking(db, questionId, {
    // The clock may stand still or go back, and the order must not.
    askedAt: Math.max(now, findLatestAskedAt(db, question.topicId) + 1),
    wasWrong: !isRight,
    missedDay: !isRight || question.lastAsking?.missedDay === today ? today : null,
  });
}
