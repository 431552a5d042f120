import { trimmedParts } from "../../core/text.js";
import { hasGaps } from "../../parsing/cloze.js";
import { mayBeQuestionBank } from "../../parsing/question-words.js";
import { isCardLike } from "./names-check.js";

const MOST_UNSEEN_LINES = 3;

/** A few plain names or cards are added at once. Anything else could be misread, so the student sees it first. */
export function needsPreview(text: string): boolean {
  const lines = trimmedParts(text, "\n").filter(Boolean);
  if (lines.length > 0 && lines.every(hasGaps)) return false;
  const isDoubtful = (line: string): boolean =>
    /^#+ |\t/.test(line) || (!/ = |;/.test(line) && isCardLike(line, lines.length > 1));
  return (
    lines.length > MOST_UNSEEN_LINES ||
    mayBeQuestionBank(text) ||
    lines.some(isDoubtful) ||
    (lines.length > 1 && text.includes(" = ") && lines.some((line) => !line.includes(" = ")))
  );
}
