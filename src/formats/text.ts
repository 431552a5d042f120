import iconv from "iconv-lite";
import { chardet } from "jschardet";

/** Allowing more spoils Western files, as no detector is sure of a short one. */
const DETECTED = [
  "ascii",
  "utf-8",
  "utf-8-sig",
  "utf-16",
  "utf-16-le",
  "utf-16-be",
  "cp1251",
  "cp1252",
  "gb18030",
  "cp932",
];

/** The detector names no encoding for what begins like another kind of file, as a list that opens with "BMI" does. */
export function decodeText(bytes: Uint8Array, chosen?: string): { text: string; encoding: string } {
  const options = { includeEncodings: DETECTED, maxBytes: bytes.length + 1, noMatchEncoding: "cp1252" };
  const encoding = (chosen ?? chardet.detect(bytes, options).encoding ?? "utf-8").toLowerCase().replace(/-sig$/, "");
  return { text: iconv.decode(bytes, encoding), encoding };
}
