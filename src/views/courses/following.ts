import { z } from "zod";
import type { Button } from "../../chat/reply.js";
import { aside, link, type Reply } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { Followed } from "../../study/courses/follow.js";
import type { Course } from "../../study/courses/reach.js";
import type { Advice } from "../../study/today/advice.js";
import { type ButtonKind, defineButton, type NumberButton, whole } from "../buttons.js";
import { seePlanButton, whatsDueButton } from "../common.js";
import { limitOffer, reminderOffer, withOffers } from "../offers.js";
import { undoButtons } from "../undo.js";
import { courseExamLines, courseName } from "./changes.js";

export const followButton: NumberButton<"courseId"> = defineButton("follow", { courseId: whole });
export const chooseCourseSharing: NumberButton<"courseId" | "shares"> = defineButton(
  "c-share",
  { courseId: whole, shares: whole },
  { isForLeavers: true },
);
export const chooseCourseMessages: NumberButton<"courseId" | "getsMessages"> = defineButton(
  "c-tell",
  { courseId: whole, getsMessages: whole },
  { isForLeavers: true },
);
export const joinCoursesBoard: NumberButton<"courseId"> = defineButton("c-board", { courseId: whole });
export const changeLink: ButtonKind<{ courseId: number; choice: "keep" | "new" | "off" }> = defineButton("c-link", {
  courseId: whole,
  choice: z.enum(["keep", "new", "off"]),
});

export function followedView(
  { courseId, content, wasFollowing, getsMessages, canJoinBoard, newTopicCount: count, changeId }: Followed,
  advice: Advice,
  today: Day,
  t: Translator,
): Reply {
  const name = courseName(content, t);
  const messages = messagesButton(courseId, getsMessages, t);
  const board = canJoinBoard ? [joinCoursesBoard.button(t.text("course.follow.board"), { courseId })] : [];
  if (wasFollowing && changeId === undefined)
    return { ...aside(t("course.follow.already", { name })), buttons: getsMessages ? undefined : [[messages]] };
  const exams = courseExamLines(content, today, t);
  const reply = {
    lines: [
      t("course.follow.done", { name, count, kept: Math.max(content.topics.length - count, 0) }),
      ...exams,
      t("course.rule"),
      ...(getsMessages ? [t("course.messages.on")] : []),
    ],
    buttons: [
      [exams.length > 0 ? seePlanButton(t) : whatsDueButton(t), ...undoButtons(changeId, t)],
      [...board, messages],
    ],
    audience: "private",
    acknowledgement: t.text("group.acknowledgement"),
  } as const;
  return withOffers(reply, limitOffer(advice, t), reminderOffer(advice, t));
}

export function courseLeftView(course: Course, changeId: number | undefined, t: Translator): Reply {
  return { lines: [t("course.leave.done", { name: courseName(course, t) })], buttons: [undoButtons(changeId, t)] };
}

export function courseSharingView(course: Course, shares: boolean, t: Translator): Reply {
  const other = chooseCourseSharing.button(t.text(shares ? "course.share.stop" : "group.share.accept"), {
    courseId: course.id,
    shares: Number(!shares),
  });
  return {
    lines: [
      t(shares ? "course.share.on" : "course.share.off", { name: courseName(course, t) }),
      t("course.share.reveals"),
    ],
    buttons: [[other]],
  };
}

/** `url` wants only the code, on a platform that has links to a bot. */
export function courseLinkView(
  course: Course,
  { code, changeId }: { code: string | null; changeId?: number },
  url: string | undefined,
  t: Translator,
): Reply {
  const name = courseName(course, t);
  if (code === null) return { lines: [t("course.link.off", { name })], buttons: [undoButtons(changeId, t)] };
  const change = (choice: "new" | "off") =>
    changeLink.button(t.text("course.link.change", { choice }), { courseId: course.id, choice });
  return {
    lines: [
      t("course.link.on", { name }),
      t("course.link.code", { code }),
      ...(url ? [[link(t.text("course.link.text", { name }), url + code)]] : []),
      t("course.link.terms"),
    ],
    buttons: [[change("new"), change("off")]],
  };
}

function messagesButton(courseId: number, getsMessages: boolean, t: Translator): Button {
  const label = t.text(getsMessages ? "course.messages.stop" : "course.messages.start");
  return chooseCourseMessages.button(label, { courseId, getsMessages: Number(!getsMessages) });
}

export function courseMessagesView({ id }: Course, getsMessages: boolean, t: Translator): Reply {
  return {
    lines: [t(getsMessages ? "course.messages.on" : "course.messages.off")],
    buttons: [[messagesButton(id, getsMessages, t)]],
  };
}
