import { present } from "../../core/lists.js";
import type { Message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import type { CourseContent } from "../../planning/course.js";
import { type CourseChanges, changesBetween, hasChanges } from "../../planning/course.js";
import type { GameResult } from "../../planning/games.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { ClassTestRow } from "../../store/class-tests.js";
import { type Course, contentOf, findCourse } from "../../store/courses.js";
import { coursesAheadOf, type Follower, followerRows } from "../../store/followers.js";
import { groupWithId } from "../../store/groups.js";
import { findLastEntryId } from "../../store/history.js";
import { findMember } from "../../store/members.js";
import { cachedRead } from "../core/cached-read.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { betweenStages, inStages } from "../core/journal.js";
import { allAccounts } from "../core/records.js";
import { transact } from "../core/transact.js";
import type { Attendee } from "../groups/roll-call.js";
import { hasOpenQuiz, untakenTests } from "./class-tests.js";
import { deliverMarks, type MarksNews } from "./given-marks.js";
import type { TopicIds } from "./own-copy.js";
import { applyExams, applyTopics } from "./own-copy.js";
import { coursesInReach, findFollowing, isLarge } from "./reach.js";
import { saveTopicIds } from "./shared-practice.js";
import { withholdQuizQuestions } from "./withheld.js";

/** It is stored until the student has seen it. */
export type NewsItem =
  | ({ kind: "changes" } & CourseChanges)
  | ({ kind: "marks" } & MarksNews)
  | ({ kind: "played" } & GameResult)
  | { kind: "refused"; reason: Message }
  | { kind: "tests"; afterId: number };

export interface CourseNews {
  courseId: number;
  name: string;
  items: NewsItem[];
  tests: ClassTestRow[];
}

/** More would have piled up only behind reminders that were never sent. */
const MOST_NEWS_ITEMS = 6;

/** How much it is to bring the student up to date with their courses. A request that has waited to write asks afresh. */
export const weighCatchUp: (context: StudentContext) => "light" | "history" | "heavy" = cachedRead(
  ["students", "accounts"],
  (context: StudentContext) => {
    const ahead = coursesAheadOf(dbOf(context), context.student.id, context.today);
    return ahead.some(isLarge) ? "heavy" : ahead.length > 0 ? "history" : "light";
  },
);

/** Brings in what the student's courses have for them. It is no undo step. True if there is news to tell. */
export function catchUp(context: StudentContext, unnamedExam: string): boolean {
  const db = dbOf(context);
  const ahead = coursesAheadOf(db, context.student.id, context.today);
  for (const { courseId } of ahead) {
    const inTurn = (work: (change: Change, course: Course, follower: Follower) => NewsItem[]): void =>
      transact(context, (change) => {
        const [course, follower] = [findCourse(db, courseId), findFollowing(context, courseId)];
        if (!course || !follower) return;
        if (follower.isActive && follower.revision !== course.revision)
          keepNews(context, course, follower, work(change, course, follower));
        withholdQuizQuestions(change, course, findFollowing(context, courseId) ?? follower);
      });
    const refusal = attempt(() => inTurn((...args) => bringUpToDate(...args, unnamedExam)));
    // The student is told once, and it is tried again at the course's next change.
    if (!(refusal instanceof Refusal)) continue;
    const refused: NewsItem = { kind: "refused", reason: refusal.reason };
    // Their marks need not wait for that.
    attempt(() =>
      inTurn((change, course, follower) => [refused, ...marksFor(change, follower, contentOf(db, course.versionId))]),
    );
    inTurn(() => [refused]);
  }
  return ahead.length > 0;
}

function bringUpToDate(change: Change, course: Course, follower: Follower, unnamedExam: string): NewsItem[] {
  const content = contentOf(dbOf(change.context), course.versionId);
  const changes =
    follower.versionId === course.versionId
      ? []
      : inStages(change, () =>
          applyVersion(
            change,
            follower.versionId,
            content,
            follower.topicIds,
            unnamedExam,
            hasOpenQuiz(change.context, course),
          ),
        );
  // A mark that comes with this very request was made before the student heard of the topic.
  return [...changes, ...deliverNews(change, course, follower, content, change.context.now + 1)];
}

/** Brings the student's own topics and exams from one version of a course to another. */
export function applyVersion(
  change: Change,
  versionId: number,
  after: CourseContent,
  topicIds: TopicIds,
  unnamedExam: string,
  isQuizOpen: boolean,
): NewsItem[] {
  const before = contentOf(dbOf(change.context), versionId);
  const { corrected, ...rest } = betweenStages(change, () => changesBetween(before, after));
  // A corrected answer could be one that an open quiz asks for.
  const changes = isQuizOpen ? rest : { ...rest, corrected };
  applyTopics(change, before, after, topicIds);
  applyExams(change, before, after, unnamedExam);
  return hasChanges(changes) ? [{ kind: "changes", ...changes }] : [];
}

/** Delivers the teacher's marks and tests, and notes that the follower has the course's present version. */
export function deliverNews(
  change: Change,
  course: Course,
  follower: Follower,
  content: CourseContent,
  startsAt: Instant,
): NewsItem[] {
  const marks = marksFor(change, follower, content);
  const start: [number, Instant] = [findLastEntryId(dbOf(change.context)), startsAt];
  const topicStarts = Object.fromEntries(
    content.topics.flatMap(({ id, kind }) =>
      kind === "card" || content.isEnded ? [] : [[id, follower.topicStarts[id] ?? start]],
    ),
  );
  const lastTestId = untakenTests(change.context, course, follower.lastTestId).at(-1)?.id;
  followerRows.update(
    dbOf(change.context),
    { id: follower.id },
    { versionId: course.versionId, lastTestId, topicStarts },
  );
  return lastTestId === undefined ? marks : [...marks, { kind: "tests", afterId: follower.lastTestId }];
}

function marksFor(change: Change, follower: Follower, content: CourseContent): NewsItem[] {
  const marks = deliverMarks(change, follower, content);
  saveTopicIds(change.context, follower);
  followerRows.update(dbOf(change.context), { id: follower.id }, { delivered: follower.delivered });
  return marks.given.count + marks.withdrawnCount > 0 ? [{ kind: "marks", ...marks }] : [];
}

const parseNews = (news: Follower["news"]): NewsItem[] => JSON.parse(news ?? "[]");
const stringifyNews = (items: NewsItem[]): Follower["news"] => (items.length > 0 ? JSON.stringify(items) : null);

export function keepNews(context: StudentContext, { revision }: Course, follower: Follower, more: NewsItem[]): void {
  const all = [...parseNews(follower.news), ...more].slice(-MOST_NEWS_ITEMS);
  followerRows.update(dbOf(context), { id: follower.id }, { revision, news: stringifyNews(all) });
}

function followingsWithNews(context: StudentContext): Follower[] {
  const db = dbOf(context);
  return coursesAheadOf(db, context.student.id, context.today).flatMap(
    ({ courseId }) => findFollowing(context, courseId) ?? [],
  );
}

export function courseNews(context: StudentContext): CourseNews[] {
  return followingsWithNews(context).map(({ courseId, news }) => {
    const items = parseNews(news);
    const announced = items.find((each) => each.kind === "tests");
    const course =
      coursesInReach(context, "follower", undefined).find(({ id }) => id === courseId) ??
      findCourse(dbOf(context), courseId);
    return {
      courseId,
      name: course?.label ?? course?.name ?? "",
      items,
      tests: announced && course ? untakenTests(context, course, announced.afterId) : [],
    };
  });
}

/** News that came after `told` was read stays, to be told next time. */
export function noteNewsTold(context: StudentContext, told: readonly CourseNews[]): void {
  for (const { courseId, items } of told) {
    const follower = findFollowing(context, courseId);
    if (follower?.news === JSON.stringify(items))
      followerRows.update(dbOf(context), { id: follower.id }, { news: null });
  }
}

/** Whom to ask the platforms about, before the student is given what their groups' courses have for them. */
export function listAttendances(context: StudentContext): Attendee[] {
  const [db, studentId] = [dbOf(context), context.student.id];
  return coursesAheadOf(db, studentId, context.today).flatMap(({ groupId }) => {
    const group = groupWithId(db, groupId);
    const account = group && allAccounts(context).find(({ platform }) => platform === group.platform);
    if (!account) return [];
    return {
      groupId: group.id,
      studentId,
      name: findMember(db, { groupId: group.id, studentId })?.name ?? "",
      platform: group.platform,
      chatId: group.chatId,
      userId: account.userId,
    };
  });
}

/** Only the latest round is news, and it stops being so once the student has seen it or undone its marks. */
export function replacePlayedNews(context: StudentContext, { id, news }: Follower, latest?: NewsItem): void {
  const items = present([...parseNews(news).filter(({ kind }) => kind !== "played"), latest]);
  followerRows.update(dbOf(context), { id }, { news: stringifyNews(items) });
}

export function dropUndoneNews(context: StudentContext, changeId: number): void {
  for (const follower of followerRows.all(dbOf(context), { studentId: context.student.id })) {
    const items = parseNews(follower.news);
    if (items.some((item) => item.kind === "played" && item.changeId === changeId))
      replacePlayedNews(context, follower);
  }
}
