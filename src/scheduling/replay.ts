import type { Day } from "./day.js";
import { isPass, type Mark, percentOf, type Quality } from "./mark.js";
import { qualityOf, RULE_SETS, type Rules } from "./rules.js";
import { lastStepFailed, type Schedule, step, unstartedSchedule } from "./step.js";

/** A started topic's state: what replaying its history gives. */
export interface Progress extends Schedule {
  totalReviews: number;
  /** Retention on the day of the last mark. */
  startRetention: number;
  lastMarkFailed: boolean;
  /** Null for imported state that came with no mark. */
  lastMark: Mark | null;
  /** Steps in a row that missed. Unlike `failRun`, it does not start again when mastery drops. */
  missRun: number;
  /** The day of the first step, or of the baseline. */
  firstDay: Day;
}

export type MarkSource = "test" | "rating" | "import" | "teacher";

export interface MarkEntry {
  source: MarkSource;
  day: Day;
  mark: Mark;
}

/** State that was imported without the marks behind it. */
export interface Baseline extends Schedule {
  totalReviews: number;
  /** Only the day is known. It has the student's starting ease, and gives way to any real history that is imported. */
  isPlaceholder?: boolean;
}

export interface BaselineEntry {
  source: "baseline";
  day: Day;
  baseline: Baseline;
}

export type HistoryEntry = MarkEntry | BaselineEntry;

const LOWEST_START = 0.05;

export function marksAmong<T extends HistoryEntry>(entries: readonly T[]): (T & MarkEntry)[] {
  return entries.filter((entry): entry is T & MarkEntry => entry.source !== "baseline");
}

/** `history` is in order of study day and then of entry. Null while it is empty. */
export function replay(history: readonly HistoryEntry[], rules: Rules, isKnown = false): Progress | null {
  let progress: Progress | null = null;
  for (progress of replaySteps(history, rules, isKnown));
  return progress;
}

/** The state after the latest baseline, and after each step since. */
export function* replaySteps(history: readonly HistoryEntry[], rules: Rules, isKnown: boolean): Generator<Progress> {
  const latest = history.findLast((entry) => entry.source === "baseline");
  let progress = latest ? fromBaseline(latest.baseline, rules) : null;
  if (progress) yield progress;

  const marks = history
    .slice(latest ? history.lastIndexOf(latest) + 1 : 0)
    // Files may arrive in any order, so a baseline covers imported marks of its own day too.
    .filter(
      (entry): entry is MarkEntry => entry.source === "test" || entry.source === "rating" || entry.day !== latest?.day,
    );

  let pending: Mark[] = [];
  for (const [index, { day, mark }] of marks.entries()) {
    pending.push(mark);
    if (RULE_SETS[rules.ruleSet].hasTimingRules && marks[index + 1]?.day === day) continue;
    progress = review(progress, pending, day, rules, isKnown);
    pending = [];
    yield progress;
  }
}

/** Whether a mark on `day` can be applied to the stored state, with no replay. */
export function canStepFrom(progress: Progress | null, day: Day, rules: Rules): boolean {
  if (!progress) return true;
  return RULE_SETS[rules.ruleSet].hasTimingRules ? day > progress.lastDay : day >= progress.lastDay;
}

/** One step for `marks`, by the lowest of them. */
export function review(before: Progress | null, marks: Mark[], day: Day, rules: Rules, isKnown: boolean): Progress {
  const lowest = marks.reduce<number>((least, mark) => Math.min(least, qualityOf(mark, rules)), 5) as Quality;
  const from = before ?? unstartedSchedule(day, rules, isKnown);
  // A baseline has had its day's step, which only a first failure may overrule.
  const isSettled = !canStepFrom(before, day, rules) && (isPass(lowest) || lastStepFailed(from));
  const schedule = isSettled ? from : step(from, lowest, day, rules);
  const missesBefore = before?.missRun ?? 0;
  const tally = {
    totalReviews: (before?.totalReviews ?? 0) + marks.length,
    missRun: isSettled ? missesBefore : isPass(lowest) ? 0 : missesBefore + 1,
    firstDay: before?.firstDay ?? day,
  };
  return withLastMark(schedule, tally, marks.at(-1), rules);
}

function fromBaseline({ isPlaceholder, ...given }: Baseline, rules: Rules): Progress {
  const baseline = isPlaceholder ? { ...given, ease: rules.startingEase } : given;
  const { lastQuality: quality } = baseline;
  const lastMark: Mark | undefined = quality === null ? undefined : { kind: "quality", quality };
  const missRun = lastStepFailed(baseline) ? Math.max(baseline.failRun, 1) : 0;
  const tally = { totalReviews: baseline.totalReviews, missRun, firstDay: baseline.lastDay };
  return withLastMark(baseline, tally, lastMark, rules);
}

type Tally = Pick<Progress, "totalReviews" | "missRun" | "firstDay">;

function withLastMark(schedule: Schedule, tally: Tally, last: Mark | undefined, rules: Rules): Progress {
  const lastMarkFailed = last !== undefined && !isPass(qualityOf(last, rules));
  const startsLow = lastMarkFailed && RULE_SETS[rules.ruleSet].hasTimingRules;
  // Spelt out, as a spread here costs several times the whole step.
  return {
    ease: schedule.ease,
    repetitions: schedule.repetitions,
    intervalDays: schedule.intervalDays,
    lastDay: schedule.lastDay,
    dueDay: schedule.dueDay,
    mastery: schedule.mastery,
    passRun: schedule.passRun,
    failRun: schedule.failRun,
    perfectRun: schedule.perfectRun,
    lastQuality: schedule.lastQuality,
    needsAttention: schedule.needsAttention,
    totalReviews: tally.totalReviews,
    startRetention: startsLow ? failedStart(last) : 1,
    lastMarkFailed,
    lastMark: last ?? null,
    missRun: tally.missRun,
    firstDay: tally.firstDay,
  };
}

function failedStart(mark: Mark): number {
  return mark.kind === "quality" ? (mark.quality + 1) / 5 : Math.max(percentOf(mark) / 100, LOWEST_START);
}
