// Simulates a student of three subjects for six weeks, to measure how the days go round them and what trend they are told.
import { createReturnFinder } from "../src/planning/expected-return.js";
import { levelOf, type TopicResult } from "../src/planning/level.js";
import { daysWork } from "../src/planning/today.js";
import type { PlannedTopic } from "../src/planning/topic.js";
import { review } from "../src/scheduling/replay.js";
import { DEFAULT_RULES } from "../src/scheduling/rules.js";
import { createRandom } from "../test/support/random.js";
import { settingsFor } from "./methods.js";
import { normal } from "./students.js";

const SIZES = { Biology: 22, Chemistry: 18, Psychology: 16 };
const DAYS = 42;

export interface SubjectStudent {
  seed: number;
  isExamSet: boolean;
  /** Points gained on every topic, evenly over the six weeks. */
  gain: number;
  skipRate: number;
  /** The share of the 56 topics that the student has. */
  share?: number;
}

/** Topics differ by 10 points around 65%, and a mark strays by 8. Days are counted only where the student studied. */
export function simulateSubjects({ seed, isExamSet, gain, skipRate, share = 1 }: SubjectStudent) {
  const random = createRandom(seed);
  const topics = Object.entries(SIZES)
    .flatMap(([subject, size]) =>
      Array.from({ length: Math.ceil(size * share) }, (_, index) => ({ subject, section: `${Math.floor(index / 4)}` })),
    )
    .map(
      (place, id): PlannedTopic => ({
        ...place,
        id,
        isKnown: false,
        notBeforeDay: null,
        lastEntryId: 0,
        progress: null,
      }),
    );
  const bases = topics.map(() => 65 + 10 * normal(random));
  const subjects = Object.keys(SIZES).map((name) => ({
    name,
    tests: [] as TopicResult[],
    startedOn: Infinity,
    gap: 0,
    longestGap: 0,
  }));
  let [entryId, studyDays] = [0, 0];
  const promisedDays = new Map<PlannedTopic, number>();
  const dates = { markCount: 0, namedCount: 0, keptCount: 0, brokenCount: 0 };
  for (let day = 0; day < DAYS; day++) {
    if (random() < skipRate) continue;
    studyDays++;
    const settings = settingsFor({ topicCount: topics.length, days: DAYS, limit: 3, isExamSet }, day);
    const listed = daysWork(topics, settings).required;
    for (const [topic, promisedDay] of promisedDays) {
      const isListed = listed.some((entry) => entry.topic === topic);
      if (!isListed && day < promisedDay) continue;
      dates[isListed ? "keptCount" : "brokenCount"]++;
      promisedDays.delete(topic);
    }
    for (const subject of subjects) {
      const isWaiting = topics.some(
        (topic) => topic.subject === subject.name && (topic.progress?.dueDay ?? day) <= day,
      );
      const own = listed.filter(({ topic }) => topic.subject === subject.name);
      subject.gap = own.length === 0 && isWaiting ? subject.gap + 1 : 0;
      subject.longestGap = Math.max(subject.longestGap, subject.gap);
      for (const { topic } of own) {
        const percent = Math.min(
          Math.max(Math.round(bases[topic.id] + (gain * day) / DAYS + 8 * normal(random)), 0),
          100,
        );
        topic.progress = review(topic.progress, [{ kind: "percent", percent }], day, DEFAULT_RULES, false);
        topic.lastEntryId = ++entryId;
        const promisedDay = createReturnFinder(topics, settings)(topic);
        if (promisedDay !== undefined) promisedDays.set(topic, promisedDay);
        dates.markCount++;
        dates.namedCount += Number(promisedDay !== undefined);
        subject.tests.push({ topicId: topic.id, day, percent });
        subject.startedOn = Math.min(subject.startedOn, studyDays);
      }
    }
  }
  return subjects.map(({ startedOn, longestGap, tests }) => ({
    startedOn,
    longestGap,
    dates,
    trend: levelOf([], tests)?.trend,
  }));
}
