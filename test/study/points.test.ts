import fc from "fast-check";
import { expect, test } from "vitest";
import { earningDays, mergeStudyDays, streakOn } from "../../src/planning/points.js";
import { weekdayOf } from "../../src/scheduling/day.js";
import { studyDaysOf } from "../../src/store/study-days.js";
import { contextFor } from "../../src/study/core/context.js";
import { latestStudyDayOf } from "../../src/study/core/records.js";
import { changeSettings } from "../../src/study/settings/settings.js";
import { listToday } from "../../src/study/today/list.js";
import { undoLast } from "../../src/study/undo/undo.js";
import { logFor, student } from "../support/world.js";

const total = (world, person) => latestStudyDayOf(world.contextOf(person))?.totalPoints ?? 0;
const streak = (world, person) => streakOn(latestStudyDayOf(world.contextOf(person)), world.contextOf(person).today);

test("a day earns 10 for turning up and 10 a topic, or 40 once the list is done", async () => {
  const { world, me } = await student();
  await me.send("/settings limit 5");
  await me.send("/topics add a; b; c; d; e");
  expect((await me.send("/log a 17/20")).text).toContain("20 of 40 points today");
  expect((await me.send("/log a 18/20")).text).not.toContain("points");
  expect((await me.send("/log b 0/20")).text).toContain("30 of 40 points");
  await me.send("/undo");
  expect(total(world, me)).toBe(20);
  expect((await me.send("/log b 3/20, c 20/20, d 9/10")).text).toContain("40 points today");

  const other = world.person(2);
  expect((await other.send("/log optics 5/20")).text).toContain("40 points today");
});

test("a student who keeps failing earns what one who passes does", async () => {
  const { world, me } = await student();
  const failer = world.person(2);
  for (let day = 0; day < 30; day++) {
    for (const [person, mark] of [
      [me, "20/20"],
      [failer, "0/20"],
    ]) {
      const names =
        day === 0 ? ["a", "b", "c", "d"] : listToday(world.contextOf(person)).required.map(({ topic }) => topic.name);
      logFor(world, person, ...(names.length > 0 ? names : ["a"]).map((name) => `${name} ${mark}`));
    }
    await world.skipDays(1);
  }
  expect([total(world, me), total(world, failer)]).toEqual([1200, 1200]);
});

test("backdated marks earn nothing, and 50 invented topics earn 40", async () => {
  const { world, me } = await student();
  await me.send("/log a 17/20 yesterday");
  expect(total(world, me)).toBe(0);
  await me.send(`/log ${Array.from({ length: 50 }, (_, n) => `unit ${n} 90%`).join(", ")}`);
  expect(total(world, me)).toBe(40);
});

test("no run of logs, undos and moves between zones beats 40 points a day", async () => {
  const { world } = await student();
  const move = fc.oneof(
    fc.nat(5).map((n) => (caller) => logFor(world, { caller }, `t${n} 90%`)),
    fc.constant((caller) => undoLast(contextFor(world.services, caller))),
    fc
      .constantFrom("Pacific/Kiritimati", "Pacific/Pago_Pago", "UTC")
      .map((zone) => (caller) => changeSettings(contextFor(world.services, caller), { zone })),
    fc.constant(() => (world.now += 9 * 3_600_000)),
  );
  let count = 0;
  fc.assert(
    fc.property(fc.array(move, { minLength: 10, maxLength: 30 }), (moves) => {
      const caller = { platform: "test", userId: String(++count) };
      for (const apply of moves) apply(caller);
      const days = studyDaysOf(world.services.db, contextFor(world.services, caller).student.id);
      for (const { day, points, totalPoints } of days) {
        const sum = earningDays(days, day).reduce((total, own) => total + (own.day <= day ? own.points : 0), 0);
        expect({ totalPoints, isCapped: points <= 40 }).toEqual({ totalPoints: sum, isCapped: true });
        expect(day).toBeLessThanOrEqual(world.now / 86_400_000 + 1);
      }
    }),
    { numRuns: 40 },
  );
});

test("a streak survives days with nothing due, a rest day and a pause, and ends when the student stops", async () => {
  const { world, me } = await student();
  logFor(world, me, "a 85%");
  await world.skipDays(1);
  expect((await me.send("/log a 85%")).text).toContain("2-day streak");
  await me.send("/settings restdays mon");
  await world.skipDays(7);
  expect(streak(world, me)).toBe(8);
  await me.send("/remind pause 10d");
  await world.skipDays(10);
  expect((await me.send("/log a 10%")).text).toContain("9-day streak");
  await world.skipDays(1);
  expect(streak(world, me)).toBe(9);
  await world.skipDays(2);
  expect(streak(world, me)).toBe(0);
  await me.send("/remind pause 10d");
  logFor(world, me, "a 85%");
  expect(streak(world, me)).toBe(1);
});

test("merged days count once", () => {
  const on = (day, points, safeUntilDay) => ({
    day,
    topicIds: [],
    points,
    totalPoints: 0,
    streak: 1,
    safeUntilDay,
    clearUntilDay: null,
    daysOff: 0,
  });
  const merged = mergeStudyDays([on(1, 20, 2), on(2, 40, 3), on(1, 40, 2), on(9, 30, 10)]);
  expect(merged.map(({ day, totalPoints, streak }) => [day, totalPoints, streak])).toEqual([
    [1, 40, 1],
    [2, 80, 2],
    [9, 110, 1],
  ]);
});

test("an undo neither ends a paused streak nor revives one that has ended", async () => {
  const { world, me } = await student();
  await me.send("/topics add a; b; c");
  for (const name of ["a", "b", "c"]) logFor(world, me, `${name} 85%`);
  await me.send("/remind pause 300d");
  await world.skipDays(5);
  await me.send("/undo");
  expect(streak(world, me)).toBe(2);
  logFor(world, me, "a 85%");
  await me.send("/remind resume");
  await world.skipDays(60);
  await me.send("/undo");
  expect(streak(world, me)).toBe(0);
});

test("putting a topic off protects a streak for a week, and no longer", async () => {
  const { world, me } = await student();
  logFor(world, me, "a 85%");
  await me.send("/topics later a -> 3000d");
  await world.skipDays(8);
  expect(streak(world, me)).toBe(2);
  await world.skipDays(1);
  expect(streak(world, me)).toBe(0);
});

test("a Sunday that starts as the day off still adds up its topics", async () => {
  const { world, me } = await student();
  await me.send("/settings limit 9");
  await me.send("/topics add a; b; c; d; e; f; g");
  await world.skipDays(5);
  logFor(world, me, "a 85%");
  await world.skipDays(1);
  const totals = ["b", "c", "d"].map((name) => logFor(world, me, `${name} 85%`) && total(world, me));
  expect(totals).toEqual([40, 50, 60]);
});

/** This student has just missed a topic on a Sunday, so that something is due on every day that follows. */
async function studentOnSunday() {
  const { world, me } = await student();
  await world.skipDays(6 - weekdayOf(world.contextOf(me).today));
  logFor(world, me, "a 10%");
  await world.skipDays(1);
  return { world, me };
}

test.each([3, 7, 40])("a student who is a day late back from a pause of %i days keeps the streak", async (length) => {
  const { world, me } = await studentOnSunday();
  await me.send(`/remind pause ${length}d`);
  await world.skipDays(length + 1);
  await me.send("/topics add b");
  expect(streak(world, me)).toBe(2);
  await world.skipDays(1);
  expect(streak(world, me)).toBe(0);
});

test("a pause leaves the streak a day off for later in its week, and no more in the next", async () => {
  const { world, me } = await studentOnSunday();
  await me.send("/remind pause 2d");
  const streaks = [];
  // They study on Wednesday, Friday, Sunday and Tuesday, and come back on Thursday.
  for (let visit = 0; visit < 5; visit++) {
    await world.skipDays(2);
    streaks.push(streak(world, me));
    logFor(world, me, "a 10%");
  }
  expect(streaks).toEqual([2, 3, 4, 6, 0]);
});

/** Reviews on each of so many days running, and ends on the day after the last. */
async function studyDaily(world, me, dayCount) {
  for (let day = 0; day < dayCount; day++) {
    logFor(world, me, "a 10%");
    await world.skipDays(1);
  }
}

test("a review on a pause's last day leaves the streak's deadline where it was", async () => {
  const { world, me } = await studentOnSunday();
  await world.skipDays(1);
  await studyDaily(world, me, 2);
  await me.send("/remind pause 2d");
  await world.skipDays(1);
  await studyDaily(world, me, 1);
  await world.skipDays(1);
  expect(streak(world, me)).toBe(5);
});

test("a pause on Monday leaves both Sunday and the next Monday excused", async () => {
  const { world, me } = await studentOnSunday();
  await me.send("/remind pause 1d");
  await world.skipDays(1);
  await studyDaily(world, me, 5);
  await world.skipDays(2);
  expect(streak(world, me)).toBe(7);
  await world.skipDays(1);
  expect(streak(world, me)).toBe(0);
});
