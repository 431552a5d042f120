import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { ColumnMapping } from "../../parsing/column-roles.js";
import type { Today } from "../../parsing/dates.js";
import type { KeyStyle } from "../../parsing/key-styles.js";
import type { RuleSetName } from "../../scheduling/rules.js";
import type { DayBoundary, Instant } from "../../scheduling/study-day.js";
import type { StudentContext } from "../../study/core/context.js";
import type { Bundle } from "../../study/import/bundle.js";
import type { DateOrder, FileAnswers } from "../../study/import/pending.js";
import type { CourseFile } from "../ebbing-json/course.js";
import type { MediaOrigin } from "../media.js";

/** Stores a picture or a sound, and gives its tag or else why it cannot be used. It throws when there is no more room. */
export type KeepMedia = (bytes: Uint8Array, origin: MediaOrigin) => Promise<string | Refusal>;

/** Why a picture or a sound is left out. */
export type MediaLoss = "missing" | "unreadable" | "video" | "speech";

export interface ReadContext extends Today, DayBoundary, FileAnswers {
  now: Instant;
  /** The student's, for the words that a file only implies, such as True and False. */
  language?: string | null;
  onProgress?: (rows: number) => void;
  /** Absent where only a file's words are wanted. */
  keepMedia?: KeepMedia;
}

export interface ListedRow {
  /** `Row 7`, or `Physics, row 7`. */
  place: Message;
  cause: Message;
}

/** Every row that is not empty, apart from a table's headings, is counted or listed here once. */
export interface RowAccount {
  storedCount: number;
  /** Lines of a list that are stored as the subject or section of others. */
  headingCount: number;
  /** They say nothing that an earlier row did not. */
  repeatedCount: number;
  /** They cannot be read. */
  bad: ListedRow[];
  /** They are rightly left out, as a title or a total is. */
  skipped: ListedRow[];
  /** Among the stored and the repeated, those with a word such as "absent" for a mark. */
  excusedCount: number;
}

/** How a table was read. */
export interface TableLayout extends Required<ColumnMapping> {
  /** The same for the same headings. */
  key: string;
  sheet?: string;
  /** A heading is empty where there is none. */
  columns: { heading: string; samples: string[] }[];
  /** The student has had a say in it. */
  isChosen: boolean;
}

export interface FileReading {
  /** Finishes "I read it as …". */
  kind: Message;
  bundle: Bundle;
  /** For a file of rows or lines. */
  rows?: RowAccount;
  tables?: TableLayout[];
  /** The one that was assumed, unless it was Unicode. */
  encoding?: string;
  /** The rules of the system that wrote the file. */
  ruleSet?: RuleSetName;
  /** The first of the bad rows that the student could settle by saying how the keys are meant. */
  keyDoubt?: KeyDoubt;
  lostEquationCount?: number;
  /** One for each picture or sound that is left out. */
  mediaLosses?: MediaLoss[];
  /** Those that an export of ours carries, which its questions name already. */
  media?: Uint8Array[];
  /** For a list, which might have been read another way. */
  list?: { hasTwoSides: boolean; hasPlainHeadings: boolean };
  /** The courses in a course's own file, or in a teacher's export. */
  readCourses?: () => CourseFile[];
}

export type FileDoubt =
  /** `meanings` holds what one of the dates means in each order. */
  | { about: "dates"; meanings: Record<DateOrder, Message> }
  | { about: "scale"; highest: number }
  /** `isUsable` is whether the roles could be taken as they stand. */
  | { about: "columns"; table: TableLayout; isUsable: boolean }
  /** `table` is as it would be if that column held no people. */
  | { about: "people"; table: TableLayout; column: number }
  /** A text does not look like a list of names. */
  | { about: "list"; mayBeCards: boolean };

/** A row that is rightly left out, which is no fault of the file's. */
export class LeftOut extends Refusal {}

/** One of the questions whose key can be read in more than one way, with its answer in each. */
export interface KeyDoubt {
  prompt: string;
  answers: [style: KeyStyle, answer: string][];
}

export class DoubtfulKey extends Refusal {
  constructor(
    reason: Message,
    readonly doubt: KeyDoubt,
  ) {
    super(reason);
  }
}

/** A guess could be wrong, so the student is asked. */
export class Ambiguity extends Refusal {
  constructor(
    reason: Message,
    readonly question: FileDoubt,
  ) {
    super(reason);
  }
}

/** More would not fit in the line that says how a file was read. */
const MOST_NAMED = 30;

/** `A and B and C`, from one or more. */
export function allOf(named: readonly Message[]): Message {
  return named.slice(0, MOST_NAMED).reduce((first, second) => message("import.both", { first, second }));
}

/** A plain copy, as the getters of a context do not survive being spread. */
export function readContextOf({ now, today, calendarDay, zone, dayStartHour, student }: StudentContext): ReadContext {
  return { now, today, calendarDay, zone, dayStartHour, language: student.language };
}

/** What the student has said of the file's tables, for the next file with the same headings. */
export function chosenMappings({ tables = [] }: FileReading): Record<string, ColumnMapping> {
  const chosen = tables.filter(({ isChosen }) => isChosen);
  return Object.fromEntries(chosen.map(({ key, hasHeadings, roles }) => [key, { hasHeadings, roles }]));
}
