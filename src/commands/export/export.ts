import { finished, pipeline } from "node:stream/promises";
import { createGzip, gunzipSync } from "node:zlib";
import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import type { ExportFormat } from "../../formats/export.js";
import { EXPORT_FILE_NAMES, EXPORT_FORMATS } from "../../formats/export.js";
import type { ExportPart, PartStart } from "../../study/import/export.js";
import { EXPORT_NOTES, exportView, nextPart, nothingToExportView } from "../../views/export.js";
import type { CommandCall, Feature } from "../define.js";
import { defineCommand, onPress } from "../define.js";
import { leavesOutMedia, writeExport } from "./exporters.js";

/** Well under what both platforms take, and under what an import does. */
const LARGEST_PLAIN_BYTES: Partial<Record<ExportFormat, number>> = { json: 1_000_000 };
const LARGEST_UPLOAD_BYTES = 8_000_000;
const LARGEST_UNPACKED_BYTES = 40_000_000;

/** A part is a whole file of its format, so parts can be imported one by one. */
async function exportPart(
  { context, request, t }: CommandCall,
  format: ExportFormat,
  start?: PartStart,
): Promise<Reply> {
  if (context.student.id === 0) return nothingToExportView(t);
  const gzip = createGzip();
  let packedBytes = 0;
  const part: ExportPart = {
    start,
    roomInBytes: () => Math.min(LARGEST_UPLOAD_BYTES - packedBytes, LARGEST_UNPACKED_BYTES - gzip.bytesWritten),
  };
  const chunks: Buffer[] = [];
  gzip.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    packedBytes += chunk.length;
  });
  await pipeline(await writeExport(context, format, request.caller.userId, t, part), gzip);
  await finished(gzip);
  const partNumber = start?.partNumber ?? (part.next && 1);
  const name = EXPORT_FILE_NAMES[format].replace(".", partNumber ? `-${partNumber}.` : ".");
  const packed = Buffer.concat(chunks);
  const isLarge = gzip.bytesWritten > (LARGEST_PLAIN_BYTES[format] ?? LARGEST_UPLOAD_BYTES);
  const file = isLarge ? { name: `${name}.gz`, bytes: packed } : { name, bytes: gunzipSync(packed) };
  return exportView({ format, file, partNumber, next: part.next, leavesOutMedia: leavesOutMedia(context, format) }, t);
}

export const exportCommand: Feature = {
  ...defineCommand({
    name: "export",
    description: message("export.description"),
    example: message("export.example"),
    isForLeavers: true,
    details: Object.entries(EXPORT_NOTES).map(([format, note]) => message("export.details", { format, note })),
    options: { format: { description: message("export.option.format"), choices: EXPORT_FORMATS } },
    work: "file",
    run: (call, { format }) => exportPart(call, (format || "json") as ExportFormat),
  }),
  actions: [onPress(nextPart, (call, { format, ...start }) => exportPart(call, format, start))],
};
