import { z } from "zod";
import { message } from "../../core/message.js";
import type { ColumnRole } from "../../parsing/column-roles.js";
import { COLUMN_ROLES } from "../../parsing/column-roles.js";
import type { KeyStyle } from "../../parsing/key-styles.js";
import { KEY_STYLES } from "../../parsing/key-styles.js";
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
export const pickKeyStyle: ButtonKind<{ draftId: number; keys: KeyStyle }> = defineButton("keys", {
  ...draft,
  keys: z.enum(KEY_STYLES),
});
export const pickListKind: ButtonKind<{ draftId: number; listAs: "topics" | "cards" }> = defineButton("list-as", {
  ...draft,
  listAs: z.enum(["topics", "cards"]),
});
export const pickFileScale: NumberButton<"draftId" | "outOf"> = defineButton("scale", { ...draft, outOf: whole });
export const typeFileScale: NumberButton<"draftId"> = defineButton("outof", draft, {
  ask: { question: message("import.scale.question"), example: message("import.scale.example") },
});
export const confirmImport: NumberButton<"draftId" | "areKnown" | "replaces"> = defineButton("import", {
  ...draft,
  areKnown: whole,
  replaces: whole,
});
export const cancelImport: NumberButton<"draftId"> = defineButton("unimport", draft);

/** A table is told by the key of its headings, or where that is empty, is the first. */
export type AtTable = { draftId: number; key: string };

const table = { ...draft, key: z.string() };

export const showPreview: NumberButton<"draftId"> = defineButton("preview", draft);
export const showColumns: ButtonKind<AtTable & { page: number }> = defineButton("columns", { ...table, page: whole });
export const showColumn: ButtonKind<AtTable & { column: number }> = defineButton("column", { ...table, column: whole });
export const pickRole: ButtonKind<AtTable & { column: number; role: ColumnRole }> = defineButton("role", {
  ...table,
  column: whole,
  role: z.enum(COLUMN_ROLES),
});
export const toggleHeadings: ButtonKind<AtTable> = defineButton("headings", table);
export const notPeople: ButtonKind<AtTable> = defineButton("no-people", table);
export const acceptColumns: ButtonKind<AtTable> = defineButton("mapped", table);
export const arePeople: NumberButton<"draftId"> = defineButton("people", draft);
export const showEncodings: NumberButton<"draftId"> = defineButton("letters", draft);
export const pickEncoding: NumberButton<"draftId" | "index"> = defineButton("encoding", { ...draft, index: whole });
export const dropHeadings: NumberButton<"draftId"> = defineButton("flat", draft);
export const pickBothWays: NumberButton<"draftId" | "isOn"> = defineButton("both-ways", { ...draft, isOn: whole });
export const turnParts: NumberButton<"draftId" | "page"> = defineButton("parts", { ...draft, page: whole });
export const tickPart: NumberButton<"draftId" | "page" | "place"> = defineButton("part", {
  ...draft,
  page: whole,
  place: whole,
});
export const pasteMore: NumberButton<"draftId"> = defineButton("paste-more", draft, {
  ask: {
    question: message("import.more.question"),
    example: message("import.paste.example"),
    isLong: true,
    isFreeText: true,
  },
});
