import Papa from "papaparse";
import { isoDate } from "../scheduling/day.js";
import { encodeMark } from "../scheduling/mark.js";
import { marksAmong } from "../scheduling/replay.js";
import type { ExportData } from "../study/import/export.js";
import { guarded } from "./csv-guard.js";

const HEADER = ["Date", "Subject", "Section", "Topic", "Mark", "Out of"];
/** Without it, Excel takes the file to be in the computer's own code page. */
const BYTE_ORDER_MARK = "\ufeff";

/** A score takes two columns, as a spreadsheet would turn 8/10 into a date. */
export function* writeCsv({ topics }: ExportData): Generator<string> {
  yield csvOf([HEADER]);
  for (const { subject, section, name, kind, entries } of topics) {
    const path = [subject, section, name].map(guarded);
    const marks = marksAmong(entries).map((entry) => {
      const [mark = "", outOf = ""] = encodeMark(entry.mark).split("/");
      return [isoDate(entry.day), ...path, mark, outOf];
    });
    // Without its back or a mark, a card would be read again as a topic.
    if (marks.length > 0 || kind !== "card")
      yield `${Papa.unparse(marks.length > 0 ? marks : [["", ...path, "", ""]])}\r\n`;
  }
}

export function csvOf(rows: (string | number)[][]): string {
  return `${BYTE_ORDER_MARK}${Papa.unparse(rows)}\r\n`;
}
