import { groupBy } from "../../core/lists.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { arrangeChoices } from "../../parsing/choices.js";
import { holdsName, nameKey } from "../../parsing/names.js";
import { pickWording } from "../../parsing/questions.js";
import type { CourseQuestion, CourseTopic } from "../../planning/course.js";
import type { GameQuestion } from "../../planning/games.js";
import { countScore, FEWEST_ANSWERS_FOR_MARK, findRightChoice, pickGameQuestions } from "../../planning/games.js";
import type { Day } from "../../scheduling/day.js";
import { decodeMark } from "../../scheduling/mark.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import { classTestRows, findResults } from "../../store/class-tests.js";
import type { Course } from "../../store/courses.js";
import type { Game } from "../../store/games.js";
import { gameRows } from "../../store/games.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { openTests } from "../courses/class-tests.js";
import { findCourseTopic } from "../courses/edits.js";
import { percentIn } from "../courses/markbook.js";
import { courseContent } from "../courses/versions.js";
import { shuffled } from "../questions/shuffle.js";

export interface Wanted {
  /** With none, it takes whatever has been taught. */
  topicIds: number[];
  questionCount: number;
}

const keyOf = (topicId: number | undefined, { key }: CourseQuestion): string => `${topicId} ${key}`;

/** Finds a topic, a section's topics, or those whose names hold the text. No text stands for none in particular. */
export function findGameTopics(context: StudentContext, course: Course, text: string): number[] {
  const content = courseContent(context, course);
  const isMeant = (name: string): boolean => nameKey(name) === nameKey(text);
  const idsWhere = (fits: (topic: CourseTopic) => boolean): number[] => content.topics.filter(fits).map(({ id }) => id);
  const named = idsWhere(({ name }) => isMeant(name));
  if (!text || (named.length === 0 && isMeant(course.name))) return [];
  const found = [
    named,
    idsWhere(({ subject, section }) => isMeant(section) || isMeant(subject)),
    idsWhere(({ name }) => holdsName(name, text)),
  ].find(({ length }) => length > 0);
  const topic = found ?? attempt(() => [findCourseTopic(content, text).id]);
  if (topic instanceof Refusal) throw new Refusal(topic.reason, message("game.example"));
  return topic;
}

/** Reading more of a large class's results would hold up other students, and older ones say less. */
const LATEST_TESTS = 12;

interface Asking {
  day: Day;
  missedShare?: number;
}

/**
 * Reads when each question was last put to the class and how that went, and the same for each topic, under its id.
 * Nobody's own practice comes into it.
 */
function readAskings(context: StudentContext, { id: courseId }: Course): Map<string | number, Asking> {
  const db = dbOf(context);
  const tests = classTestRows.all(db, { courseId }).filter(({ kind }) => kind !== "live");
  const inTests = tests.flatMap(({ id, day, topics, questions }, place) => {
    const results =
      place < tests.length - LATEST_TESTS ? [] : [...(findResults(db, { testId: id }).get(id)?.values() ?? [])];
    const rightCount = results.reduce((sum, { mark }) => sum + percentIn(decodeMark(mark)) / 100, 0);
    return [
      ...topics.map(({ id: key }) => ({ key, day, rightCount, answeredCount: results.length })),
      ...questions.map((question, index) => ({
        key: keyOf(topics[0]?.id, question),
        day,
        ...countScore(results.map(({ answers }) => answers?.[index] ?? null)),
      })),
    ];
  });
  const inGames = gameRows.all(db, { courseId }).flatMap(({ questions, startedAt }) => {
    const score = (some: GameQuestion[]) => ({
      day: studyDayAt(startedAt, context),
      rightCount: some.reduce((sum, question) => sum + (question.counts?.[findRightChoice(question)] ?? 0), 0),
      answeredCount: some.flatMap(({ counts = [] }) => counts).reduce((sum, count) => sum + count, 0),
    });
    const byTopic = [...groupBy(questions, ({ topicId }) => topicId)];
    return [
      ...byTopic.flatMap(([key, own]) => (own.length >= FEWEST_ANSWERS_FOR_MARK ? { key, ...score(own) } : [])),
      ...questions.map((question) => ({ key: keyOf(question.topicId, question), ...score([question]) })),
    ];
  });
  const askings = new Map<string | number, Asking>();
  for (const { key, day, rightCount, answeredCount } of [...inTests, ...inGames].sort((a, b) => a.day - b.day))
    askings.set(key, {
      day,
      missedShare: answeredCount > 0 ? 1 - rightCount / answeredCount : askings.get(key)?.missedShare,
    });
  return askings;
}

/** A question of the day is not asked again this soon, however badly it went, while there is any other. */
const DAYS_BETWEEN_DAILIES = 7;

/** Only questions with choices can be answered by button. Those of an open quiz are left out, as a game shows its answers. */
export function drawGameQuestions(
  context: StudentContext,
  course: Course,
  kind: Game["kind"],
  { topicIds, questionCount }: Wanted,
): GameQuestion[] {
  const { today } = context;
  const topics = courseContent(context, course).topics.filter(
    ({ id, kind, taughtDay }) =>
      kind !== "card" && (topicIds.length > 0 ? topicIds.includes(id) : (taughtDay ?? today) <= today),
  );
  const secret = new Set(
    openTests(context, course).flatMap(({ topics, questions }) => questions.map((one) => keyOf(topics[0]?.id, one))),
  );
  const askings = readAskings(context, course);
  const withChoices = topics.flatMap(({ id: topicId, questions = [] }) =>
    questions.flatMap((question) => {
      const key = keyOf(topicId, question);
      const { day, missedShare = askings.get(topicId)?.missedShare } = askings.get(key) ?? {};
      const daysSinceAsked = day === undefined ? undefined : Math.max(today - day, 0);
      return question.wrongChoices.length > 0 ? { key, topicId, question, missedShare, daysSinceAsked } : [];
    }),
  );
  const candidates = shuffled(withChoices.filter(({ key }) => !secret.has(key)));
  if (candidates.length === 0)
    throw new Refusal(
      withChoices.length > 0
        ? message("game.allInQuiz")
        : message("game.noQuestions", { isNamed: String(topicIds.length > 0) }),
    );
  const restDays = kind === "daily" ? Math.min(DAYS_BETWEEN_DAILIES, candidates.length) : 0;
  const rested = candidates.filter(({ daysSinceAsked = restDays }) => daysSinceAsked >= restDays);
  return pickGameQuestions(rested.length > 0 ? rested : candidates, questionCount).map(({ topicId, question }) => ({
    ...pickWording(question),
    key: question.key,
    topicId,
    choices: arrangeChoices(question, shuffled),
  }));
}
