import { Refusal } from "../../core/refusal.js";
import type { Today } from "../../parsing/dates.js";
import type { RuleSetName } from "../../scheduling/rules.js";
import type { DayBoundary, Instant } from "../../scheduling/study-day.js";
import type { Bundle } from "../../study/import/bundle.js";

export type DateOrder = "dmy" | "mdy";

/** What the student has said to settle an ambiguity. */
export interface Answers {
  dates?: DateOrder;
  outOf?: number;
}

export interface ReadContext extends Today, DayBoundary, Answers {
  now: Instant;
  onProgress?: (rows: number) => void;
}

export interface BadRow {
  /** `Row 7`, or `Physics, row 7`. */
  place: string;
  cause: string;
}

export interface Reading {
  /** Finishes "I read it as …". */
  kind: string;
  bundle: Bundle;
  badRows: BadRow[];
  /** The rules of the system that wrote the file. */
  ruleSet?: RuleSetName;
}

export type Question =
  /** `sample` is a date as written, and `readings` what it means in each order. */
  { about: "dates"; sample: string; readings: Record<DateOrder, string> } | { about: "scale"; highest: number };

/** A guess could be wrong, so the student is asked. */
export class Ambiguity extends Refusal {
  constructor(
    cause: string,
    readonly question: Question,
  ) {
    super(cause);
  }
}

/** A copy that a worker can be given. */
export function readContextOf({ now, today, calendarDay, zone, dayStartHour }: ReadContext): ReadContext {
  return { now, today, calendarDay, zone, dayStartHour };
}
