import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { aside } from "../chat/reply.js";
import { EXPORT_FORMATS, EXPORTERS, type ExportFormat } from "../formats/export.js";
import { defineCommand, type Feature, shortcut } from "./define.js";

/** Well under what both platforms take, and under what an import does. */
const LARGEST_PLAIN_BYTES: Partial<Record<ExportFormat, number>> = { json: 1_000_000 };
const LARGEST_UPLOAD_BYTES = 8_000_000;

const NOTES: Record<ExportFormat, string> = {
  json: "Everything I hold about you. Send it to any Ebbing bot to carry on there.",
  csv: "Your marks, a row each, for Excel or any spreadsheet.",
  tracker: "Your topics and their progress, for the forgetting-curve tracker.",
  fluent: "Your topics and their progress, for Fluent.",
  ics: "Your plan, an all-day event a day. Import it into a calendar of its own, and again when the plan has moved.",
};

export const exportCommand: Feature = defineCommand({
  name: "export",
  description: "Take your data with you",
  example: "/export csv",
  isForLeavers: true,
  details: Object.entries(NOTES).map(([format, note]) => `${format}: ${note}`),
  options: {
    format: { description: "Which kind of file (default: json, which holds everything)", choices: EXPORT_FORMATS },
  },
  run: async ({ context, request }, args) => {
    if (context.student.id === 0) return aside("I hold nothing about you, so there is nothing to export.");
    const format = (args.format || "json") as ExportFormat;
    const { fileName, write } = EXPORTERS[format];
    const bytes = Buffer.from(await write(context, request.caller.userId));
    const isLarge = bytes.length > (LARGEST_PLAIN_BYTES[format] ?? LARGEST_UPLOAD_BYTES);
    return {
      lines: [[NOTES[format]]],
      file: {
        kind: "document",
        name: isLarge ? `${fileName}.gz` : fileName,
        bytes: isLarge ? await promisify(gzip)(bytes) : bytes,
      },
      buttons: [format === "json" ? [shortcut("As a spreadsheet", "export", "csv")] : []],
    };
  },
});
