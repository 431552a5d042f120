import { z } from "zod";
import { message } from "../../core/message.js";
import type { DateOrder } from "../../study/import/pending.js";
import { type ButtonKind, defineButton, type NumberButton, whole } from "../buttons.js";

const draft = { draftId: whole };

export const pasteList: NumberButton = defineButton(
  "paste",
  {},
  { ask: { question: message("import.paste.question"), example: message("import.paste.example"), isLong: true } },
);
export const chooseFile: NumberButton = defineButton(
  "file",
  {},
  { ask: { question: message("import.file.question"), example: message("import.file.example"), isFile: true } },
);
export const pickDateOrder: ButtonKind<{ draftId: number; dates: DateOrder }> = defineButton("dates", {
  ...draft,
  dates: z.enum(["dmy", "mdy"]),
});
export const pickFileScale: NumberButton<"draftId" | "outOf"> = defineButton("scale", { ...draft, outOf: whole });
export const typeFileScale: NumberButton<"draftId"> = defineButton("outof", draft, {
  ask: { question: message("import.scale.question"), example: message("import.scale.example") },
});
export const confirmImport: NumberButton<"draftId" | "areKnown"> = defineButton("import", {
  ...draft,
  areKnown: whole,
});
export const cancelImport: NumberButton<"draftId"> = defineButton("unimport", draft);
