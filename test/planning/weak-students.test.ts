import fc from "fast-check";
import { expect, test } from "vitest";
import { isDayOff, placesBetween } from "../../src/planning/calendar.js";
import { projectingCoverage } from "../../src/planning/coverage.js";
import { covers } from "../../src/planning/exam.js";
import { fittingPassMark, trendOf } from "../../src/planning/struggle.js";
import { daysWork } from "../../src/planning/today.js";
import { review } from "../../src/scheduling/replay.js";
import { DEFAULT_RULES } from "../../src/scheduling/rules.js";
import { finished, passes, planned, settingsOn } from "../support/planned.js";
import { createRandom } from "../support/random.js";

const TODAY = 100;
const fresh = (count, detailsOf = () => ({})) =>
  Array.from({ length: count }, (_, id) => planned(id, [], detailsOf(id)));
const examIn = (days, subjects = null) => ({ day: TODAY + days, subjects });

/** Does the whole list every day. Returns the days on which each topic was sat, from 0. */
function follow(topics, days, overrides, percentFor) {
  const sat = topics.map(() => []);
  for (let day = 0; day < days; day++) {
    const settings = settingsOn(TODAY + day, overrides);
    if (isDayOff(settings.calendar, TODAY + day)) continue;
    for (const { topic } of daysWork(topics, settings).required) {
      const marks = [{ kind: "percent", percent: percentFor(topic.id) }];
      topic.progress = review(topic.progress, marks, TODAY + day, DEFAULT_RULES, false);
      sat[topic.id].push(day);
    }
  }
  return sat;
}

const between = (lowest, highest, seed = 1) => {
  const random = createRandom(seed);
  return () => Math.round(lowest + (highest - lowest) * random());
};

test.each([
  ["six topics and five days at 65%", 6, 5, [examIn(5)], () => 65],
  ["24 topics at 55 to 65%", 24, 84, [examIn(84)], between(55, 65)],
  ["24 topics at 55 to 65% with no exam", 24, 84, [], between(55, 65)],
  ["24 topics at 85% with three stuck", 24, 84, [], (id) => (id < 3 ? 60 : 85)],
  ["120 topics and three exams", 120, 56, [examIn(42, ["0"]), examIn(49, ["1"]), examIn(56, ["2"])], between(55, 65)],
])("every topic is seen: %s", (_, count, days, exams, percentFor) => {
  const sat = follow(
    fresh(count, (id) => ({ subject: String(id % 3) })),
    days,
    { exams },
    percentFor,
  );
  expect(sat.filter((own) => own.length === 0)).toEqual([]);
});

test("whatever the marks, every topic is seen before its exam if the days have a place for each", () => {
  const exam = fc.record({ days: fc.integer({ min: 1, max: 30 }), count: fc.integer({ min: 1, max: 30 }) });
  const limits = fc.record({
    dailyLimit: fc.integer({ min: 1, max: 6 }),
    weekendLimit: fc.option(fc.integer({ min: 1, max: 6 })),
    calendar: fc.constantFrom({ restDays: 0, pauses: [] }, { restDays: 4, pauses: [{ firstDay: 104, lastDay: 108 }] }),
  });
  fc.assert(
    fc.property(fc.array(exam, { minLength: 1, maxLength: 3 }), limits, fc.nat(), (given, own, seed) => {
      const sorted = given.toSorted((a, b) => a.days - b.days);
      const exams = sorted.map(({ days }, index) => examIn(days, [String(index)]));
      const subjects = [];
      sorted.forEach(({ count }, index) => {
        const room = placesBetween(own, TODAY, exams[index].day) - subjects.length;
        subjects.push(...Array(Math.min(count, room)).fill(String(index)));
      });
      const topics = fresh(subjects.length, (id) => ({ subject: subjects[id] }));
      const sat = follow(topics, sorted.at(-1).days, { ...own, exams }, between(0, 100, seed));
      const isSeenInTime = (topic) => sat[topic.id][0] + TODAY < exams.find((each) => covers(each, topic)).day;
      expect(topics.filter((topic) => !isSeenInTime(topic))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test("whatever the marks, with no exam every topic starts, and none is left waiting for good", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 30 }),
      fc.integer({ min: 1, max: 5 }),
      fc.nat(),
      (count, dailyLimit, seed) => {
        const topics = fresh(count);
        const days = 4 * count + 60;
        const sat = follow(topics, days, { dailyLimit }, between(0, 100, seed));
        expect(Math.max(...sat.map(([first = Infinity]) => first))).toBeLessThanOrEqual(4 * count);
        const overdueDays = topics.map(({ progress }) => TODAY + days - progress.dueDay);
        expect(Math.max(...overdueDays)).toBeLessThanOrEqual(21 + (3 * count) / dailyLimit);
      },
    ),
    { numRuns: 100 },
  );
});

test("with no exam, a first miss is back the next day, however long the backlog", () => {
  const given = fresh(24).map(() => []);
  const draw = between(55, 85);
  const sat = follow(fresh(24), 84, {}, (id) => given[id][given[id].push(draw()) - 1]);
  const waits = sat.flatMap((days, id) =>
    days.slice(0, -1).flatMap((day, index) => {
      const isFirstMiss = given[id][index] < 70 && (given[id][index - 1] ?? 100) >= 70;
      return isFirstMiss ? days[index + 1] - day : [];
    }),
  );
  expect(new Set(waits)).toEqual(new Set([1]));
});

test("in a final pass with a place for each, no miss takes another topic's only look", () => {
  const topics = Array.from({ length: 12 }, (_, id) => planned(id, passes(70, 71, 77)));
  expect(follow(topics, 4, { exams: [examIn(4)] }, () => 40).map(({ length }) => length)).toEqual(Array(12).fill(1));
});

test.each([
  [[examIn(30)], 16],
  [[], 30],
])("what is promised on day 14 comes true, with exams %j", (exams, days) => {
  const topics = fresh(120);
  follow(topics, 14, { exams }, () => 60);
  const [{ seenByThen }] = finished(projectingCoverage(topics, settingsOn(TODAY + 14, { exams }), 0.1));
  const seen = follow(fresh(120), 14 + days, { exams }, () => 60).filter(({ length }) => length > 0).length;
  expect(Math.abs(seenByThen - seen)).toBeLessThanOrEqual(0.1 * seen);
});

const sittings = (...percents) => percents.map((percent) => ({ percent, passed: percent >= 70 }));

test.each([
  [[60, 60], undefined],
  [[60, 60, 60], { kind: "stuck" }],
  [[60, 60, 60, 60], undefined],
  [[40, 50, 60], { kind: "rising", fromPercent: 40 }],
  [[40, 50, 60, 58], undefined],
  [[40, 50, 60, 58, 59], { kind: "stuck" }],
  [[60, 30, 40], { kind: "stuck" }],
  [[60, 60, 80, 60], undefined],
])("the marks %j are worth saying %j", (percents, trend) => {
  expect(trendOf(sittings(...percents))).toEqual(trend);
});

test.each([
  [[55, 58, 61, 64, 56, 59, 62, 65, 57, 60], 55],
  [[35, 42, 38, 45, 33, 41, 39, 44, 36, 40], 35],
  [Array(10).fill(12), 30],
  [Array(9).fill(50), undefined],
  [[...Array(5).fill(50), ...Array(5).fill(80)], undefined],
])("the marks %j fit a pass mark of %j", (percents, passMark) => {
  expect(fittingPassMark(sittings(...percents), 70)).toBe(passMark);
});
