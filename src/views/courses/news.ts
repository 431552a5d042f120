import { BLANK, type Button, type Line, MOST_IN_A_ROW, MOST_ROWS, type Reply, sentences } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { CourseNews, NewsItem } from "../../study/courses/catch-up.js";
import { defineButton, type NumberButton, whole } from "../buttons.js";
import { markWords, namesOf } from "../common.js";
import { gameResultLines, undoGameButtons } from "../games/replies.js";
import { changeLines, courseName } from "./changes.js";
import { testButton, testLine } from "./class-tests.js";
import { chooseCourseMessages } from "./following.js";

export const removeGivenMark: NumberButton<"entryId"> = defineButton("c-unmark", { entryId: whole });

const MOST_NAMES = 3;
const MOST_TESTS = 2;
const MOST_LINES = 8;

function newsLines(items: NewsItem, name: string, t: Translator): Line[] {
  switch (items.kind) {
    case "changes":
      return [sentences(t("course.news.changes", { name }), ...changeLines(items, MOST_NAMES, t))];
    case "marks": {
      const { given, withdrawnCount } = items;
      const marks = { ...given, first: given.first.map(({ topic, mark }) => `${topic} ${markWords(mark, t)}`) };
      const isCorrection = String(given.first.every((each) => each.isCorrection));
      return [
        ...(given.count > 0
          ? [t("course.news.marks", { name, isCorrection, count: given.count, marks: namesOf(marks, MOST_NAMES, t) })]
          : []),
        ...(withdrawnCount > 0 ? [t("course.news.withdrawn", { name, count: withdrawnCount })] : []),
      ];
    }
    case "played":
      return gameResultLines(items, name, t);
    case "refused":
      return [t("course.news.refused", { name, reason: items.reason })];
    case "tests":
      return [];
  }
}

function newsButtons({ items, tests }: CourseNews, t: Translator): Button[] {
  const marks = items.flatMap((each) => (each.kind === "marks" && each.given.count === 1 ? each.given.first : []));
  return [
    ...tests.slice(-MOST_TESTS).map((test) => {
      const { label, data } = testButton(test, t);
      return { label: tests.length > 1 ? `${label}: ${test.name}` : label, data };
    }),
    ...marks.slice(-1).map(({ entryId }) => removeGivenMark.button(t.text("course.marks.remove"), { entryId })),
    ...undoGameButtons(
      items.findLast((each) => each.kind === "played"),
      t,
    ),
  ];
}

const newsRow = (news: CourseNews[], t: Translator): Button[] =>
  news.flatMap((each) => newsButtons(each, t)).slice(0, MOST_IN_A_ROW);

export const countNewsButtons = (news: CourseNews[], t: Translator): number => newsRow(news, t).length;

/** It goes first, as the end of a long reply may be cut. */
export function withCourseNews(reply: Reply, news: CourseNews[], t: Translator): Reply {
  const lines = news.flatMap((each) => [
    ...each.items.flatMap((items) => newsLines(items, courseName(each, t), t)),
    ...each.tests.slice(-MOST_TESTS).map((test) => testLine(test, courseName(each, t), t)),
  ]);
  if (lines.length === 0) return reply;
  const row = newsRow(news, t);
  return {
    ...reply,
    lines: [...lines.slice(-MOST_LINES), BLANK, ...reply.lines],
    buttons: [...(reply.buttons ?? []).filter(({ length }) => length > 0), row].slice(0, MOST_ROWS),
    audience: "private",
  };
}

/** Undefined unless there is a mark or a test to tell of. Other news waits for the student's next command. */
export function courseMessageView(news: CourseNews[], t: Translator): Reply | undefined {
  const told = news.find(
    ({ items, tests }) => tests.length > 0 || items.some(({ kind }) => kind === "marks" || kind === "played"),
  );
  if (!told) return undefined;
  const { lines, buttons = [] } = withCourseNews({ lines: [] }, news, t);
  const stop = chooseCourseMessages.button(t.text("course.messages.stop"), {
    courseId: told.courseId,
    getsMessages: 0,
  });
  return { lines: lines.slice(0, -1), buttons: [...buttons, [stop]], audience: "private" };
}
