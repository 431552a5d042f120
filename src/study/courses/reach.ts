import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt, tidy } from "../../core/text.js";
import { mayMean, nameKey } from "../../parsing/names.js";
import { type Course, type CourseRow, runningCourses } from "../../store/courses.js";
import { followerRows } from "../../store/followers.js";
import { groupWithId } from "../../store/groups.js";
import { membershipsOf } from "../../store/members.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { classIds, type Group, groupAt } from "../groups/group.js";
import { administeredGroupIds } from "./admins.js";

export type { Course };

/** What a command needs its caller to be. A reader is anyone who could follow. */
export type Role = "owner" | "follower" | "reader";

const idsOf = (group: Group | undefined): number[] => (group ? classIds(group) : []);

/** In a group, only its own courses are in reach. Whether the caller is its admin is for the command to ask. */
export function coursesInReach(context: StudentContext, role: Role, groupChat: GroupChat | undefined): Course[] {
  const db = dbOf(context);
  const studentId = context.student.id;
  const ids = followerRows.all(db, { studentId }).flatMap(({ courseId, isActive }) => (isActive ? courseId : []));
  const here = groupChat && runningCourses(db, { groupIds: idsOf(groupAt(context, groupChat)) });
  if (role === "follower") {
    const followed = here?.filter(({ id }) => ids.includes(id)) ?? [];
    return followed.length > 0 ? followed : runningCourses(db, { ids });
  }
  if (here) return here;
  const groupIds = administeredGroupIds(context);
  if (role === "owner") return runningCourses(db, { groupIds, studentId });
  const joined = membershipsOf(db, studentId).flatMap(({ groupId }) => idsOf(groupWithId(db, groupId)));
  return runningCourses(db, { groupIds: [...groupIds, ...joined], studentId, ids });
}

export function runningCourse(context: StudentContext, id: number): Course {
  const [course] = runningCourses(dbOf(context), { ids: [id] });
  if (!course) throw new Refusal(message("course.gone"));
  return course;
}

export function isOwner(context: StudentContext, { groupId, studentId }: CourseRow): boolean {
  return groupId === null ? studentId === context.student.id : administeredGroupIds(context).includes(groupId);
}

export function coursesNamed(courses: Course[], text: string): Course[] {
  const key = nameKey(tidy(text));
  const exact = courses.filter(({ name }) => nameKey(name) === key);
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
  if (courses.length === 0) throw new Refusal(message("course.none", { role, isInGroup: String(!!groupChat) }));
  const meant = name.trim()
    ? coursesNamed(courses, name)
    : courses.filter(({ channel }) => channel !== null && channel === groupChat?.channel.id);
  if (meant.length > 0 || !name.trim()) return meant.length > 0 ? meant : courses;
  throw new Refusal(message("course.unknown", { text: excerpt(name) }));
}

/** Up to this size, any command on a course is quick. */
const MOST_QUICK_TOPICS = 500;

export function isLarge({ topicCount }: Pick<Course, "topicCount">): boolean {
  return topicCount > MOST_QUICK_TOPICS;
}
