import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import {
  type Course,
  coursesInReach,
  coursesMeant,
  isLarge,
  type Role,
  runningCourse,
} from "../../study/courses/reach.js";
import { becomeTeacher, findClaimable } from "../../study/courses/teachers.js";
import { questionClosedView } from "../../views/common.js";
import { pickCourse, turnCourseChoice, whichCourseView } from "../../views/courses/list.js";
import type { Work } from "../define.js";
import { type CommandCall, type Handler, type Option, onPress } from "../define.js";

/** What a command does once its course is known. What it is `given` is plain data, so that it can wait for that. */
export interface CourseAction<Given = never> {
  name: string;
  role: Role;
  perform(call: CommandCall, course: Course, given: Given): Reply | Promise<Reply>;
}

const waiting = draftsOf<{ name: string; given: unknown; courses: Pick<Course, "id" | "name" | "label">[] }>(
  "course choice",
  5,
);

export const COURSE_OPTION: Option = {
  description: message("course.option"),
  suggest: (context, typed) =>
    coursesInReach(context, "reader", undefined)
      .flatMap(({ name, label = name }) => (label.toLowerCase().includes(typed.toLowerCase()) ? label || [] : []))
      .slice(0, 25),
};

export const weighCourses = ({ context, request }: Pick<CommandCall, "context" | "request">): Work =>
  coursesInReach(context, "reader", request.groupChat).some(isLarge) ? "heavy" : "history";

/** An admin becomes the teacher of a course here that has none, so long as it holds nobody's marks. */
async function claimUntaught({ context, request: { groupChat, callerName } }: CommandCall, role: Role): Promise<void> {
  const claimable = groupChat && role !== "reader" && role !== "follower" ? findClaimable(context, groupChat) : [];
  if (claimable.length > 0 && (await groupChat?.isAdmin()))
    for (const { id } of claimable) becomeTeacher(context, id, callerName);
}

/** A button's course, while the presser may still act on it so. */
export function pressedCourse(call: CommandCall, role: Role, courseId: number): Course {
  const course = coursesInReach(call.context, role, call.request.groupChat).find(({ id }) => id === courseId);
  if (!course) throw new Refusal(message("course.gone"));
  return course;
}

/** `read` runs only for someone who may act, as it may download a file. */
export async function onCourse<Given>(
  call: CommandCall,
  action: CourseAction<Given>,
  name: string,
  read: () => Given | Promise<Given>,
): Promise<Reply> {
  const { context, request, t } = call;
  await claimUntaught(call, action.role);
  const courses = coursesMeant(context, action.role, request.groupChat, name);
  const given = await read();
  const [course, another] = courses;
  if (course && !another) return action.perform(call, course, given);
  if (request.groupChat?.isAnonymous) throw new Refusal(message("course.anonymous"));
  const brief = courses.map((each) => ({ id: each.id, name: each.name, label: each.label }));
  return whichCourseView(courses, waiting.keep(context, { name: action.name, given, courses: brief }), 0, t);
}

export function choiceActions(actions: readonly CourseAction[]): Handler[] {
  const pick = onPress(pickCourse, async (call, { draftId, courseId }) => {
    const { name, given, courses = [] } = waiting.find(call.context, draftId)?.content ?? {};
    const action = actions.find((each) => each.name === name);
    if (!action || !courses.some(({ id }) => id === courseId)) return questionClosedView(call.t);
    // A question from a group may be answered in private, where a reader cannot show that they are in it.
    const course =
      action.role === "reader" ? runningCourse(call.context, courseId) : pressedCourse(call, action.role, courseId);
    const reply = await action.perform(call, course, given as never);
    waiting.take(call.context, draftId);
    return { ...reply, audience: reply.audience ?? "private" };
  });
  return [
    { ...pick, work: "heavy" },
    onPress(turnCourseChoice, ({ context, t }, { draftId, page }) => {
      const courses = waiting.find(context, draftId)?.content.courses;
      return courses ? replacing(whichCourseView(courses, draftId, page, t)) : questionClosedView(t);
    }),
  ];
}
