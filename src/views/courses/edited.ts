import { z } from "zod";
import type { Line } from "../../chat/reply.js";
import { aside, BLANK, link, type Reply, sentences } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import { type CourseChanges, hasChanges, UPDATE_MANNERS, type UpdateManner } from "../../planning/course.js";
import type { QuestionChanges } from "../../planning/course-questions.js";
import type { Day } from "../../scheduling/day.js";
import type { Course } from "../../study/courses/reach.js";
import type { CourseEdit } from "../../study/courses/versions.js";
import { type ButtonKind, defineButton, shared, shortcut, whole } from "../buttons.js";
import { someNames } from "../common.js";
import { undoButtons } from "../undo.js";
import { changeLines, courseExamLines, courseName, questionChangeLines } from "./changes.js";
import { changeLink, followButton } from "./following.js";

export const answerUpdate: ButtonKind<{ draftId: number; manner: UpdateManner | "cancels" }> = defineButton(
  "c-update",
  { draftId: whole, manner: z.enum([...UPDATE_MANNERS, "cancels"]) },
  { audience: "caller" },
);

const MOST_NAMES = 6;
const MOST_PREVIEWED = 12;

function summaryLines({ content }: CourseEdit, today: Day, t: Translator): Line[] {
  const { topics, exams } = content;
  return [
    t("course.summary", {
      name: courseName(content, t),
      count: topics.length,
      names: someNames(topics, MOST_NAMES, t),
    }),
    ...(exams.length > 0 ? courseExamLines(content, today, t) : [t("course.addExam")]),
  ];
}

/** For the whole group to see. */
export function coursePostView(edit: CourseEdit, today: Day, t: Translator): Reply {
  return {
    lines: [...summaryLines(edit, today, t), t("course.howToFollow"), t("course.rule")],
    buttons: [[shared(followButton.button(t.text("course.follow.button"), { courseId: edit.courseId }))]],
    audience: "group",
  };
}

export function courseMadeView(edit: CourseEdit, today: Day, t: Translator): Reply {
  const link = changeLink.button(t.text("course.link.button"), { courseId: edit.courseId, choice: "keep" });
  return {
    lines: [...summaryLines(edit, today, t), t("course.howToPublish")],
    buttons: [[link, ...undoButtons(edit.changeId, t)]],
  };
}

/** It is worded for the class, so that the teacher can forward it as it is. */
export function courseInvitationView(
  { content }: CourseEdit,
  code: string,
  url: string | undefined,
  t: Translator,
): Reply {
  const name = courseName(content, t);
  return {
    lines: [
      t("course.summary", { name, count: content.topics.length, names: someNames(content.topics, MOST_NAMES, t) }),
      t("course.link.on", { name }),
      t("course.link.code", { code }),
      ...(url ? [[link(t.text("course.link.text", { name }), url + code)]] : []),
      BLANK,
      t("start.course.forward"),
    ],
    buttons: [[shortcut(t.text("help.teaching.next"), "help", "teaching")]],
  };
}

export function courseEditedView({ content, changes, followerCount, changeId }: CourseEdit, t: Translator): Reply {
  if (!hasChanges(changes) && changeId === undefined) return aside(t("course.unchanged"));
  return {
    lines: [
      sentences(
        t("course.changed", { name: courseName(content, t) }),
        ...changeLines({ ...changes, corrected: undefined }, MOST_NAMES, t),
      ),
      ...(changes.hasEnded ? [t("course.end.note")] : []),
      ...(followerCount > 0 ? [t("course.followersTold", { count: followerCount })] : []),
    ],
    buttons: [undoButtons(changeId, t)],
    audience: "caller",
  };
}

export interface UpdatePreview {
  changes: CourseChanges;
  questions: QuestionChanges;
  draftId: number;
  /** A whole list may be taken in other ways too. */
  manner: UpdateManner;
}

export function updatePreviewView(
  course: Course,
  { changes, questions, draftId, manner: usual }: UpdatePreview,
  t: Translator,
): Reply {
  if (!hasChanges(changes)) return aside(t("course.unchanged"));
  const answer = (manner: UpdateManner | "cancels") =>
    answerUpdate.button(t.text("course.update.answer", { manner }), { draftId, manner });
  const { renamed, removed } = changes;
  return {
    lines: [
      t("course.update.preview", { name: courseName(course, t) }),
      ...changeLines({ ...changes, corrected: undefined }, MOST_PREVIEWED, t),
      ...questionChangeLines(questions, t),
      ...(renamed.count + removed.count > 0 ? [t("course.update.marksStay")] : []),
    ],
    buttons: [
      [
        answerUpdate.button(t.text("course.update.answer", { manner: "renames" }), { draftId, manner: usual }),
        answer("cancels"),
      ],
      usual !== "renames"
        ? []
        : [
            ...(renamed.count > 0 ? [answer("replaces")] : []),
            ...(renamed.count + removed.count + questions.removed.count > 0 ? [answer("adds")] : []),
          ],
    ],
    audience: "caller",
  };
}

export const updateCancelledView = (t: Translator): Reply => aside(t("course.cancelled"));

export function courseFileView(course: Course, json: string, t: Translator): Reply {
  return {
    lines: [t("course.export.done", { name: courseName(course, t) })],
    file: { kind: "document", name: "course.json", bytes: Buffer.from(json) },
  };
}
