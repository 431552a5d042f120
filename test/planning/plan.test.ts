import fc from "fast-check";
import { expect, test } from "vitest";
import { isDayOff, limitOn } from "../../src/planning/calendar.js";
import { covers, isStrongOn } from "../../src/planning/exam.js";
import { adviseLimit } from "../../src/planning/limit-advice.js";
import { planning } from "../../src/planning/plan.js";
import { hasWork, todaysList } from "../../src/planning/today.js";
import { review } from "../../src/scheduling/replay.js";
import { DEFAULT_RULES } from "../../src/scheduling/rules.js";
import { finished, passes, planned, settingsOn } from "../support/planned.js";

const TODAY = 100;
const planOf = (topics, settings) => finished(planning(topics, settings));
const withExamIn = (days, overrides) =>
  settingsOn(TODAY, { exams: [{ day: TODAY + days, subjects: null }], ...overrides });
const daysOf = (plan, id) =>
  plan.days.filter(({ entries }) => entries.some(({ topic }) => topic.id === id)).map(({ day }) => day - TODAY + 1);

test("three new topics of a section fall together on days 1, 2, 8 and 23, and then in the final pass", () => {
  const plan = planOf(
    [1, 2, 3].map((id) => planned(id, [], { section: "s" })),
    withExamIn(31),
  );
  for (const id of [1, 2, 3]) expect(daysOf(plan, id)).toEqual([1, 2, 8, 23, 30, 31]);
  expect(plan.readiness[0]).toMatchObject({ ifStopped: 0, ifFollowed: expect.closeTo(0.99, 1) });
});

test("sections start whole, wherever their topics stand in the list", () => {
  const plan = planOf(
    [..."abcabc"].map((section, id) => planned(id, [], { section })),
    withExamIn(60),
  );
  expect([0, 3, 1, 4, 2, 5].map((id) => daysOf(plan, id)[0])).toEqual([1, 1, 3, 3, 5, 5]);
});

test("a weak topic gets extra reviews", () => {
  const plan = planOf([planned(1, [[TODAY - 1, "30%"]]), planned(2, passes(TODAY - 1))], withExamIn(30));
  expect(daysOf(plan, 1).length).toBeGreaterThan(daysOf(plan, 2).length + 1);
});

test("with too little time, strong topics are skipped and the rest are named", () => {
  const strong = planned(0, passes(20, 21, 27, 42, 80));
  const plan = planOf([strong, ...[1, 2, 3, 4, 5, 6, 7].map((id) => planned(id))], withExamIn(2));
  expect([plan.strongEnough, plan.leftOut].map((topics) => topics.map(({ id }) => id))).toEqual([[0], [7]]);
});

test("two crowded exams a day apart both get a share", () => {
  const topics = Array.from({ length: 200 }, (_, id) => planned(id, [], { subject: id < 170 ? "a" : "b" }));
  const exams = [
    { day: TODAY + 20, subjects: ["a"] },
    { day: TODAY + 21, subjects: ["b"] },
  ];
  const { leftOut } = planOf(topics, settingsOn(TODAY, { exams }));
  expect(30 - leftOut.filter(({ subject }) => subject === "b").length).toBeGreaterThan(6);
});

const subject = fc.constantFrom("a", "b", "c");
const marks = fc.array(fc.tuple(fc.integer({ min: 40, max: TODAY }), fc.constantFrom("20%", "75%", "85%", "100%")), {
  maxLength: 5,
});
const topics = fc
  .array(
    fc.tuple(
      marks,
      subject,
      fc.constantFrom("", "x", "y"),
      fc.option(fc.integer({ min: TODAY, max: TODAY + 30 }), { freq: 1 }),
    ),
    { minLength: 1, maxLength: 40, size: "max" },
  )
  .map((rows) =>
    rows.map(([given, name, section, notBeforeDay], id) =>
      planned(
        id,
        given.sort(([a], [b]) => a - b),
        { subject: name, section, notBeforeDay: id % 5 ? null : notBeforeDay },
      ),
    ),
  );
const settings = fc
  .record({
    dailyLimit: fc.integer({ min: 1, max: 8 }),
    weekendLimit: fc.option(fc.integer({ min: 1, max: 8 }), { freq: 2 }),
    exams: fc.array(
      fc.record({
        day: fc.integer({ min: TODAY + 1, max: TODAY + 50 }),
        subjects: fc.option(fc.array(subject, { minLength: 1, maxLength: 2 })),
      }),
      { minLength: 1, maxLength: 3 },
    ),
    calendar: fc.record({
      restDays: fc.constantFrom(0, 64, 96),
      pauses: fc.constantFrom([], [{ firstDay: TODAY + 3, lastDay: TODAY + 9 }]),
    }),
  })
  .map((given) => settingsOn(TODAY, { ...given, exams: given.exams.sort((a, b) => a.day - b.day) }));

test("a plan keeps to the limit, days off and exams, starts with today's list, and accounts for every topic", () => {
  fc.assert(
    fc.property(topics, settings, (all, given) => {
      const plan = planOf(all, given);
      for (const { day, entries } of plan.days) {
        expect(entries.length <= limitOn(given, day) && !isDayOff(given.calendar, day)).toBe(true);
        for (const { topic } of entries) {
          expect(
            day >= (topic.notBeforeDay ?? 0) &&
              day < (given.exams.findLast((exam) => covers(exam, topic))?.day ?? Infinity),
          ).toBe(true);
        }
      }
      const listed = (entries) => entries.map(({ topic, reason }) => [topic.id, reason]);
      if (!isDayOff(given.calendar, TODAY))
        expect(listed(plan.days[0].entries)).toEqual(listed(todaysList(all, given).required));
      for (const topic of all) {
        const exam = given.exams.find((each) => covers(each, topic));
        if (!exam) continue;
        const isPlanned = daysOf(plan, topic.id)[0] <= exam.day - TODAY;
        expect(isPlanned || isStrongOn(exam.day, topic, 0.7)).toBe(!plan.leftOut.some(({ id }) => id === topic.id));
      }
    }),
    { numRuns: 200 },
  );
});

test("the quick check for work agrees with the list, with exams ahead, past or absent", () => {
  const verdicts = new Set();
  fc.assert(
    fc.property(
      topics,
      settings,
      fc.nat(8),
      fc.constantFrom(0, 0, 1, 5, 30),
      fc.nat(3),
      (all, given, most, later, examCount) => {
        const [some, onDay] = [
          all.slice(0, most),
          { ...given, today: TODAY + later, exams: given.exams.slice(0, examCount) },
        ];
        verdicts.add(hasWork(some, onDay));
        expect(hasWork(some, onDay)).toBe(todaysList(some, onDay).required.length > 0);
      },
    ),
    { numRuns: 1_000 },
  );
  expect(verdicts.size).toBe(2);
});

test("a first miss brings a topic back no later than a pass does", () => {
  fc.assert(
    fc.property(topics, settings, fc.nat(), (all, given, pick) => {
      const topic = all[pick % all.length];
      fc.pre(
        given.exams.some((exam) => covers(exam, topic)) &&
          topic.notBeforeDay === null &&
          topic.progress?.lastDay !== TODAY &&
          !topic.progress?.missRun,
      );
      const marked = (quality) =>
        all.with(topic.id, {
          ...topic,
          lastEntryId: 999,
          progress: review(topic.progress, [{ kind: "quality", quality }], TODAY, DEFAULT_RULES, false),
        });
      const returnOf = (list) => daysOf(planOf(list, given), topic.id).find((day) => day > 1) ?? Infinity;
      expect(returnOf(marked(1))).toBeLessThanOrEqual(returnOf(marked(4)));
    }),
    { numRuns: 300 },
  );
});

test("the limit on offer leaves nothing out", () => {
  fc.assert(
    fc.property(topics, settings, (some, given) => {
      const all = some.map((topic) => ({ ...topic, notBeforeDay: null }));
      const { limit, shortfall } = adviseLimit(all, given, 0.8);
      fc.pre(!shortfall && all.every(({ progress }) => progress?.lastDay !== TODAY));
      expect(planOf(all, { ...given, dailyLimit: limit }).leftOut).toEqual([]);
    }),
    { numRuns: 200 },
  );
});

test("adding an exam or topics never lowers the advised limit, and it is never more than 20", () => {
  fc.assert(
    fc.property(topics, settings, fc.nat(), fc.integer({ min: 0, max: 100 }), (all, given, pick, percent) => {
      const limitFor = (list, exams) => adviseLimit(list, { ...given, exams }, percent / 100).limit;
      const full = limitFor(all, given.exams);
      expect(limitFor(all, given.exams.toSpliced(pick % given.exams.length, 1))).toBeLessThanOrEqual(full);
      expect(limitFor(all.slice(pick % all.length), given.exams)).toBeLessThanOrEqual(full);
      expect(full).toBeLessThanOrEqual(20);
    }),
    { numRuns: 300 },
  );
});

test("when time is short, topics flagged as known start last", () => {
  const all = [0, 1, 2, 3, 4, 5, 6, 7].map((id) => planned(id, [], { isKnown: id < 2 }));
  expect(planOf(all, withExamIn(2)).leftOut.map(({ id }) => id)).toEqual([0, 1]);
});
