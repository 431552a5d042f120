import type { Day } from "./day.js";
import type { Progress } from "./replay.js";

export type Status = "strong" | "stable" | "weakening" | "critical";

export const QUEUES = ["today", "tomorrow", "this_week", "later"] as const;

export type Queue = (typeof QUEUES)[number];

/** What a forgetting curve is drawn from. */
export type Curve = Pick<Progress, "ease" | "intervalDays" | "lastDay" | "startRetention">;

export const CRITICAL_BELOW: number = 0.5;

export function decayRate({ ease, intervalDays }: Curve): number {
  return 100 / (intervalDays * ease);
}

/** From 0 to 1. It ranks urgency, and is not the chance of passing. */
export function retentionOn(curve: Curve, day: Day): number {
  return curve.startRetention * Math.exp(-decayRate(curve) * Math.max(day - curve.lastDay, 0));
}

export function statusOf(retention: number): Status {
  if (retention >= 0.85) return "strong";
  if (retention >= 0.7) return "stable";
  return retention >= CRITICAL_BELOW ? "weakening" : "critical";
}

/** Negative once below the target. Worked in logarithms, because retention itself can underflow to zero. */
export function daysUntilThreshold(curve: Curve, today: Day, target: number): number {
  const daysFromLastMark = Math.log(curve.startRetention / target) / decayRate(curve);
  return Math.trunc(daysFromLastMark - (today - curve.lastDay)) || 0;
}

/** The decay that would reach the target on the due day. */
export function targetDecayRate({ intervalDays }: Curve, target: number): number {
  return -Math.log(target) / intervalDays;
}

/** Failed today, and not passed since. */
export function awaitsRetry(progress: Progress, today: Day): boolean {
  return progress.lastMarkFailed && progress.lastDay === today;
}

export function queueOf(progress: Progress, today: Day): Queue {
  const daysUntilDue = progress.dueDay - today;
  if (daysUntilDue <= 0 || awaitsRetry(progress, today)) return "today";
  if (daysUntilDue === 1) return "tomorrow";
  return daysUntilDue <= 7 ? "this_week" : "later";
}

/** Most urgent first. */
export const STATUSES = ["critical", "weakening", "stable", "strong", "not started"] as const;

export function statusOn(curve: Curve | null, day: Day): Status | "not started" {
  return curve ? statusOf(retentionOn(curve, day)) : "not started";
}
