import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { Today } from "../../parsing/dates.js";
import type { RuleSetName } from "../../scheduling/rules.js";
import type { DayBoundary, Instant } from "../../scheduling/study-day.js";
import type { Bundle } from "../../study/import/bundle.js";
import type { DateOrder, FileAnswers } from "../../study/import/pending.js";

export interface ReadContext extends Today, DayBoundary, FileAnswers {
  now: Instant;
  onProgress?: (rows: number) => void;
}

export interface BadRow {
  /** `Row 7`, or `Physics, row 7`. */
  place: Message;
  cause: Message;
}

export interface FileReading {
  /** Finishes "I read it as …". */
  kind: Message;
  /** Those that were read, of a workbook that has several. */
  sheets?: string[];
  bundle: Bundle;
  badRows: BadRow[];
  /** The rules of the system that wrote the file. */
  ruleSet?: RuleSetName;
}

export type FileQuestion =
  /** `meanings` holds what one of the dates means in each order. */
  { about: "dates"; meanings: Record<DateOrder, Message> } | { about: "scale"; highest: number };

/** A guess could be wrong, so the student is asked. */
export class Ambiguity extends Refusal {
  constructor(
    reason: Message,
    readonly question: FileQuestion,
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
export function readContextOf({ now, today, calendarDay, zone, dayStartHour }: ReadContext): ReadContext {
  return { now, today, calendarDay, zone, dayStartHour };
}
