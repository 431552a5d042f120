import type { GroupChat } from "../../core/group-chat.js";
import type { CourseContent } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import type { Course } from "../../store/courses.js";
import { type FollowerName, followerCount, followerNames } from "../../store/followers.js";
import { accountsOf } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { type ClassTest, countTakers, openTests } from "./class-tests.js";
import { coursesInReach, findFollowing, isTeacher } from "./reach.js";
import { courseContent } from "./versions.js";

export interface CourseSummary {
  course: Course;
  followerCount: number;
  /** What the caller is to it. In a group that is left unsaid, as others may see the reply. */
  tie: "teacher" | "follower" | "none";
}

export interface CoursePage extends CourseSummary {
  content: CourseContent;
  tests: ClassTest[];
  today: Day;
}

/** Two followers may go by one name, so a teacher also sees the id that `/privacy` shows each. */
export type NamedFollower = FollowerName & { userId: string };

function summaryOf(context: StudentContext, course: Course, groupChat: GroupChat | undefined): CourseSummary {
  const db = dbOf(context);
  const isFollower = findFollowing(context, course.id)?.isActive;
  const tie = groupChat ? "none" : isTeacher(context, course.id) ? "teacher" : isFollower ? "follower" : "none";
  return { course, followerCount: followerCount(db, course.id), tie };
}

export function courseSummaries(context: StudentContext, groupChat: GroupChat | undefined): CourseSummary[] {
  const ended = groupChat ? [] : coursesInReach(context, "keeper", undefined).filter(({ isEnded }) => isEnded);
  return [...coursesInReach(context, "reader", groupChat), ...ended].map((course) =>
    summaryOf(context, course, groupChat),
  );
}

export function coursePage(context: StudentContext, course: Course, groupChat: GroupChat | undefined): CoursePage {
  return {
    ...summaryOf(context, course, groupChat),
    content: courseContent(context, course),
    tests: countTakers(context, course, openTests(context, course)),
    today: context.today,
  };
}

export function namedFollowers(context: StudentContext, courseId: number): NamedFollower[] {
  const db = dbOf(context);
  return followerNames(db, courseId)
    .map((follower) => ({ ...follower, userId: accountsOf(db, follower.studentId)[0]?.userId ?? "" }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
