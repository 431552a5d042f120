import { checkRowCount } from "../../../core/limits.js";
import { present } from "../../../core/lists.js";
import { unlessRefused } from "../../../core/refusal.js";
import { trimmedParts } from "../../../core/text.js";
import { readTimestamp } from "../../../parsing/timestamps.js";
import { LONGEST_INTERVAL_DAYS, LOWEST_EASE } from "../../../scheduling/step.js";
import type { IncomingEntry } from "../../../study/import/bundle.js";
import { baselineOn } from "../../fields.js";
import { type FileCard, linePlace, skippedNote, type TextReader } from "../document.js";
import type { ListedRow, ReadContext } from "../reading.js";
import { plainMarkdown, withoutFrontMatter } from "./markdown.js";

const DECK_TAG = /#flashcards((?:\/[^\s/]+)*)/;
const SCHEDULE = /<!--SR:(.*?)-->/;
const ONE_LINE = /^(?:[-*+] )?(.+?):::?(.*)$/;
const BETWEEN_SIDES = /^\?\??$/;

const isOneLine = (line: string): boolean => ONE_LINE.test(line.replace(/`.*?`/g, ""));

/** The cards of Obsidian's spaced-repetition plugin: `front::back`, or the two sides round a line with a `?`. */
export const obsidian: TextReader = {
  claims: (text) => {
    const lines = trimmedParts(withoutFrontMatter(text), "\n", 2_000).filter(
      (line) => line && !/^#+ |^#\S+$/.test(line),
    );
    const cardCount = new Set(lines.filter(isOneLine).map((line) => line.split("::")[0])).size;
    const isTagged =
      DECK_TAG.test(text) || SCHEDULE.test(text.slice(0, 64_000)) || /^---\n.{0,500}?\bflashcards\b/s.test(text);
    const hasMultiline = lines.some((line, index) => index > 0 && BETWEEN_SIDES.test(line));
    return isTagged
      ? cardCount > 0 || hasMultiline
      : (2 * cardCount > lines.length && !/[\t,;{]\S*::|;$/m.test(lines.join("\n"))) ||
          (hasMultiline && (text.includes("\n\n") || lines.length === 3));
  },
  read: (source, context) => {
    const lines = trimmedParts(withoutFrontMatter(source), "\n");
    checkRowCount(lines.filter(Boolean).length);
    const cards: FileCard[][] = [];
    const skipped: ListedRow[] = [];
    let deck = deckIn(source);

    function add(number: number, [front = "", back = ""]: string[], isReversed: boolean, comment = ""): void {
      const schedules = SCHEDULE.exec(comment)?.[1]?.split("!").filter(Boolean) ?? [];
      const sides = present([[front, back], isReversed && [back, front]]);
      const plain = (side = ""): string => side.replace(SCHEDULE, "").split("\n").map(plainMarkdown).join("\n");
      const place = linePlace(number);
      cards.push(
        sides.map(([own, other], index) => ({
          place,
          deck,
          front: plain(own),
          back: plain(other),
          entries: [progressOf(schedules[index], context) ?? []].flat(),
        })),
      );
    }

    for (let start = 0; start < lines.length; start++) {
      if (DECK_TAG.test(lines[start] ?? "")) deck = deckIn(lines[start] ?? "");
      const line = (lines[start] ?? "")
        .replace(DECK_TAG, "")
        .replace(/^(\s*#[^\s#]+)+/, "")
        .trim();
      lines[start] = line;
      if (!line || /^(#+ |<!--)/.test(line)) continue;
      let end = start;
      while (lines[end] && !isOneLine(lines[end] ?? "")) end++;
      const block = lines.slice(start, end);
      const middle = block.findIndex((each) => BETWEEN_SIDES.test(each));
      if (block.length === 0) {
        const next = lines[start + 1] ?? "";
        const sides = ONE_LINE.exec(line.replace(SCHEDULE, ""))?.slice(1) ?? [];
        add(start + 1, sides, line.includes(":::"), next.startsWith("<!--") ? next : line);
      } else if (middle > 0) {
        const sides = [block.slice(0, middle).join("\n"), block.slice(middle + 1).join("\n")];
        add(start + 1, sides, block[middle] === "??", block.at(-1));
      } else skipped.push(skippedNote(start + 1));
      start = Math.max(start, end - 1);
    }
    return { cards, skipped };
  },
};

function deckIn(text: string): string[] {
  return DECK_TAG.exec(text)?.[1]?.split("/").filter(Boolean) ?? [];
}

/** From `2026-12-28,12,270`: the due date, the interval and the ease. */
function progressOf(schedule: string | undefined, context: ReadContext): IncomingEntry | undefined {
  const [, due = "", interval, ease] = /^([\d-]+),(\d+),(\d{3})$/.exec(schedule ?? "") ?? [];
  const dueDay = unlessRefused(() => readTimestamp(due, context));
  const intervalDays = Math.min(Math.max(Number(interval), 1), LONGEST_INTERVAL_DAYS);
  // The plugin dates a side that it has never shown in 2000.
  if (dueDay === undefined || due.startsWith("2000")) return undefined;
  const lastDay = Math.max(Math.min(dueDay - intervalDays, context.today), 0);
  return baselineOn(lastDay, { ease: Math.max(Number(ease), LOWEST_EASE), repetitions: 2, intervalDays, dueDay });
}
