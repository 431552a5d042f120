import { type FSRSState, fsrs, type Grade, Rating } from "ts-fsrs";
import type { Day } from "./day.js";
import { isPass, type Quality } from "./mark.js";

// The chance of passing, as a blend of two predictors that is learned from one student's own marks.
// Their form (how often they pass lately) suits noisy quiz marks, and FSRS's memory model suits flashcard-like ratings.

export interface TopicRecord extends FSRSState {
  lastDay: Day;
  /** Its own passes and marks, each counting half as much as the next. */
  passes: number;
  marks: number;
  /** The student's lean before its last mark. Were it today's, a better mark could shift it and lower the chance. */
  lean: number;
}

/** How the forecast has done on reviews that it had not yet seen. */
export interface TrackRecord {
  reviews: number;
  passes: number;
  expectedPasses: number;
  loss: number;
  /** What the plain pass rate so far would have lost. */
  plainLoss: number;
}

export interface Forecast {
  /** The student's passes and marks, the older ones fading. */
  passes: number;
  marks: number;
  /** Log-odds by which this student beats FSRS. */
  offset: number;
  /** Log-odds in favour of FSRS over form. */
  lean: number;
  topics: Map<number, TopicRecord>;
  track: TrackRecord;
}

/** A topic's lowest mark of one day. */
export interface Outcome {
  topicId: number;
  quality: Quality;
}

const PRIOR = { passRate: 0.63, marks: 16, offset: -0.6, lean: -3 };
const FADE_PER_MARK = 0.99;
/** A first mark says less about later reviews than they do. */
const WEIGHT_OF_A_FIRST_MARK = 0.25;
/** How many of a topic's own marks the student's general form is worth. */
const FORM_IN_MARKS = 16;
const HIGHEST_RECALL = 0.93;
const MARKS_TO_MOVE_OFFSET = 100;
/** So that a student who changes how they study is followed. */
const FURTHEST_LEAN = 4;
const REVIEWS_BEFORE_TRUST = 20;
const MIDDLING_DIFFICULTY = 5;
const GRADES: Record<Quality, Grade> = {
  0: Rating.Again,
  1: Rating.Again,
  2: Rating.Again,
  3: Rating.Hard,
  4: Rating.Good,
  5: Rating.Easy,
};

const memoryModel = fsrs();
const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export function logLoss(chance: number, passed: boolean): number {
  return -Math.log(Math.min(Math.max(passed ? chance : 1 - chance, 0.001), 0.999));
}

export function newForecast(): Forecast {
  const track = { reviews: 0, passes: 0, expectedPasses: 0, loss: 0, plainLoss: 0 };
  return { passes: 0, marks: 0, offset: PRIOR.offset, lean: PRIOR.lean, topics: new Map(), track };
}

export function isTrusted({ track }: Forecast): boolean {
  return track.reviews >= REVIEWS_BEFORE_TRUST;
}

function predict(forecast: Forecast, topic: TopicRecord, day: Day): { form: number; memory: number; chance: number } {
  const passRate = (forecast.passes + PRIOR.passRate * PRIOR.marks) / (forecast.marks + PRIOR.marks);
  const elapsedDays = Math.max(day - topic.lastDay, 0);
  const recall = Math.min(memoryModel.forgetting_curve(elapsedDays, topic.stability), HIGHEST_RECALL);
  const form = (topic.passes + FORM_IN_MARKS * passRate) / (topic.marks + FORM_IN_MARKS);
  const memory = logistic(Math.log(recall / (1 - recall)) + forecast.offset);
  return { form, memory, chance: form + logistic(topic.lean) * (memory - form) };
}

export function passChance(forecast: Forecast, topic: TopicRecord, day: Day): number {
  return predict(forecast, topic, day).chance;
}

function afterMark({ lean }: Forecast, before: TopicRecord | undefined, quality: Quality, day: Day): TopicRecord {
  const { difficulty, stability } = memoryModel.next_state(
    before ?? null,
    day - (before?.lastDay ?? day),
    GRADES[quality],
  );
  return {
    difficulty,
    stability,
    lastDay: day,
    passes: (before?.passes ?? 0) / 2 + Number(isPass(quality)),
    marks: (before?.marks ?? 0) / 2 + 1,
    lean,
  };
}

/** For progress that was imported without its marks. Both models mean by an interval about the time to 90% recall. */
export function afterBaseline(
  { lean }: Forecast,
  before: TopicRecord | undefined,
  intervalDays: number,
  day: Day,
): TopicRecord {
  const record = before ?? { passes: 0, marks: 0, difficulty: MIDDLING_DIFFICULTY };
  return { ...record, stability: intervalDays, lastDay: day, lean };
}

/** Every prediction for the day is made before any of its outcomes is learned. */
export function learnDay(forecast: Forecast, day: Day, outcomes: readonly Outcome[]): void {
  const { topics, track } = forecast;
  const plainChance = (track.passes + 1) / (track.reviews + 2);
  const sums = { passes: 0, marks: 0, surprise: 0, evidence: 0 };
  for (const { topicId, quality } of outcomes) {
    const topic = topics.get(topicId);
    const passed = isPass(quality);
    const weight = topic ? 1 : WEIGHT_OF_A_FIRST_MARK;
    sums.passes += passed ? weight : 0;
    sums.marks += weight;
    if (topic) {
      const { form, memory, chance } = predict(forecast, topic, day);
      sums.surprise += Number(passed) - memory;
      sums.evidence += logLoss(form, passed) - logLoss(memory, passed);
      track.reviews++;
      track.passes += Number(passed);
      track.expectedPasses += chance;
      track.loss += logLoss(chance, passed);
      track.plainLoss += logLoss(plainChance, passed);
    }
    topics.set(topicId, afterMark(forecast, topic, quality, day));
  }
  const fade = FADE_PER_MARK ** outcomes.length;
  forecast.passes = fade * forecast.passes + sums.passes;
  forecast.marks = fade * forecast.marks + sums.marks;
  // The second term keeps a day of very many marks from overshooting.
  forecast.offset += sums.surprise / (MARKS_TO_MOVE_OFFSET + outcomes.length / 4);
  forecast.lean = Math.min(Math.max(forecast.lean + sums.evidence, -FURTHEST_LEAN), FURTHEST_LEAN);
}
