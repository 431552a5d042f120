import type { Day } from "../scheduling/day.js";
import { rulesFor } from "../scheduling/pass-marks.js";
import { LONG_GAP_DAYS } from "../scheduling/step.js";
import { isFarBelowPass } from "./mark-band.js";
import { keepsMissing } from "./rest.js";
import type { PlannedTopic, Started } from "./topic.js";

/** The day on which each topic was last named as critical, by its id. */
export type Alarms = Record<number, Day>;

type PassSettings = Parameters<typeof rulesFor>[0];

const MOST_NAMED = 2;
const QUIET_DAYS = 7;

function isFarBelow(topic: Started<PlannedTopic>, rules: PassSettings): boolean {
  const { lastMark, lastMarkFailed } = topic.progress;
  return lastMark !== null && lastMarkFailed && isFarBelowPass(lastMark, rulesFor(rules, topic));
}

const isLongOverdue = ({ progress }: Started<PlannedTopic>, today: Day): boolean =>
  today - progress.dueDay > LONG_GAP_DAYS;

/** This is what a reminder calls critical. It is far rarer than the status of that name, which time alone can bring. */
export const isAlarming = (topic: Started<PlannedTopic>, rules: PassSettings, today: Day): boolean =>
  isFarBelow(topic, rules) || isLongOverdue(topic, today);

/**
 * An alarm that sounds every day is soon ignored. So a topic is named once a week at most, one that keeps missing is no
 * news, and being overdue is named only in a week with no other alarm.
 */
export function pickAlarming<T extends Started<PlannedTopic>>(
  critical: T[],
  alarms: Alarms,
  rules: PassSettings,
  today: Day,
): T[] {
  const recent = recentAlarms(alarms, today);
  const isNews = (topic: T): boolean =>
    !(topic.id in recent) &&
    !keepsMissing(topic.progress) &&
    ((isFarBelow(topic, rules) && today - topic.progress.lastDay < QUIET_DAYS) || Object.keys(recent).length === 0);
  return critical.filter(isNews).slice(0, MOST_NAMED);
}

export function recentAlarms(alarms: Alarms, today: Day): Alarms {
  return Object.fromEntries(Object.entries(alarms).filter(([, day]) => today - day < QUIET_DAYS));
}
