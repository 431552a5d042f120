import { isStarted, type Started } from "../planning/topic.js";
import type { Day } from "../scheduling/day.js";
import { isoDate } from "../scheduling/day.js";
import { percentOf } from "../scheduling/mark.js";
import {
  daysUntilThreshold,
  decayRate,
  queueOf,
  retentionOn,
  statusOf,
  targetDecayRate,
} from "../scheduling/retention.js";
import { unstartedSchedule } from "../scheduling/step.js";
import { summarise } from "../scheduling/summary.js";
import type { Topic } from "../study/core/context.js";
import type { ReportData } from "../study/progress/report.js";

/** Ties go by id, so that the order of importing does not show. */
const byId = new Intl.Collator("en", { numeric: true });

export const fourDecimals = (value: number): number => Math.round(value * 1e4) / 1e4;

const identity = ({ slug, name, subject, section, questionCount, kind }: Topic): object => ({
  topic_id: slug,
  name,
  subject: subject || null,
  section: section || null,
  question_count: questionCount,
  is_card: kind === "card",
});

/** The retention report. Its field names are a contract with scripts. */
export function retentionReport(
  { now, today, student, topics, passChances, papers, levels }: ReportData,
  studentName: string,
  target: number = student.target,
): object {
  const summary = summarise(topics, today, target);
  const retention = ({ progress }: Started<Topic>): number => retentionOn(progress, today);
  return {
    student_id: studentName,
    calculated_at: new Date(now).toISOString(),
    minimum_retention_target: target,
    topics: topics
      .filter(isStarted)
      .sort(
        (a, b) => retention(a) - retention(b) || a.progress.dueDay - b.progress.dueDay || byId.compare(a.slug, b.slug),
      )
      .map((topic) => ({
        ...startedTopic(topic, today, target),
        pass_chance: fourDecimals(passChances.get(topic.id) ?? 0),
      })),
    not_started: topics
      .filter((topic) => !isStarted(topic))
      .map((topic) => {
        const { ease, repetitions, intervalDays } = unstartedSchedule(today, student, topic.isKnown);
        return {
          ...identity(topic),
          easiness_factor: ease / 100,
          repetition_count: repetitions,
          optimal_interval_days: intervalDays,
        };
      }),
    papers: papers.map(({ subject, name, day, mark }) => ({
      subject: subject || null,
      name,
      date: isoDate(day),
      percent: fourDecimals(percentOf(mark)),
    })),
    subjects: levels
      .filter(({ subject }) => subject)
      .map(({ subject, percent, grade, trend = null }) => ({
        name: subject,
        working_at: fourDecimals(percent),
        grade,
        trend,
      })),
    summary: {
      total_topics: summary.total,
      topics_due_today: summary.dueToday,
      topics_overdue: summary.overdue,
      topics_at_risk: summary.atRisk,
      topics_critical: summary.critical,
      average_retention: fourDecimals(summary.averageRetention),
    },
  };
}

function startedTopic(topic: Started<Topic>, today: Day, target: number): object {
  const { progress } = topic;
  const retentionIn = (days: number): number => fourDecimals(retentionOn(progress, today + days));
  return {
    ...identity(topic),
    last_reviewed: isoDate(progress.lastDay),
    due_date: isoDate(progress.dueDay),
    retention_score: retentionIn(0),
    decay_rate: fourDecimals(decayRate(progress)),
    target_decay_rate: fourDecimals(targetDecayRate(progress, target)),
    easiness_factor: progress.ease / 100,
    repetition_count: progress.repetitions,
    optimal_interval_days: progress.intervalDays,
    is_due: progress.dueDay <= today,
    days_until_due: progress.dueDay - today,
    status: statusOf(retentionOn(progress, today)),
    predictions: {
      retention_7d: retentionIn(7),
      retention_14d: retentionIn(14),
      retention_30d: retentionIn(30),
      days_until_threshold: daysUntilThreshold(progress, today, target),
    },
    mastery_level: progress.mastery,
    consecutive_correct: progress.passRun,
    consecutive_incorrect: progress.failRun,
    total_reviews: progress.totalReviews,
    queue: queueOf(progress, today),
    needs_attention: progress.needsAttention,
  };
}
