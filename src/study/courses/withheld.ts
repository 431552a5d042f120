import type { Question } from "../../parsing/questions.js";
import { pickWording } from "../../parsing/questions.js";
import type { Course } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import type { Topic } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { addQuestions, readQuestions, reviseQuestions } from "../questions/bank.js";
import { lastDayAnnounced, questionsOf, untakenTests } from "./class-tests.js";
import { isTeacher } from "./reach.js";
import { courseContent } from "./versions.js";

/**
 * Takes the questions of each quiz that the student has yet to take out of their own topics, so that no command can show
 * an answer. Those of any other quiz are put back.
 */
export function withholdQuizQuestions(change: Change, course: Course, follower: Follower): void {
  const { context } = change;
  const open = isTeacher(context, course.id) ? [] : untakenTests(context, course).filter(({ kind }) => kind === "quiz");
  if (open.length + follower.withheld.length === 0 && follower.releaseDay === null) return;
  const content = courseContent(context, course);
  const ownTopic = (topicId: number): Topic | undefined => topicById(context, follower.topicIds[topicId] ?? 0);
  const wanted = open.flatMap((quiz) =>
    questionsOf(quiz, content).map((question) => ({
      topicId: quiz.topics[0]?.id ?? 0,
      key: question.key ?? "",
      question,
    })),
  );
  const withheld = follower.withheld.filter(({ topicId, key, lastAsking }) => {
    if (wanted.some((other) => other.topicId === topicId && other.key === key)) return true;
    const question = content.topics.find(({ id }) => id === topicId)?.questions?.find((each) => each.key === key);
    const own = ownTopic(topicId);
    if (own && question) addQuestions(change, own, [{ ...pickWording(question), lastAsking }], "fills in");
    return false;
  });
  for (const { topicId, key, question } of wanted) {
    const own = ownTopic(topicId);
    const isCopy = ({ prompt, answer }: Question): boolean => prompt === question.prompt && answer === question.answer;
    const copy = own?.kind === "topic" ? readQuestions(context, own).find(isCopy) : undefined;
    if (!own || !copy) continue;
    reviseQuestions(change, own, { removed: [copy] });
    withheld.push({ topicId, key, lastAsking: copy.lastAsking });
  }
  const releaseDay = open.length > 0 ? Math.min(...open.map(lastDayAnnounced)) + 1 : null;
  followerRows.update(dbOf(context), { id: follower.id }, { withheld, releaseDay });
}

/** How many of this topic's questions the student will get back after a quiz. */
export function countWithheld(context: StudentContext, ownTopicId: number): number {
  return followerRows
    .all(dbOf(context), { studentId: context.student.id, isActive: true })
    .flatMap(({ withheld, topicIds }) => withheld.filter(({ topicId }) => topicIds[topicId] === ownTopicId)).length;
}
