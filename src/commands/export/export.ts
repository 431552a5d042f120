import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { message } from "../../core/message.js";
import { EXPORT_FILE_NAMES, EXPORT_FORMATS, type ExportFormat } from "../../formats/export.js";
import { EXPORT_NOTES, exportView, nothingToExportView } from "../../views/export.js";
import { defineCommand, type Feature } from "../define.js";
import { EXPORTERS } from "./exporters.js";

/** Well under what both platforms take, and under what an import does. */
const LARGEST_PLAIN_BYTES: Partial<Record<ExportFormat, number>> = { json: 1_000_000 };
const LARGEST_UPLOAD_BYTES = 8_000_000;

export const exportCommand: Feature = defineCommand({
  name: "export",
  description: message("export.description"),
  example: message("export.example"),
  isForLeavers: true,
  details: Object.entries(EXPORT_NOTES).map(([format, note]) => message("export.details", { format, note })),
  options: { format: { description: message("export.option.format"), choices: EXPORT_FORMATS } },
  isLongWork: () => true,
  run: async ({ context, request, t }, args) => {
    if (context.student.id === 0) return nothingToExportView(t);
    const format = (args.format || "json") as ExportFormat;
    const name = EXPORT_FILE_NAMES[format];
    const bytes = Buffer.from(await EXPORTERS[format](context, request.caller.userId, t));
    const isLarge = bytes.length > (LARGEST_PLAIN_BYTES[format] ?? LARGEST_UPLOAD_BYTES);
    const file = isLarge ? { name: `${name}.gz`, bytes: await promisify(gzip)(bytes) } : { name, bytes };
    return exportView(format, file, t);
  },
});
