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

const OTHER_KINDS: [signature: RegExp, cause: Message][] = [
  [/^%PDF-/, message("file.isPdf")],
  [/^(\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp)/s, message("file.isPicture")],
  [/^\xd0\xcf.\xe0/, message("file.isOldOffice")],
  [/^\{\\rtf/, message("file.isRichText")],
  [/^SQLite format/, message("file.isDatabase")],
  [/^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)/i, message("file.isMarkup")],
];

const headOf = (bytes: Uint8Array): string => Buffer.from(bytes.subarray(0, 64)).toString("latin1");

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
export function decodeText(bytes: Uint8Array): string {
  const [, otherKind] = OTHER_KINDS.find(([signature]) => signature.test(headOf(bytes))) ?? [];
  if (otherKind) throw wrongKindRefusal(otherKind);
  const unicode = decodeUnicode(bytes);
  // DOS ended a text with Ctrl+Z, and some programs pad one with zeros.
  const text = (unicode ?? iconv.decode(Buffer.from(bytes), "windows-1252")).replace(/\r\n?/g, "\n");
  let end = text.length;
  while (end > 0 && "\0\x1a".includes(text.charAt(end - 1))) end--;
  const trimmed = text.slice(0, end).replaceAll("\ufeff", "");
  if (/[^\P{Cc}\t\n\v\f\x85]/u.test(trimmed)) throw wrongKindRefusal(message("file.notText"));
  if (unicode === undefined && isMisdecoded(trimmed)) throw new Refusal(message("file.unknownEncoding"));
  return trimmed;
}

/** Any bytes decode as Windows-1252. Other alphabets, the old Mac encoding and damaged UTF-8 show as unlikely runs. */
function isMisdecoded(text: string): boolean {
  return /\ufffd|[^\0-\x7f]{4}|[a-z][ŽƒˆŠ‡†‰‹]|Ã[\x80-\xbf]/.test(text);
}
