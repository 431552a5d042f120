import type { Day } from "./day.js";
import type { Progress } from "./replay.js";
import { CRITICAL_BELOW, retentionOn } from "./retention.js";

export interface Summary {
  total: number;
  started: number;
  /** Without the overdue. */
  dueToday: number;
  overdue: number;
  /** Below the target, critical ones included. */
  atRisk: number;
  critical: number;
  /** Of the started topics; 0 with none. */
  averageRetention: number;
}

export function summarise(topics: readonly { progress: Progress | null }[], today: Day, target: number): Summary {
  const started = topics.flatMap(({ progress }) => progress ?? []);
  const retentions = started.map((progress) => retentionOn(progress, today));
  return {
    total: topics.length,
    started: started.length,
    dueToday: started.filter(({ dueDay }) => dueDay === today).length,
    overdue: started.filter(({ dueDay }) => dueDay < today).length,
    atRisk: retentions.filter((retention) => retention < target).length,
    critical: retentions.filter((retention) => retention < CRITICAL_BELOW).length,
    averageRetention: mean(retentions),
  };
}

export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : values.reduce((sum, value) => sum + value, 0) / values.length;
}
