import { dateInEnglish } from "./date-words.js";
import { looksLikeDate } from "./dates.js";
import { existingIn, newNameIn } from "./log-names.js";
import type { LogPieces, Sentence } from "./log-sentence.js";
import { asFiller, isPlainDate, PREPOSITIONS, STUDIED, typedText, VERBS } from "./log-sentence.js";
import type { FoundMark, Stretch } from "./log-words.js";
import { ENGLISH_WORDS as WORDS } from "./vocabulary.js";

/** Only the first and the last few can be the mark, as a name lies whole on one side of it. */
const MARKS_TRIED_AT_EACH_END = 3;

function sidesOf({ words }: Sentence, mark: Stretch): { before: Stretch; after: Stretch } {
  return { before: { start: 0, end: mark.start }, after: { start: mark.end, end: words.length } };
}

const isCertain = (mark: FoundMark): boolean => mark.isCertain;
const isDoubtful = (mark: FoundMark): boolean => !mark.isCertain;

/** `nameIn` finds the topic on one side of the mark, and the other side may hold only filler. */
function around(
  sentence: Sentence,
  mark: FoundMark,
  nameIn: (stretch: Stretch, followsMark: boolean) => Omit<LogPieces, "mark"> | undefined,
): LogPieces | undefined {
  const { before, after } = sidesOf(sentence, mark);
  for (const side of [before, after]) {
    const other = side === before ? after : before;
    const filler = side.start < side.end ? asFiller(sentence, other) : undefined;
    const name = filler && nameIn(side, side === after);
    if (!filler || !name || (name.date && filler.date)) continue;
    const date = name.date || filler.date;
    // In `moles 11/20 (60%)`, the fraction is a mark and no date.
    const isMark = ({ start, end, text }: FoundMark): boolean => start > 0 && end <= mark.start && text === date;
    if (date.includes("/") && sentence.marks.some(isMark)) continue;
    return { ...name, mark: mark.text, date, isDateLeading: side === after ? filler.date !== "" : name.isDateLeading };
  }
  return undefined;
}

function firstOf<T>(marks: FoundMark[], read: (mark: FoundMark) => T | undefined): T | undefined {
  const tried = marks.filter(
    (_, index) => index < MARKS_TRIED_AT_EACH_END || index >= marks.length - MARKS_TRIED_AT_EACH_END,
  );
  for (const mark of tried) {
    const found = read(mark);
    if (found) return found;
  }
  return undefined;
}

function gradeWords({ words, isGradeName }: Sentence): FoundMark[] {
  return words
    .flatMap(({ plain: text }, start) =>
      !/^\d+$/.test(text) && isGradeName(text) ? { start, end: start + 1, text, isCertain: false } : [],
    )
    .reverse();
}

/** The reading in which the topic is one that the student has. */
export function withExistingTopic(sentence: Sentence): LogPieces | undefined {
  const { text, words, marks } = sentence;
  if (sentence.isExistingName(text)) return { topic: text, mark: "", date: "" };
  const withMark = (mark: FoundMark) => around(sentence, mark, (stretch) => existingIn(sentence, stretch));
  const certain = firstOf(marks.filter(isCertain), withMark);
  if (certain) return certain;
  const name = existingIn(sentence, { start: 0, end: words.length });
  // The A of `Moles A` is a filler too, but is likelier a grade.
  const graded = firstOf(gradeWords(sentence), withMark);
  if (name && (!graded || graded.topic.length < name.topic.length)) return { ...name, mark: "" };
  const doubtful = firstOf(marks.filter(isDoubtful), withMark) ?? graded;
  // In `Moles 2 14/20`, the score is the mark and no date.
  return doubtful?.date.includes("/") ? undefined : doubtful;
}

/** For a sentence that names none of the student's topics in a way that is sure. */
export function withOtherTopic(sentence: Sentence): LogPieces {
  const { words, marks } = sentence;

  const isAfterVerb = ({ start }: FoundMark): boolean =>
    words.slice(Math.max(start - 2, 0), start).some(({ sense }) => WORDS.gotWords.includes(sense) && VERBS.has(sense));
  const withNewName = (mark: FoundMark): LogPieces | undefined => {
    const sides = sidesOf(sentence, mark);
    const [before, after] = [asFiller(sentence, sides.before), asFiller(sentence, sides.after)];
    // Alone, `Sun`, `9/11` or a single letter is a name.
    const isLetter = mark.start === 1 && /^\p{L}$/u.test(words[0]?.plain ?? "");
    const isName = isLetter || (before?.date && !isPlainDate(before.date));
    if (before && after && !isName) return { topic: "", mark: mark.text, date: before.date || after.date };
    return around(sentence, mark, (stretch, followsMark) => newNameIn(sentence, stretch, followsMark));
  };
  const certain = marks.filter(isCertain);
  const spoken = [...marks.filter(isDoubtful), ...gradeWords(sentence)].filter(isAfterVerb);
  const sure = firstOf(
    [...certain.filter(({ start }) => start > 0), ...certain.filter(({ start }) => start === 0)],
    withNewName,
  );
  if (sure) return sure;

  const [first] = certain;
  if (first) {
    const { before, after } = sidesOf(sentence, first);
    const existing = existingIn(sentence, before);
    const rest = typedText(sentence, after);
    const isLed = PREPOSITIONS.has(words[first.end]?.sense ?? "") && !existing && !looksLikeDate(rest, sentence.today);
    if (isLed) {
      const name = existingIn(sentence, after) ?? newNameIn(sentence, after, true);
      return { ...name, mark: first.text, leftover: typedText(sentence, before) };
    }
    const topic = existing?.topic ?? typedText(sentence, before);
    // Reading it as a date says what is wrong with it.
    const english = sentence.isOtherLanguage ? dateInEnglish(rest.toLowerCase()) : rest;
    const isMeantAsDate =
      looksLikeDate(rest, sentence.today) ||
      (english.split(" ").length <= 3 &&
        WORDS.dateHints.test(english) &&
        !/%|\d ?[ap]m|\d (?!\p{L}{3}$)\p{Ll}/u.test(english));
    return isMeantAsDate
      ? { topic, mark: first.text, date: rest }
      : { date: "", ...existing, topic, mark: first.text, leftover: rest };
  }

  // No name ends in a grade with its sign, as `sound A-` does.
  const plainGrades = gradeWords(sentence).filter(
    ({ start, end, text }) => start > 0 && end === words.length && /^[a-e][*+-]$/.test(text),
  );
  const said = firstOf([...spoken, ...plainGrades], withNewName);
  if (said) return said;
  const doubtful = firstOf(marks, (mark) => {
    const { before, after } = sidesOf(sentence, mark);
    const pieces = asFiller(sentence, after) && withNewName(mark);
    if (!pieces || mark.start === 0) return pieces;
    const wholeName = typedText(sentence, { start: 0, end: mark.end });
    return { ...pieces, topic: pieces.topic || typedText(sentence, before), wholeName };
  });
  if (doubtful) return doubtful;
  const isStudied = words.slice(0, 3).some(({ sense }) => STUDIED.has(sense));
  return { ...newNameIn(sentence, { start: 0, end: words.length }, false), mark: "", isStudied };
}
