import type { GroupChat } from "../../core/group-chat.js";
import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { CourseContent } from "../../planning/course.js";
import type { Course } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { endFollowings, followerRows } from "../../store/followers.js";
import type { Group } from "../../store/groups.js";
import { groupWithId } from "../../store/groups.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { inStages, record } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { transact, transactWithUndo } from "../core/transact.js";
import { countTopics } from "../core/writes.js";
import { displayName, groupAt } from "../groups/group.js";
import type { Joined } from "../groups/membership.js";
import { joinGroup, ownMembership } from "../groups/membership.js";
import { takeGroupZone } from "../groups/zone.js";
import { applyVersion, deliverNews, keepNews } from "./catch-up.js";
import { hasOpenQuiz } from "./class-tests.js";
import { adoptTopics } from "./own-copy.js";
import { coursesInReach, findFollowing } from "./reach.js";
import { courseContent } from "./versions.js";
import { withholdQuizQuestions } from "./withheld.js";

export interface Followed {
  content: CourseContent;
  courseId: number;
  wasFollowing: boolean;
  getsMessages: boolean;
  /** They follow through a group, and are not on its board. */
  canJoinBoard: boolean;
  newTopicCount: number;
  /** Absent when the student had all of it. */
  changeId?: number;
}

export interface Following {
  callerName: string;
  unnamedExam: string;
  /** It is absent for someone who came by a link. */
  through?: { groupChat: GroupChat | undefined };
}

function recordFollowing(change: Change, id: number, former: Follower | undefined): void {
  record(change, {
    kind: "following",
    id,
    former: former && { isActive: former.isActive, name: former.name, versionId: former.versionId },
  });
}

/** The student's own history stays. Following again brings back any of the course's topics that they deleted. */
export function followCourse(
  context: StudentContext,
  course: Course,
  { callerName, unnamedExam, through }: Following,
): Followed {
  const db = dbOf(context);
  return transactWithUndo(context, (change) => {
    takeGroupZone(change, groupWithId(db, course.groupId));
    const former = findFollowing(context, course.id);
    const removedAtCode = former?.removedAtCode ?? null;
    if (removedAtCode !== null && (through || removedAtCode === course.code))
      throw new Refusal(message("course.follow.removed"));
    const wasFollowing = former?.isActive ?? false;
    if (!wasFollowing && coursesInReach(context, "follower", undefined).length >= LIMITS.courses)
      throw new Refusal(message("course.tooMany", { most: LIMITS.courses }));
    const topicCount = countTopics(change);
    const content = courseContent(context, course);
    const topicIds = former?.topicIds ?? {};
    const changes = inStages(change, () => {
      const applied =
        former?.versionId === course.versionId
          ? []
          : applyVersion(change, former?.versionId ?? 0, content, topicIds, unnamedExam, hasOpenQuiz(context, course));
      adoptTopics(
        change,
        content.topics.filter(({ id }) => !topicById(context, topicIds[id] ?? 0)),
        topicIds,
      );
      return applied;
    });
    const follower = {
      ...(former ?? followerRows.insert(db, { courseId: course.id, studentId: context.student.id, name: "" })),
      topicIds,
    };
    const group = through && findFollowersGroup(context, course, through.groupChat);
    const joining = wasFollowing
      ? {}
      : { groupId: group?.id ?? null, sinceDay: context.today, getsMessages: true, removedAtCode: null };
    followerRows.update(db, { id: follower.id }, { isActive: true, name: displayName(callerName), ...joining });
    keepNews(context, course, follower, [
      ...(former?.versionId ? changes : []),
      ...deliverNews(change, course, follower, content, context.now),
    ]);
    withholdQuizQuestions(change, course, { ...follower, isActive: true });
    if (!change.isEmpty || !wasFollowing) recordFollowing(change, follower.id, former);
    const undoLabel = message("undo.label.course", { verb: "follow", name: course.name });
    const offers = {
      getsMessages: !wasFollowing || follower.getsMessages,
      canJoinBoard: !!group && !ownMembership(context, group),
    };
    return {
      courseId: course.id,
      content,
      wasFollowing,
      ...offers,
      newTopicCount: countTopics(change) - topicCount,
      undoLabel,
    };
  });
}

/** Their topics, marks and exams stay. Undefined for someone who was not following. */
export function leaveCourse(context: StudentContext, course: Course): number | undefined {
  return transactWithUndo(context, (change) => {
    const former = findFollowing(context, course.id);
    if (!former?.isActive) return undefined;
    endFollowings(dbOf(context), { id: former.id });
    recordFollowing(change, former.id, former);
    return { undoLabel: message("undo.label.course", { verb: "leave", name: course.name }) };
  })?.changeId;
}

/** With no choice, it only says how things stand. */
export function shareWithTeachers(context: StudentContext, course: Course, shares?: boolean): boolean {
  return transact(context, () => {
    const follower = findFollowing(context, course.id);
    if (!follower?.isActive) return false;
    if (shares !== undefined) followerRows.update(dbOf(context), { id: follower.id }, { shares });
    return shares ?? follower.shares;
  });
}

/** The side of the course's class that the student is in. */
function findFollowersGroup(
  context: StudentContext,
  course: Course,
  groupChat: GroupChat | undefined,
): Group | undefined {
  const db = dbOf(context);
  const home = groupWithId(db, course.groupId);
  return (
    home && (groupChat ? groupAt(context, groupChat) : groupWithId(db, ownMembership(context, home)?.groupId ?? null))
  );
}

export function setCourseMessages(context: StudentContext, { id: courseId }: Course, getsMessages: boolean): void {
  transact(context, () =>
    followerRows.update(dbOf(context), { courseId, studentId: context.student.id }, { getsMessages }),
  );
}

/** Joins the board of the group through which the student follows, from wherever they were answered. */
export function joinCourseBoard(context: StudentContext, course: Course, callerName: string): Joined {
  const group = groupWithId(dbOf(context), findFollowing(context, course.id)?.groupId ?? null);
  if (group?.platform !== context.account.platform) throw new Refusal(message("course.gone"));
  return joinGroup(context, { platform: group.platform, chatId: group.chatId, title: group.title }, callerName);
}
