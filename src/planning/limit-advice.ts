import { EVERY_DAY, WEEKEND } from "../scheduling/day.js";
import { placesBetween } from "./calendar.js";
import { covers, isStrongOn, SHARE_OF_DAYS_KEPT } from "./exam.js";
import type { ListSettings } from "./today.js";
import type { PlannedTopic } from "./topic.js";

export interface LimitAdvice {
  /** For every study day that has no weekend limit. */
  limit: number;
  /** What even that limit has no room for: an exam's topics, those in a weekend's places, or so many topics at all. */
  shortfall?: "exam" | "weekend" | "topics";
}

export const HIGHEST_DAILY_LIMIT: number = 200;
/** At a quarter of an hour a topic, this is five hours. A student may choose more, but is never told to. */
const HIGHEST_ADVISED_LIMIT = 20;

/** Experience with the default limit: three a day carry about 25 topics through ten weeks. */
const TOPICS_PER_PLACE = 25 / 3;

export function topicsCarriedBy(limit: number): number {
  return Math.floor(limit * TOPICS_PER_PLACE);
}

/** The most that any one need asks for. Another exam or topic only adds to the needs, so it never lowers this. */
export function adviseLimit(topics: readonly PlannedTopic[], settings: ListSettings, passRate: number): LimitAdvice {
  const { weekendLimit, calendar } = settings;
  const forTopics = Math.round(topics.length / TOPICS_PER_PLACE);
  const forExams = limitsForExams(topics, settings, passRate);
  const limit = Math.min(Math.max(1, forTopics, ...forExams.filter(Number.isFinite)), HIGHEST_ADVISED_LIMIT);
  const possible = Math.max(limit, settings.dailyLimit);
  if (forExams.some((needed) => needed > possible)) {
    const isWeekendTooSmall = weekendLimit !== null && forExams.includes(Infinity);
    return { limit, shortfall: isWeekendTooSmall ? "weekend" : "exam" };
  }
  const isOnlyWeekends = weekendLimit !== null && (calendar.restDays | WEEKEND) === EVERY_DAY;
  if (isOnlyWeekends && forTopics > weekendLimit) return { limit, shortfall: "weekend" };
  return forTopics > possible ? { limit, shortfall: "topics" } : { limit };
}

/**
 * For each exam, the limit at which every topic needed by then gets a look, and every first miss another.
 * It is infinite where no day that the daily limit governs is left.
 */
function limitsForExams(topics: readonly PlannedTopic[], settings: ListSettings, passRate: number): number[] {
  const { today, target } = settings;
  const needed = new Set<PlannedTopic>();
  return settings.exams
    .filter(({ day }) => day > today)
    .map((exam) => {
      for (const topic of topics) if (covers(exam, topic) && !isStrongOn(exam.day, topic, target)) needed.add(topic);
      const weekendPlaces = placesBetween({ ...settings, dailyLimit: 0 }, today, exam.day);
      const otherDays = placesBetween({ ...settings, dailyLimit: 1 }, today, exam.day) - weekendPlaces;
      const places = (needed.size * (2 - passRate)) / SHARE_OF_DAYS_KEPT - weekendPlaces;
      return places > 0 ? limitFor(places, otherDays, topics.length) : 0;
    });
}

/** A day has no use for more places than there are topics. */
function limitFor(places: number, days: number, topicCount: number): number {
  return days === 0 ? Infinity : Math.min(Math.ceil(places / days), topicCount);
}
