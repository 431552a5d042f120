import { type FSRSState, fsrs, Rating } from "ts-fsrs";
import type { Mark } from "../src/scheduling/mark.js";
import { createRandom } from "../test/support/random.js";

export interface Student {
  skipsToday: () => boolean;
  /** The day's marks for a topic, retries included. */
  sit: (topicId: number, day: number) => Mark[];
  /** What they would score on a topic, in percent. */
  scoreOn: (topicId: number, day: number) => number;
}

/** One seed is one student, who has the same gifts and misses the same days under every method. */
export type StudentKind = (topicCount: number, seed: number) => Student;

const RETRY_PASS_CHANCE = 0.85;
const QUALITIES = { [Rating.Again]: 1, [Rating.Hard]: 3, [Rating.Good]: 4, [Rating.Easy]: 5 } as const;
const memoryModel = fsrs();

/** Rates themself, and forgets as FSRS-6 says. After a miss they try again that day at `retryRate`. */
export function forgetfulStudent(retryRate: number): StudentKind {
  return (topicCount, seed) => {
    const [life, luck] = [createRandom(2 * seed), createRandom(2 * seed + 1)];
    const skipRate = 0.05 + 0.2 * life();
    const firstPassChances = Array.from({ length: topicCount }, () => 0.5 + 0.45 * life());
    const memories = new Map<number, FSRSState & { day: number }>();
    const recall = (id: number, day: number): number | undefined => {
      const memory = memories.get(id);
      return memory && memoryModel.forgetting_curve(day - memory.day, memory.stability);
    };
    const attempt = (id: number, day: number, chance: number): Mark[] => {
      const memory = memories.get(id);
      const [passed, ease] = [luck() < chance, luck()];
      const rating = !passed ? Rating.Again : ease < 0.2 ? Rating.Hard : ease < 0.9 ? Rating.Good : Rating.Easy;
      memories.set(id, { ...memoryModel.next_state(memory ?? null, day - (memory?.day ?? day), rating), day });
      const retries = !passed && luck() < retryRate ? attempt(id, day, RETRY_PASS_CHANCE) : [];
      return [{ kind: "quality", quality: QUALITIES[rating] }, ...retries];
    };
    return {
      skipsToday: () => life() < skipRate,
      sit: (id, day) => attempt(id, day, recall(id, day) ?? firstPassChances[id] ?? 0),
      scoreOn: (id, day) => 100 * (recall(id, day) ?? 0),
    };
  };
}

/** Gives percentages, and gains up to 20 points on a topic by sitting it. They do every day's list, and never retry. */
export function improvingStudent(usualMark: number): StudentKind {
  return (topicCount, seed) => {
    const [life, luck] = [createRandom(2 * seed), createRandom(2 * seed + 1)];
    const bases = Array.from({ length: topicCount }, () => usualMark + 10 * normal(life));
    const sittings = bases.map((): number[] => []);
    const level = (id: number, day: number): number => {
      const practice = (sittings[id] ?? []).reduce((sum, sat) => sum + 0.6 / Math.sqrt(1 + (day - sat) / 14), 0);
      return (bases[id] ?? 0) + 20 * (1 - Math.exp(-practice));
    };
    return {
      skipsToday: () => false,
      sit: (id, day) => {
        const percent = asPercent(Math.round(level(id, day) + 8 * normal(luck)));
        sittings[id]?.push(day);
        return [{ kind: "percent", percent }];
      },
      scoreOn: (id, day) => asPercent(level(id, day)),
    };
  };
}

const asPercent = (value: number): number => Math.min(Math.max(value, 0), 100);

/** Box and Muller's transform. */
export const normal = (random: () => number): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
