import type { TalkWords } from "../talk-words.js";

/**
 * English words, each with the words that stand for it. A list is separated by spaces, in lower case, with `_` for a
 * space inside a phrase. Its words are also read without their accents, and with е for ё.
 */
export type Glossary<English extends string = string> = Readonly<Record<English, string>>;

/** What is read in a language other than English. Most of it is put into English, for the English readers. */
export interface Language {
  locale: string;
  marks: {
    outOf: string;
    percent: string;
    correct: string;
    wrong: string;
    /** Before a score, they show that it counts the wrong answers: `errei 8 de 20`. */
    missed: string;
    /** After a number: `6 y medio`. */
    andAHalf: string;
    /** What a score counts: `14 puntos de 20`. */
    units: string;
    /** They may stand before a mark, and show a letter to be a grade: `nota 8`, `nota B`. */
    labels: string;
  };
  /** The words for a rating, or for a number that is a mark. */
  markNames: Glossary;
  /**
   * Each kind of word in a log line goes by one English word of that kind, which `vocabulary.ts` explains. `its` is the
   * "of" in "the test of acids". A phrase has two words at most.
   */
  log: Glossary<"got" | "revised" | "test" | "ok" | "was" | "on" | "its" | "the" | "and" | "just">;
  /** After a number, they show a line to be in this language: `14/20 en moles`. */
  linksAfterNumber: string;
  /** The same, but only from a student who speaks another language than English: `14/20 em waves`. */
  doubtfulLinks: string;
  /** In `30 minutos`, which a log line may hold and which is not kept. */
  timeSpent: string;
  /** Dates, lengths of time and lists of weekdays. `coming` is the soonest such day, and `""` is for words to drop. */
  dates: Glossary;
  /** Monday first. */
  shortWeekdays: string;
  /** Words of a date that may as well be part of a name: `Segunda Guerra Mundial`. */
  doubtfulDates: string;
  times: Glossary;
  /** Words that a command takes as a whole option. */
  options: Glossary;
  /** Of a spreadsheet's columns. */
  headings: Glossary;
  questions: {
    /** What labels the parts of a written question. `right` stands in brackets after the right choice. */
    words: Glossary<"question" | "answer" | "explanation" | "topic" | "option" | "right" | "true" | "false">;
    /** A choice such as "All of the above", in lower case and without accents. */
    catchAll: RegExp;
  };
  /** The cities that transliteration does not find, and countries' informal names. */
  places: Glossary;
  /** The patterns from here on are tried on text without accents. */
  paperNames: RegExp;
  intents: readonly (readonly [pattern: RegExp, command: string])[];
  talk: TalkWords;
  cancel: RegExp;
  acknowledgement: RegExp;
  postponement: RegExp;
  please: string;
}
