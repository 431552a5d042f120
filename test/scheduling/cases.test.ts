import { expect, test } from "vitest";
import { replay } from "../../src/scheduling/replay.js";
import { daysUntilThreshold, decayRate, retentionOn, statusOf } from "../../src/scheduling/retention.js";
import { DEFAULT_RULES } from "../../src/scheduling/rules.js";
import cases from "../fixtures/scheduling.json" with { type: "json" };

const round = (value) => Math.round(value * 1e4) / 1e4;

test.each(cases)("$rules: $title", ({ rules, marks, today, expect: expected }) => {
  const history = marks.map(({ day, percent, quality }) => ({
    source: "test",
    day,
    mark: percent === undefined ? { kind: "quality", quality } : { kind: "percent", percent },
  }));
  const progress = replay(history, { ...DEFAULT_RULES, ruleSet: rules });
  expect({
    easiness_factor: progress.ease / 100,
    repetition_count: progress.repetitions,
    optimal_interval_days: progress.intervalDays,
    mastery_level: progress.mastery,
    consecutive_correct: progress.passRun,
    consecutive_incorrect: progress.failRun,
    total_reviews: progress.totalReviews,
    days_until_due: progress.dueDay - today,
    retention_score: round(retentionOn(progress, today)),
    decay_rate: round(decayRate(progress)),
    retention_7d: round(retentionOn(progress, today + 7)),
    retention_14d: round(retentionOn(progress, today + 14)),
    retention_30d: round(retentionOn(progress, today + 30)),
    days_until_threshold: daysUntilThreshold(progress, today, 0.7),
    status: statusOf(retentionOn(progress, today)),
  }).toEqual(expected);
});
