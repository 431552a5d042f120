import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Day } from "../../scheduling/day.js";
import { type Forecast, newForecast, passChance } from "../../scheduling/forecast.js";
import { byDay, isOverrated, learnEntries } from "../../scheduling/learning.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { historiesOf, historyText } from "../../store/history.js";
import { prepared } from "../../store/prepared.js";
import { inSnapshot } from "../../store/transactions.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards } from "../core/records.js";
import { rulesByTopicId } from "../core/sittings.js";

interface Learned {
  /** It has learned every day before this. */
  beforeDay: Day;
  /** Of all that it learned from. Checked on each read, so no edit, undo or import has to remember the cache. */
  digest: string;
  forecast: Forecast;
}

const MOST_CACHED_TOPICS = 20_000;

/** In topics, counting what a student costs besides them. */
const sizeOf = ({ forecast }: Learned): number => forecast.topics.size + 20;

const cacheOf = prepared(() => new LRUCache<number, Learned>({ maxSize: MOST_CACHED_TOPICS, sizeCalculation: sizeOf }));

function digestBefore(context: StudentContext, day: Day): string {
  const db = dbOf(context);
  const { student } = context;
  const rulesOf = rulesByTopicId(context);
  const passMarks =
    student.subjectPassMarks.length > 0
      ? readTopicsAndCards(context, "with archived").map(({ id }) => rulesOf(id).passMark)
      : [];
  return createHash("sha1")
    .update(`${student.ruleSet} ${student.passMark} ${passMarks} ${historyText(db, student.id, day)}`)
    .digest("base64");
}

function copyOf(forecast: Forecast): Forecast {
  return { ...forecast, topics: new Map(forecast.topics), track: { ...forecast.track } };
}

/**
 * Finished days are learned once and cached. Today's marks are added to a copy, so that a chance answers
 * to them at once and cannot rise overnight.
 */
export function forecastOf(context: StudentContext): Forecast {
  const db = dbOf(context);
  const { student, today } = context;
  const cache = cacheOf(db);
  const rulesOf = rulesByTopicId(context);
  return inSnapshot(db, () => {
    const cached = cache.get(student.id);
    const start =
      cached && cached.beforeDay <= today && cached.digest === digestBefore(context, cached.beforeDay)
        ? cached
        : undefined;
    const forecast = start ? copyOf(start.forecast) : newForecast();
    const days = byDay([...historiesOf(db, student.id, start?.beforeDay).values()].flat());
    for (const [day, entries] of days) if (day < today) learnEntries(forecast, day, entries, rulesOf);
    const digest = start?.beforeDay === today ? start.digest : digestBefore(context, today);
    cache.set(student.id, { beforeDay: today, digest, forecast: copyOf(forecast) });
    for (const [day, entries] of days) if (day >= today) learnEntries(forecast, day, entries, rulesOf);
    return forecast;
  });
}

/** Undefined for a topic that is not started. */
export function chanceOn(forecast: Forecast, topicId: number, day: Day): number | undefined {
  const record = forecast.topics.get(topicId);
  return record && passChance(forecast, record, day);
}

export function overratedAmong(context: StudentContext, topics: readonly Topic[]): Topic[] {
  const histories = historiesOf(dbOf(context), context.student.id);
  return topics.filter((topic) => isOverrated(histories.get(topic.id) ?? [], rulesFor(context.student, topic)));
}
