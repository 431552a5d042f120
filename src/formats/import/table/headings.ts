import { tidy, withoutAccents } from "../../../core/text.js";
import { englishFrom, LANGUAGES } from "../../../parsing/glossary.js";
import { LABEL_LETTER, listSlots } from "../questions/labels.js";

const listOf = (text: string): string[] => text.split("|");

const LANGUAGE_CODES =
  "ar bn cs da de el en es fa fi fr he hi hu id it ja ko la nl no pl pt ro ru sv sw ta th tr uk ur vi zh".split(" ");

const languageNamesIn = (locale: string): Intl.DisplayNames => new Intl.DisplayNames(locale, { type: "language" });
const LANGUAGE_NAMES = ["en", ...LANGUAGES.map(({ locale }) => locale)].map(languageNamesIn);
const ENGLISH_HEADINGS = englishFrom(({ headings }) => headings);

/** What each kind of column is called, likeliest first, as `plainHeading` gives it. A heading counts only beside its values. */
export const HEADINGS = {
  question: listOf(
    "question|question text|question stem|question statement|question title|stem|front|word|term|prompt|phrase|vocabulary|vocab|expression|kanji|hanzi|character|side 1|wort",
  ),
  answer: listOf("answer|correct answer|right answer|answer text|back|translation|definition|meaning|side 2|bedeutung"),
  /** Beside choices, these say which is right. */
  key: listOf(
    "correct answer|correct option|correct choice|right answer|right option|answer key|correct index|correct answer index|correct option index|answer index|answer idx|correct letter|answer letter|answer number|correct options|correct ans|answer|ans|correct|key|solution|right|cop",
  ),
  explanation: listOf(
    "explanation|overall explanation|explanations|answer explanation|explanation text|feedback|general feedback|correct feedback|rationale|justification|reason|reasoning|why|solution|commentary|exp|comments|comment",
  ),
  topic: listOf(
    "microtopic|subsubtopic|subtopic|topic|chapter|lesson|concept|skill|item|title|unit|module|name|assignment|test|quiz|thema|chapitre|lecture|assessment|exam|objective|content|activity|task",
  ),
  subject: listOf("subject|course|fach|matière"),
  section: listOf("section|subtopic|topic|chapter|unit|module|category|strand"),
  code: listOf("code|syllabus code|topic code|ref|reference|spec ref"),
  date: listOf(
    "date|test date|date taken|date taught|taught|taught on|start date|reviewed|reviewed at|when|timestamp|day|datum|data",
  ),
  outOf: listOf(
    "out of|outof|max|max mark|max marks|max score|max points|maximum|maximum marks|maximum score|total|total marks|total points|full marks|possible|points possible|marks available|total questions|questions|attempted",
  ),
  mark: listOf(
    "marks obtained|obtained|obtained marks|marks scored|points earned|mark|marks|score|points|correct|result|my mark|my score|raw score|test score|right|punkte|notas",
  ),
  incorrect: listOf("wrong|incorrect"),
  percent: listOf("percent|percentage|%|accuracy|pct"),
  grade: listOf("grade|quality"),
  student: listOf(
    "student|student id|student number|pupil|learner|candidate|first name|last name|surname|full name|email|email address|username|user|user id|roll no|roll number|prénom|vorname|nachname",
  ),
  /** They show that a row is headings, and their columns are of no use. */
  unused: listOf(
    "note|notes|comment|comments|remark|remarks|status|done|complete|completed|link|url|tags|tag|author|teacher|priority|difficulty|confidence|week|hours|id|#|no|example|reading|pronunciation|pinyin|type|resources|description|details",
  ),
  language: [
    "mandarin",
    ...LANGUAGE_CODES.flatMap((code) =>
      [...LANGUAGE_NAMES, languageNamesIn(code)].map((names) => names.of(code)?.toLowerCase() ?? code),
    ).flatMap((name) => [name, withoutAccents(name)]),
  ],
} satisfies Record<string, string[]>;

export type HeadingKind = keyof typeof HEADINGS;

/** A word that says what a longer heading is of: `final score`, `topics covered`. */
export const KEYWORDS = {
  topic: /\b((sub|micro) ?\w+(?<!subject)|topics?|chapters?|lessons?|concepts?|skills?|objectives?|titles?)\b/,
  subject: /\b(subject|course)\b/,
  date: /\b(date|time|timestamp|day|at|on)\b/,
  outOf: /\b(max|maximum|total|possible|out of|attempted|questions|available|full)\b/,
  mark: /\b(scores?|scored|marks?|results?|grade|correct|right|points|obtained|earned|percent|percentage|accuracy)\b/,

  obtained: /\b(obtained|scored|earned|awarded|achieved)\b/,
  test: /\b(tests?|quiz|quizzes|exams?|mocks?|papers?|homework|hw|assignments?|attempts?|assessments?|essay|lab|practice|midterms?|finals?|projects?)\b/,
  /** Its numbers are no marks, though they may look it. */
  notMarks:
    /^(#|nr?|s ?no|sr.*|row|unnamed.*)$|\b(no|num|number|id|index|order|week|term|year|semester|day|date|due|pages?|hours?|hrs|minutes|mins|time|duration|weight\w*|priority|difficulty|level|lectures?|lessons?|chapters?|units?|modules?|periods?|class|count|credits?|confidence|rating|progress|complet\w+|done|target|goal|predicted|pass|rank|average|avg|mean|age|lost|coef\w*|frequency|sessions?|revisions?|stars?)\b/,
} satisfies Record<string, RegExp>;

const SCALE =
  /(?:\/|out of|m[aá]x\.?|sobre|(?<=\()de|(?<!\p{L})(?:из|макс\.?)) ?(\d+(?:[.,]\d+)?)\)?$|(%|percent|percentage)\)?$/iu;
const NAMED =
  /^((?:sub|micro)?topic|chapter|subject|course|section|unit|module|lesson|lecture|test|quiz|exam|assignment|student|pupil) (?:name|title)$/;

/** What a heading such as `Score /20` or `Mark (%)` says its numbers are out of. */
export function scaleIn(heading: string): number | "percent" | undefined {
  const [, outOf, percent] = SCALE.exec(heading) ?? [];
  return percent ? "percent" : outOf ? Number(outOf.replace(",", ".")) : undefined;
}

export function withoutScale(heading: string): string {
  return heading
    .replace(SCALE, "")
    .replace(/\s*\($/, "")
    .trim();
}

/** Undefined unless the whole heading is a known one of another language. */
export function translatedHeading(heading: string): string | undefined {
  return ENGLISH_HEADINGS.get(withoutAccents(heading.toLowerCase()));
}

/** A heading that is not listed whole has only its keyword changed: `nota final` gives `result final`. */
function inEnglish(heading: string): string {
  const [, words = "", number = ""] = /^(.*?)( ?\d*)$/.exec(heading) ?? [];
  const whole = translatedHeading(words);
  if (whole) return whole + number;
  return heading.replace(/\S+/g, (word) => {
    const english = translatedHeading(word) ?? "";
    return /^(mark|score|result|grade|date|topic)$/.test(english) ? english : word;
  });
}

/** `Chapter_Titles (short)` gives `chapter`, and `Prueba 2` gives `test 2`. */
export function plainHeading(heading: string): string {
  const spaced = heading
    .slice(0, 200)
    // Kahoot follows each heading with its limit.
    .replace(/ [-–] (max|choose) \D*\d*\D*$/is, "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[_.:*]/g, " ");
  const bare =
    tidy(withoutScale(tidy(spaced).replace(/[([].*/, "")).replace(/-/g, " ")) || tidy(spaced).replace(/[()]/g, "");
  return inEnglish(bare)
    .replace(/(?<=^(?:sub|micro|sub sub)) (?=topic|sub)/g, "")
    .replace(/(?<=topic|chapter|subject|section|unit|lesson|word|answer|score|result|date|name|title)s$/, "")
    .replace(NAMED, "$1");
}

// The words for a key or an explanation mean other things too, and those meanings go first.
const KINDS = new Map(
  Object.entries(HEADINGS)
    .sort(([a], [b]) => Number(/^(key|explanation)$/.test(a)) - Number(/^(key|explanation)$/.test(b)))
    .reverse()
    .flatMap(([kind, names]) =>
      names.flatMap((name) =>
        /^(key|why|reason|exp|cop|ans|solution)$/.test(name) ? [] : [[name, kind as HeadingKind] as const],
      ),
    ),
);

export function kindOfHeading(name: string): HeadingKind | undefined {
  return KINDS.get(name);
}

export interface ChoiceHeading {
  /** Its choices are wrong ones, so the answer is not among them. */
  isWrong: boolean;
  label?: string;
  slot?: number;
}

const CHOICE_HEADING = new RegExp(`^(.*?)[ (]*?(${LABEL_LETTER}|\\d)?[ )]*(?:\\((?!.\\)).*)?$`, "su");

/** Reads `Option A`, `alt_b`, `Incorrect Answer 2 (Optional)` or `C`. A bare number is a label only if `mayBeNumber`. */
export function readChoiceHeading(heading: string, mayBeNumber: boolean): ChoiceHeading | undefined {
  const spaced = tidy(
    heading
      .slice(0, 100)
      .replace(/ [-–] .*/s, "")
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
      .replace(/[_.:#-]/g, " "),
  );
  const [, words = "", letter] = CHOICE_HEADING.exec(spaced.toLowerCase()) ?? [];
  const kindOf = (text: string): string => translatedHeading(text.trim()) ?? text.trim();
  const isWrong = (text: string): boolean =>
    /^(wrong|incorrect|false|distractors?)( (answers?|choices?|options?))?$/.test(kindOf(text));
  if (isWrong(words) || isWrong(words + (letter ?? ""))) return { isWrong: true };
  if (/^(answer )?(options?|choices?|alternatives?)$/.test(kindOf(spaced.toLowerCase().replace(/ ?\(\w\w.*/, ""))))
    return { isWrong: false };
  const isLabelled = /^(|(answer )?(option|choice)|answer|ans|opt?|alt|alternative|variant|response|[aoc])$/.test(
    kindOf(words),
  );
  if (!letter || !isLabelled || (/\d/.test(letter) ? !words && !mayBeNumber : words.length === 1)) return undefined;
  return { isWrong: false, label: letter.toUpperCase(), slot: listSlots(letter)[0] };
}
