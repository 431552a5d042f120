import Papa from "papaparse";
import { isoDate } from "../scheduling/day.js";
import { encodeMark } from "../scheduling/mark.js";
import type { IncomingTopic } from "../study/import/bundle.js";
import { guarded } from "./csv-guard.js";

const HEADER = ["Date", "Subject", "Section", "Topic", "Mark", "Out of"];
/** Without it, Excel takes the file to be in the computer's own code page. */
const BYTE_ORDER_MARK = "\ufeff";

/** A score takes two columns, as a spreadsheet would turn 8/10 into a date. */
export function writeCsv(topics: readonly IncomingTopic[]): string {
  const rows = topics.flatMap(({ subject, section, name, kind, entries }) => {
    const path = [subject, section, name].map(guarded);
    const marks = entries.flatMap((entry) => {
      if (entry.source === "baseline") return [];
      const [mark = "", outOf = ""] = encodeMark(entry.mark).split("/");
      return [[isoDate(entry.day), ...path, mark, outOf]];
    });
    // Without its back or a mark, a card would be read again as a topic.
    return marks.length > 0 || kind === "card" ? marks : [["", ...path, "", ""]];
  });
  return csvOf([HEADER, ...rows]);
}

export function csvOf(rows: (string | number)[][]): string {
  return `${BYTE_ORDER_MARK}${Papa.unparse(rows)}\r\n`;
}
