import { type Message, message } from "../../core/message.js";
import { type Refusal, refusal } from "../../core/refusal.js";
import type { ZipEntries } from "./archives.js";

// What no reader knows is refused by name.

const ZIPPED_KINDS: [entry: string, name: string][] = [
  ["ppt/presentation.xml", "PowerPoint"],
  ["content.xml", "OpenDocument"],
  ["Index/Document.iwa", "iWork"],
  ["META-INF/container.xml", "EPUB"],
];

const TEXT_KINDS: [start: RegExp, name: string][] = [
  [/^\{\\rtf/, "RTF"],
  [/^\s*<(!doctype(?! quiz)|html|table>?\s*<|table \w+=)/i, "HTML"],
  [/^\s*<\?xml(?![\s\S]*<quiz[\s>])/, "XML"],
  [/^BEGIN:VCALENDAR/, "iCalendar"],
  [/^BEGIN:VCARD/, "vCard"],
  [/^(%.*\n|\n)*\\documentclass/, "LaTeX"],
  [/^(WEBVTT|1\n\d\d:\d\d:\d\d,\d+ -->)/, "SRT"],
  [/\n---\n.+\n@@@\n/s, "Mochi"],
  [/^\s*- .* #card\s*$/m, "Logseq"],
  [/^MC\t.*\t(in)?correct\t/im, "Blackboard"],
  [/^NewQuestion,/m, "Brightspace"],
];

export function wrongKindRefusal(cause: Message): Refusal {
  return refusal("file.causeAndWhatIRead", { cause });
}

export function unknownZipRefusal(entries: ZipEntries): Refusal {
  const [, name = "ZIP"] = ZIPPED_KINDS.find(([entry]) => entry in entries) ?? [];
  return wrongKindRefusal(message("file.isFormat", { name }));
}

/** Some formats are text, and would pass for a list. */
export function checkNotOtherFormat(text: string): void {
  if (text.startsWith("%PDF-")) throw refusal("file.isPdf");
  const [, name] = TEXT_KINDS.find(([start]) => start.test(text.slice(0, 5_000))) ?? [];
  if (name) throw wrongKindRefusal(message("file.isFormat", { name }));
}

/** Only for what is not text, as a list that begins with "BMI" or "SQLite" has a signature too. */
export async function binaryRefusal(bytes: Uint8Array): Promise<Refusal> {
  const { fileTypeFromBuffer } = await import("file-type");
  // It throws on some files that are cut short.
  const type = await fileTypeFromBuffer(bytes.subarray(0, 64)).catch(() => undefined);
  if (!type) return wrongKindRefusal(message("file.notText"));
  if (/^(image|video)\//.test(type.mime)) return wrongKindRefusal(message("file.isPicture"));
  if (type.ext === "pdf") return refusal("file.isPdf");
  if (type.ext === "cfb") return wrongKindRefusal(message("file.isOldOffice"));
  return wrongKindRefusal(message("file.isFormat", { name: type.ext.toUpperCase() }));
}
