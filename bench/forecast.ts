// Scores the shipped forecast on history files, beside three baselines. See docs/benchmarks.md for the method.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { type FSRSState, fsrs } from "ts-fsrs";
import { DAY_MS } from "../src/scheduling/day.js";
import { logLoss, newForecast, passChance } from "../src/scheduling/forecast.js";
import { byDay, learnEntries, type TopicEntry } from "../src/scheduling/learning.js";
import { isPass, type Mark, RATINGS } from "../src/scheduling/mark.js";
import { type MarkEntry, type Progress, review } from "../src/scheduling/replay.js";
import { retentionOn } from "../src/scheduling/retention.js";
import { DEFAULT_RULES, qualityOf } from "../src/scheduling/rules.js";
import { mean } from "../src/scheduling/summary.js";
import { printTable } from "./table.js";

type Review = TopicEntry & MarkEntry;

interface Model {
  predict: (topicId: number, day: number) => number;
  learn: (day: number, reviews: Review[]) => void;
}

const BINS = 10;
const qualityIn = ({ mark }: Review) => qualityOf(mark, DEFAULT_RULES);

const MODELS: Record<string, () => Model> = {
  "Ebbing's forecast": () => {
    const forecast = newForecast();
    return {
      predict: (id, day) => passChance(forecast, forecast.topics.get(id) ?? unreachable(), day),
      learn: (day, reviews) => learnEntries(forecast, day, reviews, () => DEFAULT_RULES),
    };
  },
  "Retention, read as a chance": () => {
    const states = new Map<number, Progress>();
    return {
      predict: (id, day) => retentionOn(states.get(id) ?? unreachable(), day),
      learn: (day, reviews) => {
        for (const { topicId, mark } of reviews)
          states.set(topicId, review(states.get(topicId) ?? null, [mark], day, DEFAULT_RULES, false));
      },
    };
  },
  "Running pass rate": () => {
    const seen = new Set<number>();
    let [passes, count] = [0, 0];
    return {
      predict: () => (passes + 1) / (count + 2),
      learn: (_, reviews) => {
        for (const each of reviews.filter(({ topicId }) => seen.has(topicId))) {
          passes += Number(isPass(qualityIn(each)));
          count++;
        }
        for (const { topicId } of reviews) seen.add(topicId);
      },
    };
  },
  "FSRS-6, default parameters": () => {
    const model = fsrs();
    const states = new Map<number, FSRSState & { day: number }>();
    return {
      predict: (id, day) => {
        const state = states.get(id) ?? unreachable();
        return model.forgetting_curve(day - state.day, state.stability);
      },
      learn: (day, reviews) => {
        for (const each of reviews) {
          const state = states.get(each.topicId);
          states.set(each.topicId, {
            ...model.next_state(state ?? null, day - (state?.day ?? day), Math.max(qualityIn(each) - 1, 1)),
            day,
          });
        }
      },
    };
  },
};

function unreachable(): never {
  throw new Error("A topic's first mark is never predicted");
}

/** Each student's reviews, in the order that the students first appear. */
function readStudents(path: string): Review[][] {
  const { data } = Papa.parse<Record<string, string>>(readFileSync(path, "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  const students = new Map<string, Review[]>();
  const topicIds = new Map<string, number>();
  for (const [index, { student = "", topic, item, date = "", percent, rating }] of data.entries()) {
    const name = topic ?? item;
    const quality = RATINGS[Number(rating) - 1]?.[1];
    const mark: Mark = quality
      ? { kind: "quality", quality }
      : { kind: "percent", percent: Number(percent || Number.NaN) };
    const day = Date.parse(date) / DAY_MS;
    if (!name || !Number.isInteger(day) || ("percent" in mark && Number.isNaN(mark.percent))) {
      throw new Error(
        `${path}, row ${index + 2}: expected a topic or item, a date, and a percent or a rating from 1 to 4`,
      );
    }
    if (!topicIds.has(name)) topicIds.set(name, topicIds.size);
    const read: Review = { topicId: topicIds.get(name) ?? 0, source: "import", day, mark };
    if (!students.get(student)?.push(read)) students.set(student, [read]);
  }
  return [...students.values()];
}

function predictions(model: Model, history: Review[]): { chance: number; passed: boolean }[] {
  const seen = new Set<number>();
  return byDay(history).flatMap(([day, entries]) => {
    const reviews = entries as Review[];
    const made = reviews
      .filter(({ topicId }) => seen.has(topicId))
      .map((each) => ({ chance: model.predict(each.topicId, day), passed: isPass(qualityIn(each)) }));
    model.learn(day, reviews);
    for (const { topicId } of reviews) seen.add(topicId);
    return made;
  });
}

function score(label: string, students: Review[][]): void {
  const rows = Object.entries(MODELS).map(([name, create]) => {
    const made = students.flatMap((history) => predictions(create(), history));
    const errors = new Array<number>(BINS).fill(0);
    for (const { chance, passed } of made)
      errors[Math.min(Math.floor(chance * BINS), BINS - 1)] += chance - Number(passed);
    const calibration = errors.reduce((sum, error) => sum + Math.abs(error), 0) / made.length;
    return [
      name,
      made.length,
      mean(made.map(({ chance, passed }) => logLoss(chance, passed))).toFixed(4),
      calibration.toFixed(3),
    ];
  });
  printTable([label, "Reviews", "Log-loss", "Calibration error"], rows);
}

const { positionals: paths } = parseArgs({ allowPositionals: true });
if (paths.length === 0) throw new Error("Name one or more history files: npm run bench:forecast -- marks.csv");
for (const path of paths) {
  const students = readStudents(path);
  score(basename(path), students);
  if (students.length >= 3)
    score(
      "Its every third student",
      students.filter((_, index) => index % 3 === 0),
    );
}
