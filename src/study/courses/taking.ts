import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { readTypedMark, scoreMark } from "../../parsing/marks.js";
import type { Mark } from "../../scheduling/mark.js";
import { encodeMark } from "../../scheduling/mark.js";
import type { MarkEntry } from "../../scheduling/replay.js";
import type { ClassTestRow, ResultRow } from "../../store/class-tests.js";
import { findResults, resultRows } from "../../store/class-tests.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import type { StoredEntry } from "../../store/history.js";
import { findEntry, historyOf } from "../../store/history.js";
import type { Topic } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { record } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { transact, transactWithUndo } from "../core/transact.js";
import { editEntry } from "../core/writes.js";
import type { Receipt } from "../marks/receipt.js";
import { recordLog } from "../marks/record.js";
import { readLoneMark } from "../marks/scales.js";
import type { Answered } from "../round/answer.js";
import { answerStep } from "../round/answer.js";
import { beginGivenRound } from "../round/begin.js";
import type { Round, StepAt } from "../round/round.js";
import { isAnswered } from "../round/round.js";
import type { ClassTest } from "./class-tests.js";
import { classTestWithId, questionsOf } from "./class-tests.js";
import { listedTopic, ownTopicFor } from "./own-copy.js";
import { findFollowing } from "./reach.js";
import { saveTopicIds } from "./shared-practice.js";
import { courseContent } from "./versions.js";
import { withholdQuizQuestions } from "./withheld.js";

// What a student does with a test or a quiz that their teacher has set. Its result is stored apart from their history.

/** A mark is typed in private, where nobody can show that they are in the group, so its button carries a code. */
export function testInReach(context: StudentContext, id: number, code?: string): ClassTest {
  const test = classTestWithId(dbOf(context), id);
  const follower = test && findFollowing(context, test.courseId);
  const hasLeft = follower && !follower.isActive && follower.versionId !== 0;
  if (
    !test ||
    test.code !== (code ?? test.code) ||
    test.unnamed ||
    (test.dueDay ?? Infinity) < context.today ||
    hasLeft
  )
    throw new Refusal(message("course.test.closed"));
  return test;
}

/** Someone in the group who does not follow the course gets just the test's topics, and is not named. */
function enter(change: Change, test: ClassTest): { follower: Follower; topics: Topic[]; result?: ResultRow } {
  const { context } = change;
  const db = dbOf(context);
  const follower =
    findFollowing(context, test.courseId) ??
    followerRows.insert(db, { courseId: test.courseId, studentId: context.student.id, name: "" });
  const content = courseContent(context, test.course);
  const topics = test.topics.map((topic) =>
    ownTopicFor(change, { ...listedTopic(content, topic), questions: [] }, follower.topicIds),
  );
  if (follower.isActive) saveTopicIds(context, follower);
  return { follower, topics, result: resultRows.find(db, { testId: test.id, followerId: follower.id, revision: 0 }) };
}

/** A quiz that was stopped goes on from where it was. Undefined for one that the student has finished. */
export function startClassQuiz(context: StudentContext, test: ClassTest): Round | undefined {
  return transact(context, (change) => {
    const {
      topics: [topic],
      result,
    } = enter(change, test);
    if (!topic || result?.mark) return undefined;
    const questions = questionsOf(test, courseContent(context, test.course));
    return beginGivenRound(
      context,
      { kind: "class", testId: test.id, topicId: topic.id },
      questions,
      result?.answers ?? [],
    );
  });
}

/** Answers a step of any round. In a class quiz only the first answer counts, however often the quiz was opened. */
export function answerAndReport(context: StudentContext, at: StepAt, answer: boolean | Mark): Answered | undefined {
  return transact(context, (change) => {
    const answered = answerStep(context, at, answer);
    const testId = answered?.round.testId;
    if (!answered || !testId) return answered;
    const test = testInReach(context, testId);
    const { follower, result } = enter(change, test);
    if ((result?.answers?.length ?? 0) !== at.index) throw new Refusal(message("quiz.closed"));
    const { round, receipt } = answered;
    const answers = round.steps.filter(isAnswered).map(({ outcome }) => outcome === "right");
    const mark = receipt ? `${answers.filter(Boolean).length}/${answers.length}` : null;
    const entryId = receipt?.marks[0]?.entryId ?? null;
    resultRows.save(dbOf(context), {
      id: result?.id,
      testId,
      followerId: follower.id,
      revision: 0,
      mark,
      entryId,
      answers,
    });
    if (!receipt) return answered;
    // A question that was missed comes back in the student's own practice.
    for (const held of follower.withheld) {
      const wasRight = answers[test.questions.findIndex(({ key }) => key === held.key)];
      if (wasRight !== undefined)
        held.lastAsking = { askedAt: context.now, wasWrong: !wasRight, missedDay: wasRight ? null : context.today };
    }
    if (follower.isActive) withholdQuizQuestions(change, test.course, follower);
    return answered;
  });
}

/** A second mark from one student corrects their first, and then there is no receipt. */
export function enterTestMark(
  context: StudentContext,
  test: ClassTest,
  text: string,
): { mark: Mark; receipt?: Receipt; changeId?: number } {
  const db = dbOf(context);
  return transact(context, (change) => {
    const { follower, topics, result } = enter(change, test);
    if (findResults(db, { followerId: follower.id }).get(test.id)?.get(follower.id)?.isGiven)
      throw new Refusal(message("course.test.marked"));
    const typed = readTypedMark(text);
    const mark =
      typed.kind === "number"
        ? scoreMark(typed.value, test.outOf ?? 0)
        : readLoneMark(context, text, topics[0]?.id ?? 0);
    if (mark.kind === "quality") throw new Refusal(message("course.test.needsMark", { outOf: test.outOf ?? 0 }));
    const row = { testId: test.id, followerId: follower.id, revision: 0, mark: encodeMark(mark) };
    const id = resultRows.save(db, { ...row, id: result?.id });
    record(change, {
      kind: "course",
      edit: { kind: "result", courseId: test.courseId, id, former: result?.mark ?? null },
    });
    const entries = findOwnEntries(context, test, result);
    if (entries.length > 0) {
      const { changeId } = transactWithUndo(context, () => {
        for (const entry of entries) editEntry(change, entry, { ...entry, mark });
        return { undoLabel: message("undo.label.course", { verb: "test", name: test.name }) };
      });
      return { mark, changeId };
    }
    const receipt = recordLog(context, {
      marks: topics.map((topic) => ({ topic, mark, day: Math.min(test.day, context.today) })),
    });
    resultRows.update(db, { id }, { entryId: receipt.marks[0]?.entryId ?? null });
    return { mark, receipt };
  });
}

/** The marks that a student's own result made, one for each of the test's topics. They were stored one after another. */
export function findOwnEntries(
  context: StudentContext,
  test: ClassTestRow,
  result: ResultRow | undefined,
): (StoredEntry & MarkEntry)[] {
  const find = (index: number) => findEntry(dbOf(context), context.student.id, (result?.entryId ?? 0) + index);
  const entries = result?.entryId ? test.topics.flatMap((_, index) => find(index) ?? []) : [];
  const isOwn = (entry: StoredEntry): entry is StoredEntry & MarkEntry =>
    entry.source === "test" && entry.recordedAt === entries[0]?.recordedAt;
  const found = entries.filter(isOwn);
  if (entries.length === 0 || found.length === test.topics.length) return found;
  // Linking accounts copies a history topic by topic, which parts them.
  const topicIds = findFollowing(context, test.courseId)?.topicIds ?? {};
  const parted = test.topics.flatMap(({ id }) => {
    const topic = topicById(context, topicIds[id] ?? 0);
    if (!topic || found.some(({ topicId }) => topicId === topic.id)) return [];
    const history = historyOf(dbOf(context), topic.id).filter(isOwn);
    return history.find(({ mark }) => encodeMark(mark) === result?.mark) ?? [];
  });
  return [...found, ...parted];
}
