import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { CourseContent } from "../../planning/course.js";
import type { Course } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { groupWithId } from "../../store/groups.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { inStages, record } from "../core/journal.js";
import { topicById } from "../core/records.js";
import { transact, transactWithUndo } from "../core/transact.js";
import { countTopics } from "../core/writes.js";
import { displayName } from "../groups/group.js";
import { takeGroupZone } from "../groups/zone.js";
import { applyVersion, deliverNews, keepNews } from "./catch-up.js";
import { adoptTopics } from "./own-copy.js";
import { coursesInReach } from "./reach.js";

import { courseContent } from "./versions.js";

export interface Followed {
  content: CourseContent;
  wasFollowing: boolean;
  newTopicCount: number;
  /** Absent when the student had all of it. */
  changeId?: number;
}

export interface Following {
  callerName: string;
  unnamedExam: string;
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
  { callerName, unnamedExam }: Following,
): Followed {
  const db = dbOf(context);
  return transactWithUndo(context, (change) => {
    takeGroupZone(change, groupWithId(db, course.groupId));
    const former = followerRows.find(db, { courseId: course.id, studentId: context.student.id });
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
          : applyVersion(change, former?.versionId ?? 0, content, topicIds, unnamedExam);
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
    followerRows.update(db, { id: follower.id }, { isActive: true, name: displayName(callerName) });
    keepNews(context, course, follower, [
      ...(former ? changes : []),
      ...deliverNews(change, course, follower, content),
    ]);
    if (!change.isEmpty || !wasFollowing) recordFollowing(change, follower.id, former);
    const undoLabel = message("undo.label.course", { verb: "follow", name: course.name });
    return { content, wasFollowing, newTopicCount: countTopics(change) - topicCount, undoLabel };
  });
}

/** Their topics, marks and exams stay. Undefined for someone who was not following. */
export function leaveCourse(context: StudentContext, course: Course): number | undefined {
  return transactWithUndo(context, (change) => {
    const former = followerRows.find(dbOf(context), { courseId: course.id, studentId: context.student.id });
    if (!former?.isActive) return undefined;
    followerRows.update(dbOf(context), { id: former.id }, { isActive: false, shares: false, name: "", news: null });
    recordFollowing(change, former.id, former);
    return { undoLabel: message("undo.label.course", { verb: "leave", name: course.name }) };
  })?.changeId;
}

/** With no choice, it only says how things stand. */
export function shareWithOwners(context: StudentContext, course: Course, shares?: boolean): boolean {
  return transact(context, () => {
    const follower = followerRows.find(dbOf(context), { courseId: course.id, studentId: context.student.id });
    if (!follower?.isActive) return false;
    if (shares !== undefined) followerRows.update(dbOf(context), { id: follower.id }, { shares });
    return shares ?? follower.shares;
  });
}
