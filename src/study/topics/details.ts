import type { Day } from "../../scheduling/day.js";
import { isTrusted } from "../../scheduling/forecast.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import type { Rules } from "../../scheduling/rules.js";
import type { StoredEntry } from "../../store/history.js";
import { historyOf } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { topicById } from "../core/records.js";
import { chanceOn, forecastOf } from "../progress/forecast.js";

export interface TopicPage {
  today: Day;
  topic: Topic;
  history: StoredEntry[];
  rules: Rules;
  target: number;
  /** Of passing a test today. Absent until the forecast can be trusted. */
  passChance?: number;
}

export function topicPage(context: StudentContext, topicId: number): TopicPage | undefined {
  const { today, student } = context;
  const topic = topicById(context, topicId);
  if (!topic) return undefined;
  const forecast = topic.progress && forecastOf(context);
  return {
    today,
    topic,
    history: historyOf(dbOf(context), topicId),
    rules: rulesFor(student, topic),
    target: student.target,
    passChance: forecast && isTrusted(forecast) ? chanceOn(forecast, topicId, today) : undefined,
  };
}
