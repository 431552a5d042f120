import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { isStillConfirmable } from "../../study/conversation/confirmation.js";
import { namedFollowers } from "../../study/courses/listing.js";
import type { Course } from "../../study/courses/reach.js";
import {
  listTeachers,
  makeTeacher,
  removeFollower,
  removeTeacher,
  setOpen,
  takeOutOfGroup,
} from "../../study/courses/teachers.js";
import { editCourse } from "../../study/courses/versions.js";
import { outdatedView } from "../../views/common.js";
import { courseEditedView, updateCancelledView } from "../../views/courses/edited.js";
import type { RoleStep } from "../../views/courses/markbook-buttons.js";
import { cancelCourseStep, takeRoleStep } from "../../views/courses/markbook-buttons.js";
import {
  courseOpenView,
  roleChangedView,
  roleQuestionView,
  teachersView,
  whichTeacherView,
} from "../../views/courses/roles.js";
import type { Command, CommandCall, Handler } from "../define.js";
import { defineCommand, onPress } from "../define.js";
import { adminGroupChatOf } from "../groups/group-chat.js";
import type { CourseAction } from "./choose.js";
import { COURSE_OPTION, onCourse, pressedCourse } from "./choose.js";
import { EDITING } from "./editing.js";
import { ON_OR_OFF } from "./following.js";

const listing: CourseAction<undefined> = {
  name: "teachers",
  role: "keeper",
  perform: ({ context, t }, course) => teachersView(course, listTeachers(context, course), t),
};

const opening: CourseAction<string> = {
  name: "open",
  role: "teacher",
  perform: ({ context, t }, course, choice) => {
    setOpen(context, course, choice !== "off");
    return courseOpenView(course, choice !== "off", t);
  },
};

const ending: CourseAction<undefined> = {
  name: "end",
  role: "teacher",
  perform: ({ context, t }, course) => roleQuestionView(course, "end", context.today, t),
};

const detaching: CourseAction<undefined> = {
  name: "detach",
  role: "reader",
  perform: ({ context, t }, course) => roleQuestionView(course, "detach", context.today, t),
};

export const ROLE_ACTIONS: readonly CourseAction[] = [listing, opening, ending, detaching];

export const teachers: Command = defineCommand({
  name: "teachers",
  description: message("course.teachers.description"),
  example: message("course.teachers.example"),
  options: { course: COURSE_OPTION },
  run: (call, { course }) => onCourse(call, listing, course, () => undefined),
});

export const open: Command = defineCommand({
  name: "open",
  description: message("course.open.description"),
  example: message("course.open.example"),
  ...EDITING,
  ...ON_OR_OFF,
  run: (call, { choice, course }) => onCourse(call, opening, course, () => choice),
});

export const end: Command = defineCommand({
  name: "end",
  description: message("course.end.description"),
  example: message("course.end.example"),
  ...EDITING,
  options: { course: COURSE_OPTION },
  run: (call, { course }) => onCourse(call, ending, course, () => undefined),
});

export const detach: Command = defineCommand({
  name: "detach",
  description: message("course.detach.description"),
  example: message("course.detach.example"),
  ...EDITING,
  options: { course: COURSE_OPTION },
  run: async (call, { course }) => {
    await adminGroupChatOf(call);
    return onCourse(call, detaching, course, () => undefined);
  },
});

async function confirmEnding(call: CommandCall, courseId: number, step: "end" | "detach"): Promise<Reply> {
  const { context, t } = call;
  if (step === "end") {
    const { id } = pressedCourse(call, "teacher", courseId);
    return replacing(
      courseEditedView(
        editCourse(context, id, (content) => ({ ...content, isEnded: true })),
        t,
      ),
    );
  }
  await adminGroupChatOf(call);
  const course = pressedCourse(call, "reader", courseId);
  takeOutOfGroup(context, course);
  return { ...roleChangedView(course, step, t), audience: "caller" };
}

function changePeople({ context, t }: CommandCall, course: Course, step: RoleStep, at: number): Reply {
  const taught = listTeachers(context, course);
  if (step === "list") return teachersView(course, taught, t);
  if (step === "dismiss" || step === "drop") {
    const teacher = taught.find(({ id }) => id === at);
    if (!teacher || step === "dismiss")
      return teacher ? replacing(roleQuestionView(course, "drop", at, t, teacher)) : outdatedView(t);
    removeTeacher(context, course, at);
    return roleChangedView(course, step, t, teacher);
  }
  const followers = namedFollowers(context, course.id).filter(
    ({ studentId }) => !taught.some((one) => one.studentId === studentId) || step === "doubt" || step === "remove",
  );
  if (step === "pick") return replacing(whichTeacherView(course, followers, at, t));
  const follower = followers.find(({ id }) => id === at);
  if (!follower) return outdatedView(t);
  if (step !== "make" && step !== "remove")
    return replacing(roleQuestionView(course, step === "offer" ? "make" : "remove", at, t, follower));
  if (step === "make") makeTeacher(context, course, follower);
  else removeFollower(context, course, follower);
  return roleChangedView(course, step, t, follower);
}

export const roleActions: readonly Handler[] = [
  onPress(takeRoleStep, (call, { courseId, step, at }) => {
    if (step !== "end" && step !== "detach")
      return changePeople(call, pressedCourse(call, "keeper", courseId), step, at);
    return isStillConfirmable(call.context, at) ? confirmEnding(call, courseId, step) : outdatedView(call.t);
  }),
  onPress(cancelCourseStep, ({ t }) => replacing(updateCancelledView(t))),
];
