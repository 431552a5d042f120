import { aside, type Reply, type ReplyFile } from "../chat/reply.js";
import { type Message, message } from "../core/message.js";
import type { ExportFormat } from "../formats/export.js";
import type { Translator } from "../language/translator.js";
import { shortcut } from "./buttons.js";

export const EXPORT_NOTES: Readonly<Record<ExportFormat, Message>> = {
  json: message("export.note.json"),
  csv: message("export.note.csv"),
  tracker: message("export.note.tracker"),
  fluent: message("export.note.fluent"),
  ics: message("export.note.ics"),
  anki: message("export.note.anki"),
};

export function exportView(format: ExportFormat, file: Omit<ReplyFile, "kind">, t: Translator): Reply {
  return {
    lines: [t.of(EXPORT_NOTES[format])],
    file: { kind: "document", ...file },
    buttons: [format === "json" ? [shortcut(t.text("export.asSpreadsheet"), "export", "csv")] : []],
  };
}

export function nothingToExportView(t: Translator): Reply {
  return aside(t("export.nothing"));
}
