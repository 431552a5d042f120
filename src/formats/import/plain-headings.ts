import { withoutAccents } from "../../core/text.js";
import type { OutlineLine } from "./document.js";
import { hasTwoSides } from "./names-check.js";
import { RANKS } from "./readers/list.js";
import type { ReadContext } from "./reading.js";

// A list that is pasted from a page loses its bold and its sizes, so its headings are plain lines like the rest.

const SUBJECTS = new Set(
  `biology chemistry physics maths math mathematics psychology economics history geography english french spanish german
  sociology business computing biologia quimica fisica matematicas matematica historia geografia lengua filosofia ingles
  portugues economia биология химия физика математика алгебра геометрия история география обществознание литература`.split(
    /\s+/,
  ),
);
const NUMBERED_PART =
  /^(unit|paper|module|chapter|section|topic|part|unidad|unidade|tema|bloque|m[oó]dulo|cap[ií]tulo|раздел|глава|тема) ?\d/i;
/** Nobody pastes more, and a file of this size has its own way of marking headings. */
const MOST_LINES = 2_000;
const FEWEST_IN_A_BLOCK = 3;

const isSubject = (text: string): boolean =>
  SUBJECTS.has(withoutAccents(text.toLowerCase()).replace(/^(gcse|a.?level) /, ""));
const isInCapitals = (text: string): boolean => /^[^\p{Ll}]*\p{Lu}{5}[^\p{Ll}]*$/u.test(text);

/** Above `Cells:` and its bullets, a bare `Biology` is their subject, and no topic beside them. */
function raiseSubjects(lines: readonly OutlineLine[]): OutlineLine[] | undefined {
  const isRaised = ({ text, rank }: OutlineLine, index: number): boolean => {
    const next = lines[index + 1];
    return rank === RANKS.plain && isSubject(text) && next !== undefined && !isSubject(next.text);
  };
  const hasSections = lines.some(
    ({ text, rank }) => (rank === RANKS.plain || rank === RANKS.label) && !isSubject(text),
  );
  return hasSections && lines.some(isRaised)
    ? lines.map((line, index) => (isRaised(line, index) ? { ...line, rank: RANKS.label - 1 } : line))
    : undefined;
}

/** Raises the plain lines that are headings. Undefined where there are none. */
export function raiseHeadings(
  lines: readonly OutlineLine[],
  { guessesHeadings }: ReadContext,
): OutlineLine[] | undefined {
  const rank = lines[0]?.rank ?? 0;
  if (guessesHeadings === false || lines.length > MOST_LINES) return undefined;
  if (lines.some((line) => line.rank !== rank)) return raiseSubjects(lines);
  const opensBlock = (index: number): boolean => lines[index - 1]?.number !== (lines[index]?.number ?? 0) - 1;
  const isRare = (holds: (text: string) => boolean): boolean =>
    3 * lines.filter(({ text }) => holds(text)).length <= lines.length;
  const isOneSided = (text: string): boolean => !hasTwoSides(text);
  const [areCards, ...rarities] = [isOneSided, isSubject, isInCapitals, (text: string) => NUMBERED_PART.test(text)].map(
    isRare,
  );
  const starts = lines.flatMap((_, index) => (opensBlock(index) ? index : []));
  const isFull = (start: number, place: number): boolean =>
    (starts[place + 1] ?? lines.length) - start >= FEWEST_IN_A_BLOCK || isSubject(lines[start]?.text ?? "");
  const hasBlocks = guessesHeadings && !areCards && starts.length > 1 && starts.every(isFull);
  /** A subject stands above a section. */
  function heightOf({ text }: OutlineLine, index: number): number {
    if (index === lines.length - 1) return 0;
    if (areCards) return isOneSided(text) && opensBlock(index) ? (isSubject(text) ? 3 : 1) : 0;
    if (rarities[0] && isSubject(text)) return 3;
    if (rarities[1] && isInCapitals(text) && (opensBlock(index) || guessesHeadings)) return 2;
    const isUnderSubject =
      isSubject(lines[index - 1]?.text ?? "") && starts.some((start) => !isSubject(lines[start]?.text ?? ""));
    return (rarities[2] && NUMBERED_PART.test(text)) || (hasBlocks && (opensBlock(index) || isUnderSubject)) ? 1 : 0;
  }
  const heights = lines.map(heightOf);
  return heights.some(Boolean)
    ? lines.map((line, index) => ({ ...line, rank: rank - (heights[index] ?? 0) / 4 }))
    : undefined;
}
