import { z } from "zod";
import { type Button, type Line, type Reply, say, sentences } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { fullDateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Mark } from "../../scheduling/mark.js";
import type { ClassTest, ClassTestRow } from "../../study/courses/class-tests.js";
import type { Receipt } from "../../study/marks/receipt.js";
import { type ButtonKind, defineButton, shared, whole } from "../buttons.js";
import { markWords } from "../common.js";
import { receiptView } from "../marks/receipt.js";
import { undoButtons } from "../undo.js";
import { courseName } from "./changes.js";

type TestButton = ButtonKind<{ testId: number; code: string }>;

const shape = { testId: whole, code: z.string() };

export const enterMark: TestButton = defineButton("c-mark", shape, {
  ask: { question: message("course.test.question"), example: message("course.test.answer") },
});
export const takeQuiz: TestButton = defineButton("c-quiz", shape);

/** It says who will see the result, as a student must know that before they take it. */
export function testLine({ name: topic, outOf, dueDay }: ClassTestRow, name: string, t: Translator): Line {
  return sentences(
    outOf === null ? t("course.quiz.post", { name, topic }) : t("course.test.post", { name, topic, outOf }),
    dueDay !== null && t("course.test.due", { date: fullDateWords(dueDay, t) }),
    t("course.test.seen"),
  );
}

export function testButton({ id: testId, code, outOf }: ClassTestRow, t: Translator): Button {
  return outOf === null
    ? takeQuiz.button(t.text("course.quiz.button"), { testId, code })
    : enterMark.button(t.text("course.test.button"), { testId, code });
}

export function testPostView(test: ClassTest, t: Translator): Reply {
  return {
    lines: [
      testLine(test, courseName(test.course, t), t),
      t("course.test.terms"),
      ...(test.takerCount > 0 ? [t("course.test.takers", { count: test.takerCount })] : []),
    ],
    buttons: [[shared(testButton(test, t))]],
    audience: "group",
  };
}

export function testSetView(test: ClassTest, changeId: number | undefined, t: Translator): Reply {
  return {
    lines: [
      testLine(test, courseName(test.course, t), t),
      changeId ? t("course.test.set") : t("course.test.takers", { count: test.takerCount }),
    ],
    buttons: [undoButtons(changeId, t)],
  };
}

export function markEnteredView(
  { name }: ClassTest,
  { mark, receipt, changeId }: { mark: Mark; receipt?: Receipt; changeId?: number },
  t: Translator,
): Reply {
  if (receipt) return { ...receiptView(receipt, t), replaces: false };
  return {
    lines: [t("course.test.corrected", { topic: name, mark: markWords(mark, t) })],
    buttons: [undoButtons(changeId, t)],
  };
}

export const quizTakenView = ({ name }: ClassTest, t: Translator): Reply =>
  say(t("course.quiz.taken", { topic: name }));
