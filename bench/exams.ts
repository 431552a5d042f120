// Compares our daily list with simple baselines, on simulated students. See docs/benchmarks.md for the method.
import { parseArgs } from "node:util";
import { projectingCoverage } from "../src/planning/coverage.js";
import { passRateOf } from "../src/planning/pass-rate.js";
import { isStarted } from "../src/planning/topic.js";
import { mean } from "../src/scheduling/summary.js";
import { finished } from "../test/support/planned.js";
import { BASELINES, type Course, EBBING, inOrder, settingsFor } from "./methods.js";
import { type Outcome, simulate } from "./simulation.js";
import { forgetfulStudent, improvingStudent, type StudentKind } from "./students.js";
import { simulateSubjects } from "./subjects.js";
import { printTable } from "./table.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    // The planner was tuned on seeds below 1,000.
    "first-seed": { type: "string", default: "1000" },
    students: { type: "string", default: "200" },
    "retry-rate": { type: "string", default: "0.8" },
  },
});
const seeds = Array.from({ length: Number(values.students) }, (_, index) => Number(values["first-seed"]) + index);
const USUAL_MARKS = [50, 60, 75];
const PROMISE_DAY = 14;
const COLUMNS = ["Ebbing", ...Object.keys(BASELINES), "In order, equal reviews", "Against the best"];

const signed = (points: number): string => `${points < -0.05 ? "−" : "+"}${Math.abs(points).toFixed(1)}`;
const yesOrNo = (value: boolean): string => (value ? "yes" : "no");
const meanScore = (outcomes: Outcome[]): number => mean(outcomes.map(({ score }) => score));
const meanReviews = (outcomes: Outcome[]): number =>
  mean(outcomes.map(({ reviewsByDay }) => reviewsByDay.reduce((sum, count) => sum + count)));

/** A cell for each of COLUMNS. */
function compare(course: Course, kind: StudentKind): string[] {
  const student = (seed: number) => kind(course.topicCount, seed);
  const ours = seeds.map((seed) => simulate(EBBING, course, student(seed)));
  const others = [
    ...Object.values(BASELINES).map((method) => seeds.map((seed) => simulate(method, course, student(seed)))),
    seeds.map((seed, index) => {
      const method = inOrder((day) => ours[index]?.reviewsByDay[day] ?? 0);
      return simulate(method, course, student(seed));
    }),
  ];
  return [
    ...[ours, ...others].map((outcomes) => `${meanScore(outcomes).toFixed(1)} (${meanReviews(outcomes).toFixed(0)})`),
    signed(meanScore(ours) - Math.max(...others.map(meanScore))),
  ];
}

function forgetful(): void {
  const kind = forgetfulStudent(Number(values["retry-rate"]));
  const rows = [3, 10].flatMap((limit) =>
    [20, 60, 200].flatMap((topicCount) =>
      [14, 45, 120].map((days) => [
        ...[limit, topicCount, days],
        ...compare({ limit, topicCount, days, isExamSet: true }, kind),
      ]),
    ),
  );
  printTable(["Limit", "Topics", "Days", ...COLUMNS], rows);
}

function improving(): void {
  const rows = [true, false].flatMap((isExamSet) =>
    USUAL_MARKS.map((usualMark) => [
      ...[yesOrNo(isExamSet), usualMark],
      ...compare({ limit: 3, topicCount: 24, days: 84, isExamSet }, improvingStudent(usualMark)),
    ]),
  );
  printTable(["Exam set", "Base", ...COLUMNS], rows);
}

function promiseAndOutcome(course: Course, usualMark: number, seed: number): { promised: number; seen: number } {
  let promised = 0;
  const student = improvingStudent(usualMark)(course.topicCount, seed);
  const { topics } = simulate(EBBING, course, student, (day, current, passes) => {
    if (day !== PROMISE_DAY) return;
    const [coverage] = finished(projectingCoverage(current, settingsFor(course, day), passRateOf(passes)));
    promised = coverage?.seenByThen ?? 0;
  });
  return { promised, seen: topics.filter(isStarted).length };
}

function promises(): void {
  const courses = [24, 120, 300].flatMap((topicCount): Course[] => [
    { limit: 3, topicCount, days: 84, isExamSet: true },
    // With no exam, a plan looks 30 days ahead.
    { limit: 3, topicCount, days: PROMISE_DAY + 30, isExamSet: false },
  ]);
  const rows = courses.map((course) => [
    ...[course.topicCount, yesOrNo(course.isExamSet)],
    ...USUAL_MARKS.map((usualMark) => {
      const results = seeds.map((seed) => promiseAndOutcome(course, usualMark, seed));
      const close = mean(results.map(({ promised, seen }) => Number(Math.abs(promised - seen) <= 0.1 * seen)));
      const [promised, seen] = (["promised", "seen"] as const).map((key) => mean(results.map((each) => each[key])));
      return `${promised?.toFixed(1)} / ${seen?.toFixed(1)} (${(100 * close).toFixed(0)}%)`;
    }),
  ]);
  printTable(["Topics", "Exam set", ...USUAL_MARKS.map((usualMark) => `Base ${usualMark}`)], rows);
}

function subjects(): void {
  const kinds = [true, false].flatMap((isExamSet) =>
    [0, 0.4].flatMap((skipRate) => [0, 20].map((gain) => ({ isExamSet, skipRate, gain }))),
  );
  const rows = kinds.map((kind) => {
    const all = seeds.flatMap((seed) => simulateSubjects({ ...kind, seed }));
    const told = (direction: string): string =>
      `${(100 * mean(all.map(({ trend }) => Number(trend === direction)))).toFixed(0)}%`;
    const worst = (field: "startedOn" | "longestGap"): number => Math.max(...all.map((each) => each[field]));
    return [
      yesOrNo(kind.isExamSet),
      `${100 * kind.skipRate}%`,
      kind.gain,
      worst("startedOn"),
      worst("longestGap"),
      told("rising"),
      told("falling"),
    ];
  });
  printTable(
    ["Exam set", "Days skipped", "Points gained", "Latest start", "Longest gap", "Told rising", "Told down"],
    rows,
  );
}

function receipts(): void {
  const kinds = [0.25, 1].flatMap((share) => [false, true].map((isExamSet) => ({ share, isExamSet })));
  const rows = kinds.map((kind) => {
    const all = seeds.map((seed) => simulateSubjects({ ...kind, seed, gain: 0, skipRate: 0 })[0].dates);
    const average = (field: keyof (typeof all)[0]): number => mean(all.map((dates) => dates[field]));
    const percent = (part: number, whole: number): string => (whole > 0 ? `${Math.round((100 * part) / whole)}%` : "");
    return [
      kind.share === 1 ? 56 : 15,
      yesOrNo(kind.isExamSet),
      percent(average("namedCount"), average("markCount")),
      percent(average("keptCount"), average("keptCount") + average("brokenCount")),
    ];
  });
  printTable(["Topics", "Exam set", "Receipts with a date", "Dates kept"], rows);
}

for (const [name, part] of Object.entries({ forgetful, improving, promises, subjects, receipts })) {
  if (positionals.length === 0 || positionals.includes(name)) part();
}
