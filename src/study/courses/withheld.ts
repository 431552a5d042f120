import { attempt } from "../../core/refusal.js";
import type { Question } from "../../parsing/questions.js";
import { pickWording } from "../../parsing/questions.js";
import type { CourseContent, CourseQuestion } from "../../planning/course.js";
import { classTestRows } from "../../store/class-tests.js";
import type { Course } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { accountsOf } from "../../store/students.js";
import type { Topic } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { actingOn } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { transact } from "../core/transact.js";
import { addQuestions, readQuestions, reviseQuestions } from "../questions/bank.js";
import { lastDayAnnounced, questionsOf, untakenTests } from "./class-tests.js";
import { isTeacher } from "./reach.js";
import { courseContent } from "./versions.js";

type Held = Follower["withheld"][number];

export const isSameQuestion = (one: Held, other: Held): boolean =>
  one.topicId === other.topicId && one.key === other.key;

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
  const withheld = follower.withheld.filter((held) => wanted.some((other) => isSameQuestion(held, other)));
  const released = follower.withheld.filter((held) => !withheld.includes(held));
  // Someone who has left gets none of the course's later changes.
  putBack(change, follower.isActive ? content : courseContent(context, follower), follower, released);
  for (const { topicId, key, question } of follower.isActive ? wanted : []) {
    const own = ownTopic(topicId);
    const isCopy = ({ prompt, answer }: Question): boolean => prompt === question.prompt && answer === question.answer;
    const copy = own?.kind === "topic" ? readQuestions(context, own).find(isCopy) : undefined;
    if (!own || !copy) continue;
    reviseQuestions(change, own, { removed: [copy] });
    if (!withheld.some((held) => isSameQuestion(held, { topicId, key })))
      withheld.push({ topicId, key, lastAsking: copy.lastAsking });
  }
  const isWaiting = follower.isActive ? open.length > 0 : withheld.length > 0;
  const releaseDay = isWaiting ? Math.min(...open.map(lastDayAnnounced)) + 1 : null;
  followerRows.update(dbOf(context), { id: follower.id }, { withheld, releaseDay });
}

function putBack(change: Change, content: CourseContent, { courseId, topicIds }: Follower, released: Held[]): void {
  const { context } = change;
  // A student may keep a topic that the course has dropped, and then only the quiz still has the question.
  const askedOn = (topicId: number): CourseQuestion[] =>
    classTestRows
      .all(dbOf(context), { courseId, kind: "quiz" })
      .flatMap(({ topics, questions }) => (topics[0]?.id === topicId ? questions : []));
  for (const { topicId, key, lastAsking } of released) {
    const listed = content.topics.find(({ id }) => id === topicId);
    const question = (listed ? listed.questions : askedOn(topicId))?.findLast((each) => each.key === key);
    const own = topicById(context, topicIds[topicId] ?? 0);
    if (own && question) addQuestions(change, own, [{ ...pickWording(question), lastAsking }], "fills in");
  }
}

/** A course that is being deleted has no later chance to give its followers their questions back. */
export function releaseAllQuestions(context: StudentContext, courseId: number): void {
  const db = dbOf(context);
  for (const follower of followerRows.all(db, { courseId })) {
    const [account] = follower.withheld.length > 0 ? accountsOf(db, follower.studentId) : [];
    if (!account || follower.studentId === context.student.id) continue;
    const theirs = actingOn(context, account);
    if (theirs.student.unsettledChangeId !== null) continue;
    // A student who is at their limit of questions must not stop the deletion.
    attempt(() =>
      transact(theirs, (change) => putBack(change, courseContent(theirs, follower), follower, follower.withheld)),
    );
  }
}

/** An undo may bring back a question that an open quiz asks, so the student's next command looks again. */
export function recheckWithheld(context: StudentContext): void {
  const db = dbOf(context);
  for (const { id, releaseDay } of followerRows.all(db, { studentId: context.student.id, isActive: true }))
    if (releaseDay !== null) followerRows.update(db, { id }, { revision: -1 });
}

/** How many of this topic's questions the student will get back after a quiz. */
export function countWithheld(context: StudentContext, ownTopicId: number): number {
  return followerRows
    .all(dbOf(context), { studentId: context.student.id, isActive: true })
    .flatMap(({ withheld, topicIds }) => withheld.filter(({ topicId }) => topicIds[topicId] === ownTopicId)).length;
}
