import type { GroupChat } from "../../core/group-chat.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { pathKey } from "../../parsing/names.js";
import { classTestRows } from "../../store/class-tests.js";
import type { Course, Teacher } from "../../store/courses.js";
import { courseRows, findUntaughtCourses, teacherRows } from "../../store/courses.js";
import type { FollowerName } from "../../store/followers.js";
import { endFollowings, followerRows } from "../../store/followers.js";
import { dropStrandedGames } from "../../store/games.js";
import { groupWithId } from "../../store/groups.js";
import { accountsOf } from "../../store/students.js";
import type { StudentContext } from "../core/context.js";
import { actingOn } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards } from "../core/records.js";
import type { Services } from "../core/services.js";
import { transact } from "../core/transact.js";
import { classIds, displayName } from "../groups/group.js";
import type { IncomingTopic } from "../import/bundle.js";
import { coursesInReach } from "./reach.js";
import { courseContent } from "./versions.js";

export type { Teacher };

export function listTeachers(context: StudentContext, { id }: Course): (Teacher & { userId: string })[] {
  const db = dbOf(context);
  return teacherRows
    .all(db, { courseId: id })
    .map((teacher) => ({ ...teacher, userId: accountsOf(db, teacher.studentId)[0]?.userId ?? "" }));
}

export function makeTeacher(
  context: StudentContext,
  { id: courseId }: Course,
  { studentId, name }: FollowerName,
): void {
  transact(context, () => teacherRows.insertIfNew(dbOf(context), { courseId, studentId, name }));
}

export function removeFollower(context: StudentContext, { code }: Course, { id }: FollowerName): void {
  transact(context, () => {
    endFollowings(dbOf(context), { id });
    followerRows.update(dbOf(context), { id }, { removedAtCode: code ?? "" });
  });
}

export function removeTeacher(context: StudentContext, { id: courseId }: Course, id: number): void {
  const db = dbOf(context);
  transact(context, () => {
    if (teacherRows.all(db, { courseId }).every((teacher) => teacher.id === id))
      throw new Refusal(message("course.teachers.last"));
    teacherRows.remove(db, { id, courseId });
  });
}

/** These are the group's courses that have no teacher, and no marks that its admin would then see. */
export function findClaimable(context: StudentContext, groupChat: GroupChat): Course[] {
  const db = dbOf(context);
  return coursesInReach(context, "reader", groupChat).filter(
    ({ id: courseId }) =>
      !teacherRows.find(db, { courseId }) &&
      !classTestRows.find(db, { courseId }) &&
      !followerRows.find(db, { courseId, shares: true }),
  );
}

export function becomeTeacher(asked: StudentContext, courseId: number, name: string): void {
  // This has a context of its own, as the command's event must be stored with the command's change.
  const context = actingOn(asked, asked.owner);
  transact(context, () =>
    teacherRows.insertIfNew(dbOf(context), { courseId, studentId: context.student.id, name: displayName(name) }),
  );
}

export const listUntaughtCourses = ({ db }: Services): Course[] => findUntaughtCourses(db);

/** Its teachers and followers keep it. */
export function takeOutOfGroup(context: StudentContext, { id, groupId }: Course): void {
  const db = dbOf(context);
  const detach = (): void => {
    courseRows.update(db, { id }, { groupId: null, channel: null });
    followerRows.update(db, { courseId: id }, { groupId: null });
    dropStrandedGames(db, classIds(groupWithId(db, groupId)));
  };
  transact(context, detach, { isGuest: true });
}

export function setOpen(context: StudentContext, { id }: Course, isOpen: boolean): void {
  transact(context, () => courseRows.update(dbOf(context), { id }, { isOpen }));
}

/** These would go with the student's data, as nobody else teaches them. */
export function listSoleCourses(context: StudentContext): Course[] {
  return coursesInReach(context, "keeper", undefined).filter(
    ({ id }) => teacherRows.all(dbOf(context), { courseId: id }).length === 1,
  );
}

/** The topics that have questions in the caller's courses, apart from those that they hold as their own too. */
export function listTaughtTopics(context: StudentContext): IncomingTopic[] {
  const own = new Set(readTopicsAndCards(context).map(pathKey));
  return coursesInReach(context, "teacher", undefined).flatMap((course) =>
    courseContent(context, course).topics.flatMap((topic) =>
      topic.questions?.length && !own.has(pathKey(topic))
        ? { ...topic, slug: `course ${course.id} ${topic.id}`, entries: [] }
        : [],
    ),
  );
}
