import { gunzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { LIMITS, unpacksTooLargeRefusal } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { decodeUnicode } from "../unicode.js";

export function wrongKindRefusal(cause: Message): Refusal {
  return new Refusal(message("file.causeAndWhatIRead", { cause }));
}

/** A web page has no signature. */
const MARKUP = /^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)/i;

const headOf = (bytes: Uint8Array): string => Buffer.from(bytes.subarray(0, 64)).toString("latin1");

// file-type would look inside an archive, and unpacking is done only where its size is limited.
export const isZip = (bytes: Uint8Array): boolean => headOf(bytes).startsWith("PK\x03\x04");
export const isGzip = (bytes: Uint8Array): boolean => headOf(bytes).startsWith("\x1f\x8b");

export function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.unpackedBytes });
  } catch (error) {
    throw error instanceof RangeError ? unpacksTooLargeRefusal() : new Refusal(message("file.damagedGzip"));
  }
}

/** With plain line ends. Refuses whatever is not text. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const { fileTypeFromBuffer } = await import("file-type");
  // It throws on some files that are cut short, and on lists that only begin like one.
  const mime = (await fileTypeFromBuffer(bytes.subarray(0, 64)).catch(() => undefined))?.mime ?? "";
  if (mime === "application/pdf") throw wrongKindRefusal(message("file.isPdf"));
  if (mime === "application/rtf") throw wrongKindRefusal(message("file.isRichText"));
  if (MARKUP.test(headOf(bytes))) throw wrongKindRefusal(message("file.isMarkup"));
  const unicode = decodeUnicode(bytes);
  // DOS ended a text with Ctrl+Z, and some programs pad one with zeros.
  const text = (unicode ?? iconv.decode(Buffer.from(bytes), "windows-1252")).replace(/\r\n?/g, "\n");
  let end = text.length;
  while (end > 0 && "\0\x1a".includes(text.charAt(end - 1))) end--;
  const trimmed = text.slice(0, end).replaceAll("\ufeff", "");
  if (/[^\P{Cc}\t\n\v\f\x85]/u.test(trimmed)) throw wrongKindRefusal(binaryKind(mime));
  if (unicode === undefined && isMisdecoded(trimmed)) throw new Refusal(message("file.unknownEncoding"));
  return trimmed;
}

/** Only for what is not text, as a list that begins with "BMI" or "SQLite" has a signature too. */
function binaryKind(mime: string): Message {
  if (/^(image|video)\//.test(mime)) return message("file.isPicture");
  if (mime === "application/x-cfb") return message("file.isOldOffice");
  return mime === "application/x-sqlite3" ? message("file.isDatabase") : message("file.notText");
}

/** Any bytes decode as Windows-1252. Other alphabets, the old Mac encoding and damaged UTF-8 show as unlikely runs. */
function isMisdecoded(text: string): boolean {
  return /\ufffd|[^\0-\x7f]{4}|[a-z][ŽƒˆŠ‡†‰‹]|Ã[\x80-\xbf]/.test(text);
}
