import { createHash } from "node:crypto";
import { ASSUMED_QUALITY } from "../planning/workload.js";
import type { Day } from "../scheduling/day.js";
import { afterMark, type Forecast, isTrusted, newForecast, passChance } from "../scheduling/forecast.js";
import { byDay, isOverrated, learnEntries } from "../scheduling/learning.js";
import { historiesOf, historyText } from "../store/history.js";
import { inSnapshot, prepared } from "../store/prepared.js";
import type { StudentPlan } from "./plan.js";
import { activeTopics, type Topic, type Visit } from "./visit.js";

interface Learned {
  /** It has learned every day before this. */
  beforeDay: Day;
  /** Of all that it learned from. Checked on each read, so no edit, undo or import has to remember the cache. */
  digest: string;
  forecast: Forecast;
}

const MOST_CACHED_TOPICS = 20_000;
const cacheOf = prepared(() => new Map<number, Learned>());

/** In topics, counting what a student costs besides them. */
const sizeOf = ({ topics }: Forecast): number => topics.size + 20;

function digestBefore({ db, student }: Visit, day: Day): string {
  return createHash("sha1")
    .update(`${student.ruleSet} ${student.passMark} ${historyText(db, student.id, day)}`)
    .digest("base64");
}

function copyOf(forecast: Forecast): Forecast {
  return { ...forecast, topics: new Map(forecast.topics), track: { ...forecast.track } };
}

/** The least recently used go first. */
function remember(cache: Map<number, Learned>, studentId: number, learned: Learned): void {
  cache.delete(studentId);
  cache.set(studentId, learned);
  let size = [...cache.values()].reduce((sum, { forecast }) => sum + sizeOf(forecast), 0);
  for (const [id, { forecast }] of cache) {
    if (size <= MOST_CACHED_TOPICS) break;
    cache.delete(id);
    size -= sizeOf(forecast);
  }
}

/**
 * Finished days are learned once and cached. Today's marks are added to a copy, so that a chance answers
 * to them at once and cannot rise overnight.
 */
export function forecastOf(visit: Visit): Forecast {
  const { db, student, today } = visit;
  const cache = cacheOf(db);
  return inSnapshot(db, () => {
    const cached = cache.get(student.id);
    const start =
      cached && cached.beforeDay <= today && cached.digest === digestBefore(visit, cached.beforeDay)
        ? cached
        : undefined;
    const forecast = start ? copyOf(start.forecast) : newForecast();
    const days = byDay([...historiesOf(db, student.id, start?.beforeDay).values()].flat());
    for (const [day, entries] of days) if (day < today) learnEntries(forecast, day, entries, student);
    const digest = start?.beforeDay === today ? start.digest : digestBefore(visit, today);
    remember(cache, student.id, { beforeDay: today, digest, forecast: copyOf(forecast) });
    for (const [day, entries] of days) if (day >= today) learnEntries(forecast, day, entries, student);
    return forecast;
  });
}

/** Undefined for a topic that is not started. Any `reviewDays` before `day` are taken to go well. */
export function chanceOn(
  forecast: Forecast,
  topicId: number,
  day: Day,
  reviewDays: readonly Day[] = [],
): number | undefined {
  let record = forecast.topics.get(topicId);
  for (const reviewDay of reviewDays)
    if (reviewDay < day) record = afterMark(forecast, record, ASSUMED_QUALITY, reviewDay);
  return record && passChance(forecast, record, day);
}

/** For each exam, how many of its topics would be passed if the plan is followed. Empty until that can be trusted. */
export function expectedPasses(visit: Visit, { readiness, days }: StudentPlan): number[] {
  const forecast = forecastOf(visit);
  if (!isTrusted(forecast)) return [];
  const reviewDays = new Map<number, Day[]>();
  for (const { day, entries } of days) {
    for (const { topic } of entries) if (!reviewDays.get(topic.id)?.push(day)) reviewDays.set(topic.id, [day]);
  }
  return readiness.map(({ exam, topics }) =>
    topics.reduce((sum, { id }) => sum + (chanceOn(forecast, id, exam.day, reviewDays.get(id)) ?? 0), 0),
  );
}

export function overratedTopics(visit: Visit): Topic[] {
  const histories = historiesOf(visit.db, visit.student.id);
  return activeTopics(visit).filter(({ id }) => isOverrated(histories.get(id) ?? [], visit.student));
}
