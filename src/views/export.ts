import { z } from "zod";
import { aside, type Reply, type ReplyFile } from "../chat/reply.js";
import { type Message, message } from "../core/message.js";
import type { ExportFormat } from "../formats/export.js";
import { EXPORT_FORMATS } from "../formats/export.js";
import type { Translator } from "../language/translator.js";
import type { PartStart } from "../study/import/export.js";
import type { ButtonKind } from "./buttons.js";
import { defineButton, shortcut, whole } from "./buttons.js";

export const EXPORT_NOTES: Readonly<Record<ExportFormat, Message>> = {
  json: message("export.note.json"),
  csv: message("export.note.csv"),
  tracker: message("export.note.tracker"),
  fluent: message("export.note.fluent"),
  ics: message("export.note.ics"),
  anki: message("export.note.anki"),
};

export const nextPart: ButtonKind<Pick<PartStart, keyof PartStart> & { format: ExportFormat }> = defineButton(
  "export",
  { format: z.enum(EXPORT_FORMATS), partNumber: whole, topicId: whole, questionIndex: whole },
  { isForLeavers: true },
);

interface Exported {
  format: ExportFormat;
  file: Omit<ReplyFile, "kind">;
  /** An export that fits in one file has none. */
  partNumber?: number;
  next?: PartStart;
  /** The student has pictures or sounds that the file does not carry. */
  leavesOutMedia: boolean;
}

export function exportView({ format, file, partNumber, next, leavesOutMedia }: Exported, t: Translator): Reply {
  const buttons = next
    ? [nextPart.button(t.text("export.nextPart", { partNumber: next.partNumber }), { format, ...next })]
    : format === "json" && !partNumber
      ? [shortcut(t.text("export.asSpreadsheet"), "export", "csv")]
      : [];
  return {
    lines: [
      partNumber ? t(next ? "export.part" : "export.lastPart", { partNumber }) : t.of(EXPORT_NOTES[format]),
      ...(leavesOutMedia ? [t(format === "json" ? "export.withoutCourseMedia" : "export.withoutMedia")] : []),
    ],
    file: { kind: "document", ...file },
    buttons: [buttons],
  };
}

export function nothingToExportView(t: Translator): Reply {
  return aside(t("export.nothing"));
}
