import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt, tidy } from "../../core/text.js";
import { mayMean, nameKey } from "../../parsing/names.js";
import type { Db } from "../../store/connection.js";
import type { Course } from "../../store/courses.js";
import { findCourse, findCourses, teacherRows } from "../../store/courses.js";
import type { Follower } from "../../store/followers.js";
import { followerRows } from "../../store/followers.js";
import { groupWithId } from "../../store/groups.js";
import { membershipsOf } from "../../store/members.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { classIds, groupAt } from "../groups/group.js";

export type { Course };

/** What a command needs its caller to be. */
export type Role =
  | "teacher"
  /** A teacher, for whom the course may have ended. */
  | "keeper"
  /** A teacher, or a follower of a course that is open to additions. */
  | "contributor"
  | "follower"
  /** Anyone who could follow. */
  | "reader";

export function isTeacher(context: StudentContext, courseId: number): boolean {
  return teacherRows.find(dbOf(context), { courseId, studentId: context.student.id }) !== undefined;
}

/** It may be of someone who has left, or who only took a test. */
export function findFollowing(context: StudentContext, courseId: number): Follower | undefined {
  return followerRows.find(dbOf(context), { courseId, studentId: context.student.id });
}

/** In a group, its own courses come before any others of the caller's, and are the only ones that can be read or changed. */
export function coursesInReach(context: StudentContext, role: Role, groupChat: GroupChat | undefined): Course[] {
  const db = dbOf(context);
  const studentId = context.student.id;
  const taught = teacherRows.all(db, { studentId }).map(({ courseId }) => courseId);
  const followed = followerRows.all(db, { studentId, isActive: true }).map(({ courseId }) => courseId);
  const groupIds = groupChat
    ? classIds(groupAt(context, groupChat))
    : membershipsOf(db, studentId).flatMap(({ groupId }) => classIds(groupWithId(db, groupId)));
  const fits = ({ id, isOpen, isEnded }: Course): boolean => {
    if (isEnded && role !== "keeper") return false;
    if (role === "follower") return followed.includes(id);
    return role === "reader" || taught.includes(id) || (role === "contributor" && isOpen && followed.includes(id));
  };
  const all = findCourses(db, { groupIds, ids: [...taught, ...followed] }).filter(fits);
  const here = groupChat && all.filter(({ groupId }) => groupIds.includes(groupId ?? 0));
  return withLabels(db, here && (here.length > 0 || !["follower", "keeper"].includes(role)) ? here : all);
}

/** Two of one name are told apart by their group or teacher, or else by their order. */
function withLabels(db: Db, courses: Course[]): Course[] {
  const placeOf = ({ id, groupId }: Course): string =>
    groupWithId(db, groupId)?.title || teacherRows.find(db, { courseId: id })?.name || "";
  return courses.map((course) => {
    const namesakes = courses.filter(({ name }) => nameKey(name) === nameKey(course.name));
    if (namesakes.length === 1) return course;
    const isPlaceClear = new Set(namesakes.map(placeOf).filter(Boolean)).size === namesakes.length;
    return { ...course, label: `${course.name} (${isPlaceClear ? placeOf(course) : namesakes.indexOf(course) + 1})` };
  });
}

export function runningCourse(context: StudentContext, id: number): Course {
  const course = findCourse(dbOf(context), id);
  if (!course || course.isEnded) throw new Refusal(message("course.gone"));
  return course;
}

export function coursesNamed(courses: Course[], text: string): Course[] {
  const key = nameKey(tidy(text));
  const exact = courses.filter(({ name, label = name }) => [name, label].map(nameKey).includes(key));
  return exact.length > 0 ? exact : courses.filter(({ name }) => mayMean(key, nameKey(name)));
}

/** The one that was named, or the only one, or this channel's. Where there are several, the caller has to be asked. */
export function coursesMeant(
  context: StudentContext,
  role: Role,
  groupChat: GroupChat | undefined,
  name: string,
): Course[] {
  const courses = coursesInReach(context, role, groupChat);
  if (courses.length === 0) {
    const isAnothers = role !== "follower" && groupChat && coursesInReach(context, "reader", groupChat).length > 0;
    throw new Refusal(
      isAnothers ? message("course.teachersOnly") : message("course.none", { role, isInGroup: String(!!groupChat) }),
    );
  }
  const meant = name.trim()
    ? coursesNamed(courses, name)
    : courses.filter(({ channel, isEnded }) => !isEnded && channel !== null && channel === groupChat?.channel.id);
  if (meant.length > 0 || !name.trim()) return meant.length > 0 ? meant : courses;
  throw new Refusal(message("course.unknown", { text: excerpt(name) }));
}

/** Up to this size, any command on a course is quick. */
const MOST_QUICK_TOPICS = 500;

export function isLarge({ topicCount }: Pick<Course, "topicCount">): boolean {
  return topicCount > MOST_QUICK_TOPICS;
}
