import { type Reply, replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { optionInEnglish } from "../../parsing/glossary.js";
import { nameKey } from "../../parsing/names.js";
import { createCourse, ownSubject } from "../../study/courses/create.js";
import {
  followCourse,
  joinCourseBoard,
  leaveCourse,
  setCourseMessages,
  shareWithTeachers,
} from "../../study/courses/follow.js";
import { COURSE_WORD, courseAtCode, setCourseCode } from "../../study/courses/links.js";
import { type Course, coursesInReach, coursesNamed, runningCourse } from "../../study/courses/reach.js";
import { adviceFor } from "../../study/today/advice.js";
import {
  changeLink,
  chooseCourseMessages,
  chooseCourseSharing,
  courseLeftView,
  courseLinkView,
  courseMessagesView,
  courseSharingView,
  followButton,
  followedView,
  joinCoursesBoard,
} from "../../views/courses/following.js";
import { joinedView } from "../../views/groups/membership.js";
import { type Command, type CommandCall, defineCommand, type Handler, onPress } from "../define.js";
import { COURSE_OPTION, type CourseAction, onCourse, pressedCourse, weighCourses } from "./choose.js";

type LinkChoice = Parameters<typeof setCourseCode>[2];

export function follow({ context, request, t }: CommandCall, course: Course, isByLink = false): Reply {
  const through = isByLink ? undefined : { groupChat: request.groupChat };
  const following = { callerName: request.callerName, through, unnamedExam: t.text("group.unnamedExam") };
  return followedView(followCourse(context, course, following), adviceFor(context), context.today, t);
}

const following: CourseAction<undefined> = {
  name: "follow",
  role: "reader",
  perform: (call, course) => follow(call, course),
};

const leaving: CourseAction<undefined> = {
  name: "leave",
  role: "follower",
  perform: ({ context, t }, course) => courseLeftView(course, leaveCourse(context, course), t),
};

const sharing: CourseAction<string> = {
  name: "share",
  role: "follower",
  perform: ({ context, t }, course, choice) =>
    courseSharingView(course, shareWithTeachers(context, course, choice ? choice === "on" : undefined), t),
};

const linking: CourseAction<LinkChoice> = {
  name: "link",
  role: "teacher",
  perform: ({ context, request: { startUrl }, t }, course, choice) =>
    courseLinkView(course, setCourseCode(context, course, choice), startUrl && startUrl + COURSE_WORD, t),
};

export const FOLLOWING_ACTIONS: readonly CourseAction[] = [following, leaving, sharing, linking];

/** Takes one of `words` from either end of a text, and leaves the rest as the course's name. */
export function wordAndCourse(words: readonly string[], text: string): [word: string, course: string] {
  if (words.includes(optionInEnglish(text))) return [optionInEnglish(text), ""];
  const all = text.replace(/->|→/g, " ").trim().split(/\s+/);
  const [word = ""] = [all[0], all.at(-1)].filter((each) => words.includes(each?.toLowerCase() ?? ""));
  return [word.toLowerCase(), (word ? all.toSpliced(all.indexOf(word), 1) : all).join(" ")];
}

export const followCommand: Command = defineCommand({
  name: "follow",
  description: message("course.follow.description"),
  example: message("course.follow.example"),
  // A code may be of a course that is not in the caller's reach yet.
  work: (call, { course = "" }) => (/[-_]/.test(course) ? "heavy" : weighCourses(call)),
  options: { course: { ...COURSE_OPTION, description: message("course.follow.option") } },
  run: (call, { course }) => {
    const linked = courseAtCode(call.context, course);
    return linked ? follow(call, linked, true) : onCourse(call, following, course, () => undefined);
  },
});

export const leave: Command = defineCommand({
  name: "leave",
  description: message("course.leave.description"),
  example: message("course.leave.example"),
  isForLeavers: true,
  options: { course: COURSE_OPTION },
  run: (call, { course }) => onCourse(call, leaving, course, () => undefined),
});

export const ON_OR_OFF: Pick<Command<"choice" | "course">, "options" | "fromText"> = {
  options: {
    choice: { description: message("group.share.option.choice"), choices: ["on", "off"] },
    course: COURSE_OPTION,
  },
  fromText: (text) => {
    const [choice, course] = wordAndCourse(["on", "off"], text);
    return { choice, course };
  },
};

export const share: Command = defineCommand({
  name: "share",
  description: message("course.share.description"),
  example: message("course.share.example"),
  isForLeavers: true,
  ...ON_OR_OFF,
  run: (call, { choice, course }) => onCourse(call, sharing, course, () => choice),
});

export const link: Command = defineCommand({
  name: "link",
  description: message("course.link.description"),
  example: message("course.link.example"),
  options: { course: { ...COURSE_OPTION, description: message("course.link.option") } },
  run: (call, { course: typed }) => {
    const { context, request } = call;
    const isName =
      ownSubject(context, typed).length > 0 ||
      coursesInReach(context, "teacher", request.groupChat).some((each) => nameKey(each.name) === nameKey(typed));
    const [word, name] = wordAndCourse(isName ? [] : ["new", "off"], typed);
    const choice = (word || "keep") as LinkChoice;
    const isCourse =
      word || request.groupChat || coursesNamed(coursesInReach(context, "teacher", undefined), name).length > 0;
    const topics = isCourse || !name ? [] : ownSubject(context, name);
    if (!topics[0]) return onCourse(call, linking, name, () => choice);
    const { courseId } = createCourse(context, undefined, { name: topics[0].subject, topics }, request.callerName);
    return linking.perform(call, runningCourse(context, courseId), choice);
  },
});

export const followingActions: readonly Handler[] = [
  onPress(followButton, async (call, { courseId }) => follow(call, pressedCourse(call, "reader", courseId))),
  onPress(chooseCourseSharing, async (call, { courseId, shares }) =>
    replacing(await sharing.perform(call, pressedCourse(call, "follower", courseId), shares ? "on" : "off")),
  ),
  onPress(changeLink, (call, { courseId, choice }) =>
    linking.perform(call, pressedCourse(call, "teacher", courseId), choice),
  ),
  onPress(chooseCourseMessages, (call, { courseId, getsMessages }) => {
    const course = pressedCourse(call, "follower", courseId);
    setCourseMessages(call.context, course, getsMessages === 1);
    return courseMessagesView(course, getsMessages === 1, call.t);
  }),
  onPress(joinCoursesBoard, (call, { courseId }) =>
    joinedView(
      joinCourseBoard(call.context, pressedCourse(call, "follower", courseId), call.request.callerName),
      undefined,
      call.t,
    ),
  ),
];
