import { LRUCache } from "lru-cache";
import { LIMITS } from "../../core/limits.js";
import { groupBy } from "../../core/lists.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { clip } from "../../core/text.js";
import { scoreMark } from "../../parsing/marks.js";
import type { GameResult, Score } from "../../planning/games.js";
import {
  countScore,
  FEWEST_ANSWERS_FOR_MARK,
  findAskedTopics,
  markPicks,
  summariseGame,
} from "../../planning/games.js";
import { HOUR_MS, MINUTE_MS } from "../../scheduling/day.js";
import { studyDayAt, wallTimeAt } from "../../scheduling/study-day.js";
import { changeRows } from "../../store/changes.js";
import { classTestRows, resultRows } from "../../store/class-tests.js";
import type { Db } from "../../store/connection.js";
import type { Course } from "../../store/courses.js";
import { contentOf, findCourse } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import type { Game } from "../../store/games.js";
import { gameRows, playerRows } from "../../store/games.js";
import type { Group } from "../../store/groups.js";
import { groupWithId } from "../../store/groups.js";
import { enqueue } from "../../store/outbox.js";
import { prepared } from "../../store/prepared.js";
import { inTransaction } from "../../store/transactions.js";
import { randomCode } from "../conversation/codes.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { topicById } from "../core/records.js";
import type { Services } from "../core/services.js";
import { transact, transactWithUndo } from "../core/transact.js";
import { checkMarkCount, markCount } from "../core/writes.js";
import { replacePlayedNews } from "../courses/catch-up.js";
import { ownTopicFor } from "../courses/own-copy.js";
import { isTeacher } from "../courses/reach.js";
import { saveTopicIds } from "../courses/shared-practice.js";
import { courseContent } from "../courses/versions.js";
import { memberNames } from "../groups/membership.js";
import { recordOne } from "../marks/record.js";
import { readQuestions } from "../questions/bank.js";
import { recordAsking } from "../questions/missed.js";
import { remindedAccount } from "../reminders/schedule.js";
import { findPlayingFollower, playerKey } from "./answers.js";

/** The score of someone who does not follow is never stored, and is held here just long enough to be asked for. */
const guestScores = prepared(() => new LRUCache<string, Score>({ max: 50_000, ttl: HOUR_MS }));

/** Someone who asks for their result in this time is not sent it as well. */
const TIME_TO_ASK_MS = 3 * MINUTE_MS;

/** Settles the summary, gives a round its column in the markbook, and returns the students whose answers are to be recorded. */
export function closeGame(services: Services, id: number): number[] {
  const { db } = services;
  return inTransaction(db, () => {
    const game = gameRows.find(db, { id });
    if (!game) return [];
    const players = playerRows.all(db, { gameId: id });
    const studentIds = [...new Set(players.flatMap(({ studentId }) => studentId ?? []))];
    if (game.summary) return studentIds;
    const group = groupWithId(db, game.groupId) as Group;
    const onBoard = memberNames(services, group, studentIds);
    const scores = players.map(({ key, studentId, picks }) => {
      const score = countScore(markPicks(game.questions, picks));
      guestScores(db).set(key, score);
      if (studentId === null) playerRows.remove(db, { gameId: id, key });
      return { ...score, studentId: studentId && onBoard.has(studentId) ? studentId : undefined };
    });
    const testId = game.kind === "round" && studentIds.length > 0 ? addColumn(db, game, group) : null;
    gameRows.update(db, { id }, { summary: summariseGame(scores, game.questions.length), testId });
    return studentIds;
  });
}

function addColumn(db: Db, { courseId, questions, startedAt }: Game, { zone }: Group): number {
  const content = contentOf(db, findCourse(db, courseId)?.versionId ?? 0);
  const topics = findAskedTopics(content.topics, questions).map(({ id, name }) => ({ id, name }));
  return classTestRows.insert(db, {
    courseId,
    kind: "live",
    name: clip(`🎲 ${topics.map(({ name }) => name).join(", ")}`, LIMITS.nameLength),
    topics,
    day: wallTimeAt(startedAt, zone).day,
    code: randomCode(),
    questions: questions.map(({ choices: _, counts: __, ...question }) => question),
  }).id;
}

/** Deleting the player's row in the same transaction is what records their answers once. */
export function recordPlayer(context: StudentContext, gameId: number): void {
  const [db, where] = [dbOf(context), { gameId, studentId: context.student.id }];
  const record = (withHistory: boolean): void =>
    transact(context, (change) => {
      const [game, player] = [gameRows.find(db, { id: gameId }), playerRows.find(db, where)];
      const [course, follower] = [game && findCourse(db, game.courseId), game && findPlayingFollower(context, game)];
      playerRows.remove(db, where);
      if (!game || !player || !course || !follower) return;
      const answers = markPicks(game.questions, player.picks);
      const score = countScore(answers);
      const played = { ...score, marks: [], ...(withHistory && addToHistory(change, game, course, follower, answers)) };
      if (game.testId === null) return;
      // One lucky answer from someone who looked in must not stand in the markbook as 100%.
      const mark = 2 * score.answeredCount >= answers.length ? `${score.rightCount}/${score.answeredCount}` : null;
      resultRows.insert(db, { testId: game.testId, followerId: follower.id, revision: 0, mark, answers, played });
      replacePlayedNews(context, follower, { kind: "played", ...played });
      const [key, meantForAt] = [`played:${gameId}:${follower.id}`, context.now + TIME_TO_ASK_MS];
      const { platform } = remindedAccount(context);
      if (played.marks.length > 0 && follower.getsMessages)
        enqueue(db, {
          key,
          kind: "course news",
          platform,
          studentId: context.student.id,
          day: context.today,
          meantForAt,
        });
    });
  // A student who is at one of their limits still gets their place in the markbook.
  if (attempt(() => record(true)) instanceof Refusal) record(false);
}

function addToHistory(
  change: Change,
  { questions, startedAt }: Game,
  course: Course,
  follower: Follower,
  answers: (boolean | null)[],
): Pick<GameResult, "marks" | "changeId"> {
  const { context } = change;
  const answered = questions.flatMap((question, index) => {
    const isRight = answers[index] ?? null;
    return isRight === null ? [] : { ...question, isRight };
  });
  const hasCopies = answered.every(({ topicId }) => topicById(context, follower.topicIds[topicId] ?? 0));
  const listed = hasCopies ? [] : courseContent(context, course).topics;
  const scored = [...groupBy(answered, ({ topicId }) => topicId)].flatMap(([topicId, own]) => {
    const source = listed.find(({ id }) => id === topicId);
    const topic = source
      ? ownTopicFor(change, source, follower.topicIds)
      : topicById(context, follower.topicIds[topicId] ?? 0);
    if (topic?.kind !== "topic") return [];
    const copies = readQuestions(context, topic);
    for (const { prompt, answer, isRight } of own) {
      const copy = copies.find((one) => one.prompt === prompt && one.answer === answer);
      if (copy) recordAsking(context, copy.id, isRight);
    }
    return own.length >= FEWEST_ANSWERS_FOR_MARK ? { topic, ...countScore(own.map(({ isRight }) => isRight)) } : [];
  });
  if (!hasCopies) saveTopicIds(context, follower);
  if (scored.length === 0) return { marks: [] };
  const day = Math.min(studyDayAt(startedAt, context), context.today);
  const { changeId } = transactWithUndo(context, () => {
    for (const { topic, rightCount, answeredCount } of scored)
      recordOne(change, { topic, mark: scoreMark(rightCount, answeredCount), day });
    return { undoLabel: message("game.undoLabel") };
  });
  checkMarkCount(markCount(context));
  return { changeId, marks: scored.map(({ topic, ...score }) => ({ ...score, topic: topic.name })) };
}

/** A follower's result is told here in place of their news. Anyone else has only a score, and only for a while. */
export function takeOwnResult(
  context: StudentContext,
  game: Game,
): { result?: GameResult; score?: Score; isGuest: boolean } {
  const db = dbOf(context);
  const follower = findPlayingFollower(context, game);
  const played =
    follower && resultRows.find(db, { testId: game.testId ?? 0, followerId: follower.id, revision: 0 })?.played;
  const canUndo = played?.changeId !== undefined && changeRows.find(db, { id: played.changeId });
  const result = played ? (canUndo ? played : { ...played, marks: [], changeId: undefined }) : undefined;
  if (follower?.news && played) transact(context, () => replacePlayedNews(context, follower));
  const isGuest = !follower && !isTeacher(context, game.courseId);
  return { result, score: guestScores(db).get(playerKey(game, context.caller)), isGuest };
}
