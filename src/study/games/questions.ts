import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { arrangeChoices } from "../../parsing/choices.js";
import { nameKey } from "../../parsing/names.js";
import { pickWording } from "../../parsing/questions.js";
import type { CourseQuestion } from "../../planning/course.js";
import type { GameQuestion } from "../../planning/games.js";
import { countScore, findRightChoice, pickGameQuestions } from "../../planning/games.js";
import type { Day } from "../../scheduling/day.js";
import { studyDayAt } from "../../scheduling/study-day.js";
import { classTestRows, findResults } from "../../store/class-tests.js";
import type { Course } from "../../store/courses.js";
import type { Game } from "../../store/games.js";
import { gameRows } from "../../store/games.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { openTests } from "../courses/class-tests.js";
import { findCourseTopic } from "../courses/edits.js";
import { readMarkbook } from "../courses/markbook.js";
import { courseContent } from "../courses/versions.js";
import { shuffled } from "../questions/shuffle.js";

export interface Wanted {
  /** With none, it takes whatever has been taught. */
  topicIds: number[];
  questionCount: number;
}

const keyOf = (topicId: number | undefined, { key }: CourseQuestion): string => `${topicId} ${key}`;

/** Finds a topic, or every topic of a section. No text stands for none in particular. */
export function findGameTopics(context: StudentContext, course: Course, text: string): number[] {
  const content = courseContent(context, course);
  const isMeant = (name: string): boolean => nameKey(name) === nameKey(text);
  const isTopic = content.topics.some(({ name }) => isMeant(name));
  if (!text || (!isTopic && isMeant(course.name))) return [];
  const inSection = isTopic
    ? []
    : content.topics.filter(({ subject, section }) => isMeant(section) || isMeant(subject));
  return (inSection.length > 0 ? inSection : [findCourseTopic(content, text)]).map(({ id }) => id);
}

/** Reads when each question was last put to the class, and how that went. Nobody's own practice comes into it. */
function readAskings(context: StudentContext, course: Course): Map<string, { day: Day; missedShare?: number }> {
  const db = dbOf(context);
  const inQuizzes = classTestRows
    .all(db, { courseId: course.id, kind: "quiz" })
    .flatMap(({ id, day, topics, questions }) => {
      const results = [...(findResults(db, { testId: id }).get(id)?.values() ?? [])];
      return questions.map((question, index) => ({
        key: keyOf(topics[0]?.id, question),
        day,
        ...countScore(results.map(({ answers }) => answers?.[index] ?? null)),
      }));
    });
  const inGames = gameRows.all(db, { courseId: course.id }).flatMap(({ questions, startedAt }) =>
    questions.map((question) => ({
      key: keyOf(question.topicId, question),
      day: studyDayAt(startedAt, context),
      rightCount: question.counts?.[findRightChoice(question)] ?? 0,
      answeredCount: question.counts?.reduce((sum, count) => sum + count) ?? 0,
    })),
  );
  const askings = new Map<string, { day: Day; missedShare?: number }>();
  for (const { key, day, rightCount, answeredCount } of [...inQuizzes, ...inGames].sort((a, b) => a.day - b.day))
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
  const percents = new Map(readMarkbook(context, course).topics.map(({ id, percent }) => [id, percent]));
  const withChoices = topics.flatMap(({ id: topicId, questions = [] }) =>
    questions.flatMap((question) => {
      const [key, percent] = [keyOf(topicId, question), percents.get(topicId)];
      const { day, missedShare = percent === undefined ? undefined : 1 - percent / 100 } = askings.get(key) ?? {};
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
