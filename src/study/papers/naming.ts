import { withoutAccents } from "../../core/text.js";
import { LANGUAGES } from "../../parsing/glossary.js";
import type { TypedMark } from "../../parsing/marks.js";
import { nameKey, readName, readPath, typedKey } from "../../parsing/names.js";
import { ENGLISH_WORDS as WORDS } from "../../parsing/vocabulary.js";
import type { Paper } from "../../planning/level.js";
import type { StudentContext } from "../core/context.js";
import { allPapers, readPlaces } from "../core/records.js";
import { subjectNames } from "../syllabus/parts.js";

const SHORTEST_ABBREVIATION = 3;
const LONGEST_SUBJECT_WORDS = 6;
/** A test on one topic is seldom out of this many. */
const LOWEST_PAPER_TOTAL = 40;
const SURE_PAPER_TOTAL = 300;

/** Of topics and of papers. */
export function subjectsOf(context: StudentContext): string[] {
  return subjectNames([...readPlaces(context), ...allPapers(context)]);
}

/** The student's own subject that `text` names, in full or as `chem`. `English` is not short for English Literature. */
export function ownSubject(context: StudentContext, text: string): string | undefined {
  const key = typedKey(text);
  const subjects = subjectsOf(context);
  const [only, another] = subjects.filter(
    (subject) => key.length >= SHORTEST_ABBREVIATION && !subject.includes(" ") && nameKey(subject).startsWith(key),
  );
  return subjects.find((subject) => nameKey(subject) === key) ?? (another ? undefined : only);
}

/** `Chemistry > June 2022`, or a name that holds one of the student's subjects, as `AQA chem paper 1` does. */
export function placePaper(context: StudentContext, text: string): Pick<Paper, "subject" | "name"> {
  const { subject, section, name } = readPath(text);
  if (subject) return { subject: ownSubject(context, subject) ?? subject, name: readName(`${section} ${name}`) };
  const words = name.split(" ");
  for (let length = Math.min(words.length, LONGEST_SUBJECT_WORDS); length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) {
      const found = ownSubject(context, words.slice(start, start + length).join(" "));
      if (found) return { subject: found, name: (start === 0 && words.slice(length).join(" ")) || name };
    }
  }
  return { subject: "", name };
}

export function looksLikePaper(context: StudentContext, text: string, mark: TypedMark): boolean {
  const name = text.slice(text.lastIndexOf(">") + 1);
  if ([WORDS, ...LANGUAGES].some(({ paperNames }) => paperNames.test(withoutAccents(name)))) return true;
  const outOf = mark.kind === "score" ? mark.outOf : 0;
  if (outOf >= SURE_PAPER_TOTAL || (outOf >= LOWEST_PAPER_TOTAL && /\b(20[12]\d|p\d)\b/i.test(name))) return true;
  if (!WORDS.doubtfulPaperNames.test(name)) return false;
  return outOf >= LOWEST_PAPER_TOTAL || placePaper(context, text).name !== name.trim();
}
