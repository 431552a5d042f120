import { type FSRSState, fsrs, Rating } from "ts-fsrs";
import { daysWork } from "../src/planning/today.js";
import type { PlannedTopic } from "../src/planning/topic.js";
import { isPass, type Mark } from "../src/scheduling/mark.js";
import { review } from "../src/scheduling/replay.js";
import { DEFAULT_RULES, qualityOf, type Rules } from "../src/scheduling/rules.js";
import { mean } from "../src/scheduling/summary.js";
import { createRandom } from "../test/support/random.js";

export interface Course {
  topicCount: number;
  days: number;
  limit: number;
  /** How often a student goes over a miss and tries again that day, under every method alike. */
  retryRate: number;
}

interface Method {
  rules: Rules;
  /** Sees the marks given so far, and nothing of the student's real memory. */
  choose: (topics: PlannedTopic[], today: number, course: Course) => PlannedTopic[];
}

const PLAIN_SM2: Rules = { ...DEFAULT_RULES, ruleSet: "fluent" };
const TOPICS_PER_SECTION = 4;
const RETRY_PASS_CHANCE = 0.85;
const QUALITIES = { [Rating.Again]: 1, [Rating.Hard]: 3, [Rating.Good]: 4, [Rating.Easy]: 5 } as const;
const memoryModel = fsrs();

const inTurn: Method["choose"] = (topics, _, { limit }) =>
  topics.toSorted((a, b) => a.lastEntryId - b.lastEntryId).slice(0, limit);

export const METHODS: Record<string, Method> = {
  Ebbing: {
    rules: DEFAULT_RULES,
    choose: (topics, today, { days, limit }) =>
      daysWork(topics, {
        today,
        rules: DEFAULT_RULES,
        calendar: { restDays: 0, pauses: [] },
        dailyLimit: limit,
        target: 0.7,
        exams: [{ day: days, subjects: null }],
      }).required.map(({ topic }) => topic),
  },
  "Plain SM-2": {
    rules: PLAIN_SM2,
    choose: (topics, today, { limit }) => {
      const dueDay = ({ progress }: PlannedTopic): number => progress?.dueDay ?? today + 0.5;
      return topics
        .filter((topic) => dueDay(topic) < today + 1)
        .sort((a, b) => dueDay(a) - dueDay(b))
        .slice(0, limit);
    },
  },
  "In order": { rules: PLAIN_SM2, choose: inTurn },
  // It starts in time to see everything once, allowing for missed days as our plan does.
  Cramming: {
    rules: PLAIN_SM2,
    choose: (topics, today, course) =>
      course.days - today <= Math.ceil(topics.length / (0.85 * course.limit)) ? inTurn(topics, today, course) : [],
  },
};

/** Mean recall on exam day. One seed is one student, who misses the same days under every method. */
export function simulate({ rules, choose }: Method, course: Course, seed: number): number {
  const [life, luck] = [createRandom(2 * seed), createRandom(2 * seed + 1)];
  const missRate = 0.05 + 0.2 * life();
  const topics = Array.from({ length: course.topicCount }, (_, id): PlannedTopic => {
    const section = String(Math.floor(id / TOPICS_PER_SECTION));
    return { id, subject: "", section, isKnown: false, notBeforeDay: null, lastEntryId: 0, progress: null };
  });
  const firstPassChances = topics.map(() => 0.5 + 0.45 * life());
  const memories = new Map<number, FSRSState & { day: number }>();
  const recall = (id: number, day: number): number => {
    const memory = memories.get(id);
    return memory ? memoryModel.forgetting_curve(day - memory.day, memory.stability) : 0;
  };

  let reviews = 0;
  const sit = (topic: PlannedTopic, day: number, chance: number): Mark => {
    const memory = memories.get(topic.id);
    const [passed, ease] = [luck() < chance, luck()];
    const rating = !passed ? Rating.Again : ease < 0.2 ? Rating.Hard : ease < 0.9 ? Rating.Good : Rating.Easy;
    memories.set(topic.id, { ...memoryModel.next_state(memory ?? null, day - (memory?.day ?? day), rating), day });
    return { kind: "quality", quality: QUALITIES[rating] };
  };
  for (let day = 0; day < course.days; day++) {
    if (life() < missRate) continue;
    for (const topic of choose(topics, day, course)) {
      const marks = [sit(topic, day, topic.progress ? recall(topic.id, day) : (firstPassChances[topic.id] ?? 0))];
      const isMissed = (): boolean => !isPass(qualityOf(marks.at(-1) as Mark, rules));
      while (isMissed() && luck() < course.retryRate) marks.push(sit(topic, day, RETRY_PASS_CHANCE));
      topic.progress = review(topic.progress, marks, day, rules, false);
      topic.lastEntryId = ++reviews;
    }
  }
  return mean(topics.map(({ id }) => recall(id, course.days)));
}
