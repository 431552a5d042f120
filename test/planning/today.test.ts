import { expect, test } from "vitest";
import { todaysList } from "../../src/planning/today.js";
import { passes, planned, settingsOn } from "../support/planned.js";

const brief = (entries) => entries.map(({ topic, reason }) => `${topic.id} ${reason}`);

test("critical topics come first, then the rest, each weakest first", () => {
  const topics = [
    planned(1, passes(93, 94)),
    planned(2, passes(91, 92)),
    planned(3, [[99, "10%"]]),
    planned(4, passes(97)),
  ];
  const list = todaysList(topics, settingsOn(100));
  expect(brief(list.required)).toEqual(["3 critical", "4 critical", "2 overdue"]);
  expect(brief(list.waiting)).toEqual(["1 due"]);
});

test("a long backlog goes by least recently reviewed", () => {
  const topics = [planned(1, [[96, "0%"]]), planned(2, passes(97)), planned(3, passes(96)), planned(4, passes(95))];
  expect(brief(todaysList(topics, settingsOn(100, { dailyLimit: 1 })).required)).toEqual(["4 critical"]);
  expect(brief(todaysList(topics, settingsOn(100, { dailyLimit: 2 })).required)[0]).toBe("1 critical");
});

test("one place goes to the longest overdue once that is a week overdue", () => {
  const failed = [1, 2, 3].map((id) => planned(id, [[66, "10%"]]));
  const sturdy = planned(4, passes(0, 1, 7, 22));
  expect(brief(todaysList([...failed, sturdy], settingsOn(67)).required)).toEqual([
    "1 critical",
    "2 critical",
    "4 overdue",
  ]);
  const sooner = [1, 2, 3].map((id) => planned(id, [[65, "10%"]]));
  expect(brief(todaysList([...sooner, sturdy], settingsOn(66)).waiting)).toEqual(["4 overdue"]);
});

test("more than 14 days overdue is a refresher", () => {
  const topics = [planned(1, passes(0, 1, 7, 22))];
  expect(brief(todaysList(topics, settingsOn(74)).required)).toEqual(["1 overdue"]);
  expect(brief(todaysList(topics, settingsOn(75)).required)).toEqual(["1 refresher"]);
});

test("new topics start in syllabus order, while the days they come back on have room", () => {
  const fresh = [7, 8, 9].map((id) => planned(id));
  expect(brief(todaysList(fresh, settingsOn(6)).required)).toEqual(["7 new", "8 new", "9 new"]);
  const dueTomorrow = [1, 2].map((id) => planned(id, passes(0, 1)));
  expect(brief(todaysList([...dueTomorrow, ...fresh], settingsOn(6)).required)).toEqual(["7 new"]);
});

test("topics done today use up places, and retries take none", () => {
  const topics = [planned(1, [[5, "10%"]]), planned(2, passes(5)), planned(3, passes(4)), planned(4, passes(4))];
  const list = todaysList(topics, settingsOn(5));
  expect([brief(list.required), brief(list.retries), brief(list.waiting)]).toEqual([["3 due"], ["1 retry"], ["4 due"]]);
});

test("spare places go to topics below the target, then to one spot check", () => {
  const perfect = [0, 1, 7, 24].map((day) => [day, "100%"]);
  const topics = [planned(1, perfect), planned(2, perfect), planned(3, passes(44, 45))];
  const list = todaysList(topics, settingsOn(50, { target: 0.8 }));
  expect([brief(list.required), brief(list.optional)]).toEqual([[], ["3 below target", "1 spot check"]]);
  expect(todaysList(topics.slice(0, 2), settingsOn(48)).optional).toEqual([]);
});

test("a not-before day keeps a topic off the list", () => {
  const topics = [planned(1, passes(0), { notBeforeDay: 3 }), planned(2, [], { notBeforeDay: 3 })];
  expect(todaysList(topics, settingsOn(2)).required).toEqual([]);
  expect(todaysList(topics, settingsOn(3)).required).toHaveLength(2);
});

test.each([
  [1, 1],
  [2, 3],
  [3, 7],
  [4, 14],
  [7, 14],
])("after %i misses in a row, a topic has a claim to a place in %i days", (missCount, days) => {
  const missed = planned(
    0,
    Array.from({ length: missCount }, (_, index) => [101 - missCount + index, "60%"]),
  );
  const isListedOn = (day) => {
    const rival = planned(1, passes(day - 7, day - 6));
    return todaysList([missed, rival], settingsOn(day, { dailyLimit: 1 })).required[0]?.topic === missed;
  };
  expect([isListedOn(100 + days - 1), isListedOn(100 + days)]).toEqual([false, true]);
  expect(missed.progress.dueDay).toBe(101);
});

test("a resting topic takes a place that nothing else wants, and never counts as waiting", () => {
  const resting = planned(
    0,
    [98, 99].map((day) => [day, "60%"]),
  );
  expect(brief(todaysList([resting, planned(1)], settingsOn(100)).required)).toEqual(["1 new", "0 critical"]);
  expect(todaysList([resting, planned(1)], settingsOn(100, { dailyLimit: 1 })).waiting).toEqual([]);
});

test("Saturday and Sunday keep to the weekend limit", () => {
  const topics = Array.from({ length: 9 }, (_, id) => planned(id, passes(0)));
  const friday = 8;
  const sizes = [0, 1, 2, 3].map(
    (days) => todaysList(topics, settingsOn(friday + days, { weekendLimit: 7 })).required.length,
  );
  expect(sizes).toEqual([3, 7, 7, 3]);
});
