import type { Exam } from "../src/planning/exam.js";
import { daysWork, type ListSettings } from "../src/planning/today.js";
import type { PlannedTopic } from "../src/planning/topic.js";
import { DEFAULT_RULES, type Rules } from "../src/scheduling/rules.js";

export interface Course {
  topicCount: number;
  days: number;
  limit: number;
  /** Whether Ebbing is told of the exam, which comes either way. */
  isExamSet: boolean;
}

export interface Method {
  rules: Rules;
  /** Sees the marks given so far, and nothing of what the student really knows. */
  choose: (topics: PlannedTopic[], today: number, course: Course) => PlannedTopic[];
}

/** Plain SM-2 with the same pass mark as ours, 70%. */
const PLAIN_SM2: Rules = { ...DEFAULT_RULES, ruleSet: "tracker" };

export function settingsFor({ days, limit, isExamSet }: Course, today: number): ListSettings {
  const exams: Exam[] = isExamSet ? [{ day: days, subjects: null }] : [];
  const calendar = { restDays: 0, pauses: [] };
  return { today, rules: DEFAULT_RULES, calendar, dailyLimit: limit, weekendLimit: null, target: 0.7, exams };
}

export const EBBING: Method = {
  rules: DEFAULT_RULES,
  choose: (topics, today, course) => daysWork(topics, settingsFor(course, today)).required.map(({ topic }) => topic),
};

function plainSm2(newTopics: "first" | "last"): Method {
  return {
    rules: PLAIN_SM2,
    choose: (topics, today, { limit }) => {
      const dueDay = ({ progress }: PlannedTopic): number =>
        progress?.dueDay ?? (newTopics === "first" ? -1 : today + 0.5);
      return topics
        .filter((topic) => dueDay(topic) < today + 1)
        .sort((a, b) => dueDay(a) - dueDay(b))
        .slice(0, limit);
    },
  };
}

/** Goes round the syllabus, taking this many topics on each day. */
export function inOrder(countOn: (today: number, course: Course) => number): Method {
  return {
    rules: PLAIN_SM2,
    choose: (topics, today, course) =>
      topics.toSorted((a, b) => a.lastEntryId - b.lastEntryId).slice(0, countOn(today, course)),
  };
}

export const BASELINES: Record<string, Method> = {
  "SM-2, new last": plainSm2("last"),
  "SM-2, new first": plainSm2("first"),
  "In order": inOrder((_, { limit }) => limit),
  // It starts in time to see everything once, allowing for missed days as our plan does.
  Cramming: inOrder((today, { days, limit, topicCount }) =>
    days - today <= Math.ceil(topicCount / (0.85 * limit)) ? limit : 0,
  ),
};
