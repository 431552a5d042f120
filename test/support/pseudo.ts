import { IntlMessageFormat } from "intl-messageformat";
import { FEATURES } from "../../src/commands/features.js";
import { ENGLISH } from "../../src/language/english.js";
import { createTranslator } from "../../src/language/translator.js";
import { GRADE_TABLES } from "../../src/scheduling/grades.js";
import { allElements, KIND } from "./icu.js";

const LETTERS = "абцдефгхийклмнопщрстувшжыз";

const commands = FEATURES.flatMap((feature) =>
  "run" in feature ? [feature] : feature.subcommands.map((each) => ({ ...each, name: `${feature.name} ${each.name}` })),
);
const choicesOf = ({ options = {} }): string[] => Object.values(options).flatMap(({ choices = [] }) => choices);

/** What is typed stays as it is in every language: `/remind`, `/remind at`, `/due all`. Longest first. */
const TYPED = [
  ...commands.flatMap((command) => [command.name, ...choicesOf(command).map((choice) => `${command.name} ${choice}`)]),
  ...FEATURES.map(({ name }) => name),
].sort((a, b) => b.length - a.length);
const COMMAND = new RegExp(`(/(?:${TYPED.join("|")})\\b)`, "g");

/** A button may be one of an option's choices, and a refusal lists those, or a command's subcommands. */
const CHOICES = commands.flatMap(choicesOf);
const LISTS = [
  ...commands.map(choicesOf),
  ...FEATURES.map(({ subcommands = [] }) => subcommands.map(({ name }) => name)),
].flatMap((names) => (names.length > 1 ? names.join(", ") : []));

/** Names that are the same in every language, and that no catalogue holds. */
const IDENTIFIERS = [
  /\/(?:link|group link|course follow) [\w-]+/g,
  COMMAND,
  /\b(?:telegram|discord):\d+/g,
  /\b(?:UTC|(?:Africa|America|Asia|Australia|Europe)\/\w+)\b/g,
  /\S+\.(?:png|json|csv|ics|txt)\b/g,
  // Rule sets and export formats, as /settings rules and /export take them.
  /\b(?:standard|tracker|exam|fluent|json|csv|ics|anki)\b/g,
  // A rating as /log takes it.
  /\bq[0-5]\b/g,
  // A format or an encoding.
  /\bPDF\b|\bwindows-\d+|\b(utf-8|macintosh|gb18030|big5|shift_jis|euc-kr)\b/g,
  // A language by its own name.
  /English|Español|Português \(Brasil\)/g,
  // A grade.
  /\b[A-FU]\b/g,
];

/** The Latin words in a text, apart from identifiers. */
export function englishIn(text: string): string[] {
  if (CHOICES.includes(text)) return [];
  const rest = [...LISTS, ...IDENTIFIERS].reduce((left, name) => left.replaceAll(name, " "), text);
  // Roman numerals and Spanish grades are names, which no catalogue words.
  const isName = (word: string) => /^[IVX]{2,}$/.test(word) || GRADE_TABLES.spanish.some(([grade]) => grade === word);
  return (rest.match(/[a-z]+/gi) ?? []).filter((word) => !isName(word));
}

/** Replaces the letters of a message's own words, and leaves its arguments, branches and commands. */
function inCyrillic(source: string): string {
  const parsed = new IntlMessageFormat(source, "en", undefined, { captureLocation: true }).getAst();
  const replaced = (text: string) => text.replace(/[a-z]/gi, (letter) => LETTERS[Number.parseInt(letter, 36) - 10]);
  return allElements(parsed).reduce((result, { type, location: { start, end } }) => {
    if (type !== KIND.literal) return result;
    const parts = source.slice(start.offset, end.offset).split(COMMAND);
    const words = parts.map((part, index) => (index % 2 ? part : replaced(part))).join("");
    return result.slice(0, start.offset) + words + result.slice(end.offset);
  }, source);
}

/** Russian dates and numbers, and English spelt in Cyrillic: any Latin letter shown has come from outside a catalogue. */
export const pseudo = createTranslator(
  "ru",
  Object.fromEntries(Object.entries(ENGLISH).map(([code, source]) => [code, inCyrillic(source)])),
);
