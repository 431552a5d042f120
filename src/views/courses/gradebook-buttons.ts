import { z } from "zod";
import type { Button } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import type { Seal } from "../../study/conversation/sealed-drafts.js";
import type { NumberButton } from "../buttons.js";
import { type ButtonKind, defineButton, whole } from "../buttons.js";

// The names are short, as the draft's key takes a third of a button's data.
const STEPS = [
  "home",
  "tests",
  "test",
  "map",
  "rows",
  "row",
  "is",
  "names",
  "yes",
  "same",
  "all",
  "blank",
  "send",
  "stop",
] as const;

/** `at` is a test, a row or a page, and `value` what is said of it. */
export type SheetStep = Seal & { step: (typeof STEPS)[number]; at: number; value: number };

const seal = { draftId: whole, key: z.string() };

export const sheetStep: ButtonKind<SheetStep> = defineButton("g", {
  ...seal,
  step: z.enum(STEPS),
  at: whole,
  value: whole,
});
export const typeTotal: ButtonKind<Seal & { at: number }> = defineButton(
  "g-total",
  { ...seal, at: whole },
  { ask: { question: message("gradebook.total.question"), example: message("gradebook.total.answer") } },
);

export const typeTestName: ButtonKind<Seal & { at: number }> = defineButton(
  "g-name",
  { ...seal, at: whole },
  { ask: { question: message("gradebook.name.question"), example: message("gradebook.name.answer") } },
);

export const typeTestDate: ButtonKind<Seal & { at: number }> = defineButton(
  "g-date",
  { ...seal, at: whole },
  { ask: { question: message("gradebook.date.question"), example: message("gradebook.date.answer") } },
);

export const pasteMarks: NumberButton<"courseId"> = defineButton(
  "g-paste",
  { courseId: whole },
  {
    ask: {
      question: message("gradebook.paste.question"),
      example: message("gradebook.paste.answer"),
      isLong: true,
      isQuiz: true,
    },
  },
);

export function stepButton(label: string, sheet: { seal: Seal }, step: SheetStep["step"], at = 0, value = 0): Button {
  return sheetStep.button(label, { ...sheet.seal, step, at, value });
}
