import type { Day } from "../scheduling/day.js";
import { isTrusted } from "../scheduling/forecast.js";
import { mean } from "../scheduling/summary.js";
import { chanceOn, forecastOf } from "./forecast.js";
import type { StudentPlan } from "./plan.js";
import type { Visit } from "./visit.js";

/** `ifStopped` and `ifFollowed` are the share of its topics that would be passed, or else mean retention. */
export type ShownReadiness = StudentPlan["readiness"][number] & { isForecast: boolean };

/** The forecast takes retention's place once it can be trusted, so that a student never has two figures to reconcile. */
export function readinessToShow(visit: Visit, { readiness, days }: StudentPlan): ShownReadiness[] {
  const forecast = readiness.length > 0 ? forecastOf(visit) : undefined;
  if (!forecast || !isTrusted(forecast)) return readiness.map((each) => ({ ...each, isForecast: false }));
  const reviewDays = new Map<number, Day[]>();
  for (const { day, entries } of days) {
    for (const { topic } of entries) if (!reviewDays.get(topic.id)?.push(day)) reviewDays.set(topic.id, [day]);
  }
  return readiness.map(({ exam, topics }) => ({
    exam,
    topics,
    ifStopped: mean(topics.map(({ id }) => chanceOn(forecast, id, exam.day) ?? 0)),
    ifFollowed: mean(topics.map(({ id }) => chanceOn(forecast, id, exam.day, reviewDays.get(id)) ?? 0)),
    isForecast: true,
  }));
}
