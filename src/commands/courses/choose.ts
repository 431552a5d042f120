import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import { noteAdmin } from "../../study/courses/admins.js";
import {
  type Course,
  coursesInReach,
  coursesMeant,
  isLarge,
  type Role,
  runningCourse,
} from "../../study/courses/reach.js";
import { questionClosedView } from "../../views/common.js";
import { pickCourse, turnCourseChoice, whichCourseView } from "../../views/courses/list.js";
import type { Work } from "../define.js";
import { type CommandCall, forOwners, type Handler, type Option, onPress } from "../define.js";
import { adminGroupChatOf } from "../groups/group-chat.js";

/** What a command does once its course is known. What it is `given` is plain data, so that it can wait for that. */
export interface CourseAction<Given = never> {
  name: string;
  role: Role;
  perform(call: CommandCall, course: Course, given: Given): Reply | Promise<Reply>;
}

const waiting = draftsOf<{ name: string; given: unknown; courses: Pick<Course, "id" | "name">[] }>("course choice", 5);

export const COURSE_OPTION: Option = {
  description: message("course.option"),
  suggest: (context, typed) =>
    coursesInReach(context, "reader", undefined)
      .flatMap(({ name }) => (name.toLowerCase().includes(typed.toLowerCase()) ? name || [] : []))
      .slice(0, 25),
};

export const weighCourses = ({ context, request }: Pick<CommandCall, "context" | "request">): Work =>
  coursesInReach(context, "reader", request.groupChat).some(isLarge) ? "heavy" : "history";

/** In a group, refuses anyone but an admin, who can from then on reach its courses in private. */
export async function checkAdmin(call: CommandCall): Promise<void> {
  const groupChat = call.request.groupChat && (await adminGroupChatOf(call));
  if (groupChat && !groupChat.isAnonymous) noteAdmin(call.context, groupChat);
}

/** A button's course, while the presser may still act on it so. */
export async function pressedCourse(call: CommandCall, role: Role, courseId: number): Promise<Course> {
  if (role === "owner") await checkAdmin(call);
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
  if (action.role === "owner") await checkAdmin(call);
  const courses = coursesMeant(context, action.role, request.groupChat, name);
  const given = await read();
  const [course, another] = courses;
  if (course && !another) return action.perform(call, course, given);
  if (request.groupChat?.isAnonymous) throw new Refusal(message("course.anonymous"));
  const brief = courses.map((each) => ({ id: each.id, name: each.name }));
  return whichCourseView(courses, waiting.keep(context, { name: action.name, given, courses: brief }), 0, t);
}

export function choiceActions(actions: readonly CourseAction[]): Handler[] {
  const pick = onPress(pickCourse, async (call, { draftId, courseId }) => {
    const { name, given, courses = [] } = waiting.find(call.context, draftId)?.content ?? {};
    const action = actions.find((each) => each.name === name);
    if (!action || !courses.some(({ id }) => id === courseId)) return questionClosedView(call.t);
    // A question from a group may be answered in private, where a reader cannot show that they are in it.
    const course =
      action.role === "reader"
        ? runningCourse(call.context, courseId)
        : await pressedCourse(call, action.role, courseId);
    const reply = await action.perform(call, course, given as never);
    waiting.take(call.context, draftId);
    return { ...reply, audience: reply.audience ?? "private" };
  });
  return [
    { ...forOwners(pick), work: "heavy" },
    onPress(turnCourseChoice, ({ context, t }, { draftId, page }) => {
      const courses = waiting.find(context, draftId)?.content.courses;
      return courses ? replacing(whichCourseView(courses, draftId, page, t)) : questionClosedView(t);
    }),
  ];
}
