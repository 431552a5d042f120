import type { Day } from "./day.js";
import { isPass, type Quality } from "./mark.js";
import { RULE_SETS, type RuleSet, type Rules } from "./rules.js";

export const LOWEST_EASE: number = 130;
export const LONGEST_INTERVAL_DAYS: number = 36_500;
export const LONG_GAP_DAYS: number = 14;

const PASSES_PER_LEVEL = 5;
const FAILURES_PER_LEVEL = 3;
const HIGHEST_MASTERY = 5;

/** Where SM-2 has got to with one topic. */
export interface Schedule {
  /** In hundredths: 250 is an ease of 2.5. */
  ease: number;
  repetitions: number;
  intervalDays: number;
  lastDay: Day;
  dueDay: Day;
  mastery: number;
  passRun: number;
  failRun: number;
  /** Steps in a row of quality 5. */
  perfectRun: number;
  /** The quality of the last step, where known. */
  lastQuality: Quality | null;
  needsAttention: boolean;
}

/** A topic about to get its first mark on `day`. One that is known already skips the one-day interval. */
export function unstartedSchedule(day: Day, rules: Rules, isKnown = false): Schedule {
  return {
    ease: rules.startingEase,
    repetitions: isKnown ? 1 : 0,
    intervalDays: 1,
    lastDay: day,
    dueDay: day,
    mastery: 0,
    passRun: 0,
    failRun: 0,
    perfectRun: 0,
    lastQuality: null,
    needsAttention: false,
  };
}

export function lastStepFailed({ lastQuality }: Pick<Schedule, "lastQuality">): boolean {
  return lastQuality !== null && !isPass(lastQuality);
}

/** One SM-2 step: a review of this quality on this study day. */
export function step(before: Schedule, quality: Quality, day: Day, rules: Rules): Schedule {
  const ruleSet = RULE_SETS[rules.ruleSet];
  const passed = isPass(quality);
  const isEarlyPass = ruleSet.hasTimingRules && passed && day < before.dueDay && before.repetitions >= 2;
  const ease = isEarlyPass ? before.ease : nextEase(before, quality, day, ruleSet);
  const uncappedDays = isEarlyPass
    ? earlyIntervalDays(before, day)
    : nextIntervalDays(before, quality, day, ease, ruleSet);
  const intervalDays = Math.min(uncappedDays, LONGEST_INTERVAL_DAYS);
  const repetitions = passed ? before.repetitions + 1 : 0;
  const { mastery, passRun, failRun } = isEarlyPass ? before : nextMastery(before, passed);
  return {
    ease,
    repetitions,
    intervalDays,
    lastDay: day,
    dueDay: day + intervalDays,
    mastery,
    passRun,
    failRun,
    perfectRun: quality === 5 ? before.perfectRun + 1 : 0,
    lastQuality: quality,
    needsAttention: !passed || (before.needsAttention && repetitions < 2),
  };
}

/** Whole hundredths keep an exact half exact, so that it rounds up. */
function scaleBy(value: number, hundredths: number): number {
  return Math.round((value * hundredths) / 100);
}

function nextEase(before: Schedule, quality: Quality, day: Day, ruleSet: RuleSet): number {
  const eroded = quality < ruleSet.longGapBelowQuality ? afterGap(before.ease, day - before.dueDay) : before.ease;
  // One bad week should not sink a topic's ease for good.
  if (ruleSet.hasTimingRules && !isPass(quality) && lastStepFailed(before)) return eroded;
  const shortfall = 5 - quality;
  const updated = eroded + 10 - shortfall * (8 + 2 * shortfall);
  return Math.min(Math.max(updated, LOWEST_EASE), ruleSet.highestEase);
}

function afterGap(ease: number, overdueDays: number): number {
  if (overdueDays <= LONG_GAP_DAYS) return ease;
  return Math.max(scaleBy(ease, overdueDays > 2 * LONG_GAP_DAYS ? 80 : 90), LOWEST_EASE);
}

/** Plain SM-2 would reward cramming, so an early pass earns only the time really waited. */
function earlyIntervalDays(before: Schedule, day: Day): number {
  return Math.max(before.intervalDays, scaleBy(day - before.lastDay, before.ease));
}

function nextIntervalDays(before: Schedule, quality: Quality, day: Day, ease: number, ruleSet: RuleSet): number {
  if (!isPass(quality) || before.repetitions === 0) return 1;
  const factor = ruleSet.multipliesByUpdatedEase ? ease : before.ease;
  const plainDays = before.repetitions === 1 ? 6 : scaleBy(before.intervalDays, factor);
  const survivedDelay = ruleSet.hasTimingRules && quality >= 4 && day > before.dueDay;
  return survivedDelay ? Math.max(plainDays, day - before.lastDay) : plainDays;
}

function nextMastery(before: Schedule, passed: boolean): Pick<Schedule, "mastery" | "passRun" | "failRun"> {
  const { mastery } = before;
  const passRun = passed ? before.passRun + 1 : 0;
  const failRun = passed ? 0 : before.failRun + 1;
  if (passRun >= PASSES_PER_LEVEL) return { mastery: Math.min(mastery + 1, HIGHEST_MASTERY), passRun: 0, failRun };
  if (failRun >= FAILURES_PER_LEVEL) return { mastery: Math.max(mastery - 1, 0), passRun, failRun: 0 };
  return { mastery, passRun, failRun };
}
