import iconv from "iconv-lite";
import { refusal } from "../../core/refusal.js";
import { clip, excerpt, tidy } from "../../core/text.js";

/** Those that a student is offered. A button holds a place in this list, so a new one goes last. */
export const ENCODINGS: readonly string[] = [
  ...[1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257].map((page) => `windows-${page}`),
  ...["macintosh", "gb18030", "big5", "shift_jis", "euc-kr", "utf-8"],
];

const WORDS_TO_COMPARE = 50;

export function readEncoding(text: string): string {
  if (iconv.encodingExists(text)) return text;
  throw refusal("file.unknownEncoding", { text: excerpt(text), names: ENCODINGS.join(", ") });
}

/** One word of the file in each of `ENCODINGS`: the one that tells most of them apart. */
export function spellingsOf(bytes: Uint8Array): string[] {
  const words = Buffer.from(bytes)
    .toString("latin1")
    .split(/[\t\r\n ,;"]+/);
  return words
    .filter((word) => /[\x80-\xff]/.test(word))
    .slice(0, WORDS_TO_COMPARE)
    .map((word) => ENCODINGS.map((name) => clip(tidy(iconv.decode(Buffer.from(word, "latin1"), name)), 20)))
    .reduce((best, spellings) => (new Set(spellings).size > new Set(best).size ? spellings : best), []);
}
