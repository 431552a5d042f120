import type { FileReading, ReadContext } from "../import/reading.js";
import { at, parseJson } from "../json.js";
import { readOwnExport } from "./read.js";

const OPENING = '{"format":"ebbing",';

/** A large export of ours begins so, and a program that has laid it out anew has most likely changed that. */
export function isStreamedExport(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(0, OPENING.length)).toString() === OPENING;
}

/** Reads a topic a line, so that the file is never held as one text or one tree. Undefined if it is not laid out so. */
export function readStreamedExport(bytes: Uint8Array, context: ReadContext): FileReading | undefined {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const [headEnd, topicsEnd] = [file.indexOf('"topics":[\n'), file.lastIndexOf("\n]}")];
  if (headEnd < 0 || topicsEnd < headEnd || file.length - topicsEnd > 10) return undefined;
  function* readLines(): Generator<unknown> {
    for (let [start, index] = [file.indexOf("\n", headEnd) + 1, 0]; start < topicsEnd; index++) {
      const end = file.indexOf("\n", start);
      const line = file.toString("utf8", start, end).replace(/,$/, "");
      yield at(`topics[${index}]`, () => parseJson(line, "file"));
      start = end + 1;
    }
  }
  return readOwnExport(parseJson(`${file.toString("utf8", 0, headEnd)}"topics":[]}`, "file"), context, readLines());
}
