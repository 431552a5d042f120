import { nameKey } from "../../parsing/names.js";
import { splitPaperLine } from "../../parsing/paper-line.js";
import type { LogItem } from "../marks/log-items.js";
import { lineContextOf, readLogLine, readPieces } from "../marks/log-items.js";
import { addedUp } from "../marks/parts.js";
import type { StudentContext } from "../student/context.js";
import { topicsNamed } from "../topics/find.js";
import { placePaper } from "./naming.js";

/** A paper and its breakdown, as the items of one log, so that any doubt is asked about in the same way. */
export function readPaperItems(context: StudentContext, line: string, breakdown: string): LogItem[] {
  const paper = readPieces(context, splitPaperLine(line, lineContextOf(context)));
  const parts = breakdown.trim() ? readLogLine(context, breakdown) : [];
  const subject = placePaper(context, paper.text).subject || sharedSubject(context, parts);
  // Before any question is asked, so that it is asked once, and a part may be negative.
  const totals = addedUp(
    parts.map((part) => ({ ...part, day: paper.day, isDayDoubtful: false, subject, isPart: true })),
    ({ text }) => nameKey(text) || undefined,
  );
  return [{ ...paper, topicId: "paper", subject }, ...totals];
}

function sharedSubject(context: StudentContext, parts: LogItem[]): string {
  const [only = "", another] = new Set(
    parts.flatMap(({ text }) => topicsNamed(context, text)).map(({ subject }) => subject),
  );
  return another === undefined ? only : "";
}
