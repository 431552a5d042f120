import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { CourseContent } from "../../planning/course.js";
import type { Course } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { findFollower, insertFollower, updateFollower } from "../../store/followers.js";
import { groupWithId } from "../../store/groups.js";
import { isEmpty, saveUndoStep } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import { displayName } from "../groups/group.js";
import { takeGroupZone } from "../groups/zone.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { topicById } from "../student/records.js";
import { bringUpToDate, keepTidings } from "./catch-up.js";
import { adoptTopics } from "./own-copy.js";
import { coursesInReach } from "./reach.js";
import type { FollowingStep } from "./undo.js";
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

const standingOf = ({ isActive, name, versionId }: Follower): FollowingStep["former"] => ({
  isActive,
  name,
  versionId,
});

/** The student's own history stays. Following again brings back any of the course's topics that they deleted. */
export function followCourse(
  context: StudentContext,
  course: Course,
  { callerName, unnamedExam }: Following,
): Followed {
  const db = dbOf(context);
  return transact(context, (change) => {
    const { reversal } = change;
    takeGroupZone(change, groupWithId(db, course.groupId));
    const former = findFollower(db, course.id, context.student.id);
    const wasFollowing = former?.isActive ?? false;
    if (!wasFollowing && coursesInReach(context, "follower", undefined).length >= LIMITS.courses)
      throw new Refusal(message("course.tooMany", { most: LIMITS.courses }));
    const follower = former ?? insertFollower(db, course.id, context.student.id);
    updateFollower(db, follower.id, { isActive: true, name: displayName(callerName) });
    const tidings = bringUpToDate(change, course, follower, unnamedExam);
    keepTidings(
      context,
      course,
      follower,
      tidings.filter(({ kind }) => former || kind !== "changes"),
    );
    const content = courseContent(context, course);
    const { topicIds } = follower;
    adoptTopics(
      change,
      content.topics.filter(({ id }) => !topicById(context, topicIds[id] ?? 0)),
      topicIds,
    );
    updateFollower(db, follower.id, { topicIds });

    const followed = { content, wasFollowing, newTopicCount: reversal.addedTopicIds.length };
    if (isEmpty(change) && wasFollowing) return followed;
    reversal.followings.push({ id: follower.id, former: former && standingOf(former) });
    return {
      ...followed,
      changeId: saveUndoStep(change, message("undo.label.course", { verb: "follow", name: course.name })),
    };
  });
}

/** Their topics, marks and exams stay. Undefined for someone who was not following. */
export function leaveCourse(context: StudentContext, course: Course): number | undefined {
  return transact(context, (change) => {
    const former = findFollower(dbOf(context), course.id, context.student.id);
    if (!former?.isActive) return undefined;
    updateFollower(dbOf(context), former.id, { isActive: false, shares: false, name: "", news: null });
    change.reversal.followings.push({ id: former.id, former: standingOf(former) });
    return saveUndoStep(change, message("undo.label.course", { verb: "leave", name: course.name }));
  });
}

/** With no choice, it only says how things stand. */
export function shareWithOwners(context: StudentContext, course: Course, shares?: boolean): boolean {
  return transact(context, () => {
    const follower = findFollower(dbOf(context), course.id, context.student.id);
    if (!follower?.isActive) return false;
    if (shares !== undefined) updateFollower(dbOf(context), follower.id, { shares });
    return shares ?? follower.shares;
  });
}
