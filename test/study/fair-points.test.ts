import fc from "fast-check";
import { expect, test } from "vitest";
import { periodOf } from "../../src/planning/board.js";
import { isFinishedOn } from "../../src/planning/points.js";
import { DAY_MS, HOUR_MS } from "../../src/scheduling/day.js";
import { retentionOn } from "../../src/scheduling/retention.js";
import { mean } from "../../src/scheduling/summary.js";
import { finishesOf } from "../../src/store/standings.js";
import { contextFor } from "../../src/study/core/context.js";
import { latestStudyDayOf, readTopics } from "../../src/study/core/records.js";
import { groupAt } from "../../src/study/groups/group.js";
import { joinGroup, setOptIn } from "../../src/study/groups/membership.js";
import { placings } from "../../src/study/groups/placings.js";
import { changeSettings } from "../../src/study/settings/settings.js";
import { checkIn } from "../../src/study/today/check-in.js";
import { listToday } from "../../src/study/today/list.js";
import { pointsOf } from "../../src/study/today/points.js";
import { createRandom } from "../support/random.js";
import { logFor, START, student } from "../support/world.js";

const WEEKS = 5;
const [NO_DAY, SUNDAY, WEEKEND] = [0, 0b1000000, 0b1100000];

const points = (world, person) => pointsOf(world.contextOf(person));

/** With a topic that is next due in six days, on Monday 11 January. */
async function upToDate(platform = "terminal") {
  const { world, me } = await student(platform);
  logFor(world, me, "a 100%");
  await world.skipDays(1);
  logFor(world, me, "a 100%");
  return { world, me };
}

test("nobody finishes a week ahead of a student who did all that was due, and the board agrees with each one's own figures", async () => {
  const { world } = await student();
  world.services.db.$client.pragma("synchronous = off");
  const habits = fc.record({
    topicCount: fc.integer({ min: 1, max: 9 }),
    percent: fc.constantFrom(20, 60, 85, 100),
    dailyLimit: fc.integer({ min: 1, max: 6 }),
    restDays: fc.constantFrom(NO_DAY, SUNDAY, WEEKEND),
  });
  let runCount = 0;
  const property = fc.asyncProperty(fc.array(habits, { minLength: 5, maxLength: 5 }), fc.nat(), async (all, seed) => {
    const random = createRandom(seed);
    const groupChat = { platform: "test", chatId: String(++runCount), title: "" };
    const kinds = ["diligent", "diligent", "junk", "patchy", "stops"];
    const people = all.map((own, index) => ({
      ...own,
      kind: kinds[index],
      caller: { platform: "test", userId: `${runCount} ${index}` },
    }));
    const contextOf = ({ caller }) => contextFor(world.services, caller);
    world.now = Date.parse(START);
    for (const person of people) {
      const { dailyLimit, restDays, topicCount, percent } = person;
      changeSettings(contextOf(person), { dailyLimit, restDays });
      joinGroup(contextOf(person), groupChat, person.kind);
      setOptIn(contextOf(person), groupAt(contextOf(person), groupChat).id, { shares: true });
      logFor(world, person, ...Array.from({ length: topicCount }, (_, index) => `t${index} ${percent}%`));
    }
    const group = groupAt(contextOf(people[0]), groupChat);
    const scoreOf = async (board, person) => {
      const context = contextOf(person);
      const placed = await placings(world.services, group, board, periodOf(board, context.today));
      return placed.find(({ studentId }) => studentId === context.student.id);
    };

    const firstDay = contextOf(people[0]).today;
    let finishedDays = 0;
    for (let day = 1; day < 7 * WEEKS; day++) {
      world.now += DAY_MS;
      for (const person of people) {
        const { kind, restDays, percent } = person;
        if (kind === "junk") logFor(world, person, `t${day % 3} 0/20`);
        const isAway =
          restDays & (1 << (day % 7)) || (kind === "patchy" && random() < 0.4) || (kind === "stops" && day > 9);
        if (kind === "junk" || isAway) continue;
        checkIn(contextOf(person));
        for (const { topic } of listToday(contextOf(person)).required)
          logFor(world, person, `${topic.name} ${Math.max(percent - 30 * Math.round(random() - 0.3), 0)}%`);
      }
      finishedDays += people.map(contextOf).filter((own) => isFinishedOn(latestStudyDayOf(own), own.today)).length;
      const sinceSecondDay = { firstDay: firstDay + 1, lastDay: firstDay + day };
      expect(finishesOf(world.services.db, [group.id], sinceSecondDay).dayCount).toBe(finishedDays);
      if (day % 7 !== 6) continue;
      for (const person of people) {
        const { total, streak } = pointsOf(contextOf(person));
        expect(await scoreOf("all", person)).toMatchObject({ score: total, streak });
        const retentions = readTopics(contextOf(person)).map(({ progress }) =>
          retentionOn(progress, contextOf(person).today + 7),
        );
        expect((await scoreOf("retention", person))?.score).toBe(
          retentions.length < 5 ? undefined : Math.floor(100 * mean(retentions)),
        );
        if (person.kind === "diligent") expect(await scoreOf("week", person)).toMatchObject({ rank: 1, score: 280 });
        if (person.kind === "stops" && day > 21) expect(await scoreOf("week", person)).toMatchObject({ score: 0 });
      }
    }
  });
  await fc.assert(property, { numRuns: 15 });
});

test("free days stop a week after the last sign of life, and are made up on coming back in time", async () => {
  const { world, me } = await upToDate("telegram");
  for (const days of [6, 16]) {
    await world.skipDays(days);
    logFor(world, me, "a 100%");
  }
  await world.person(1, { groupChat: { id: "7" } }).send("/group join");
  await me.send("/remind at 11:00");
  const { total } = points(world, me);
  await world.skipDays(7);
  expect(me.inbox().at(-1).text).toContain("Tap to keep that going");
  await world.skipDays(5);
  expect(points(world, me)).toMatchObject({ today: 0, total: total + 7 * 40 });
  await me.press("I’m still here", { on: me.inbox().at(-1) });
  expect(points(world, me)).toMatchObject({ today: 40, total: total + 12 * 40 });
});

test.each([
  ["a pause", "/remind pause 30d", 0],
  ["putting the topic off", "/topics later a -> 30d", 0],
  ["archiving everything", "/topics archive a", 0],
  ["resting all week", "/settings restdays tue-sun", 2],
])("%s earns nothing while something is due, beyond a weekend", async (_, command, freeDays) => {
  const { world, me } = await student();
  logFor(world, me, "a 10%");
  await me.send(command);
  for (let day = 0; day < 6; day++) {
    await world.skipDays(1);
    await me.send("/due");
  }
  expect(points(world, me).total).toBe(40 + 40 * freeDays);
});

test("a backdated mark does not turn a missed day into a free one", async () => {
  const { world, me } = await student();
  logFor(world, me, "a 100%");
  await world.skipDays(2);
  await me.send("/log a 100% yesterday");
  await me.send("/due");
  await world.skipDays(1);
  expect(points(world, me).total).toBe(40);
});

test("a free day keeps its points when topics are added, or a review on it is undone", async () => {
  const { world, me } = await upToDate();
  await world.skipDays(2);
  logFor(world, me, "a 10%");
  await me.send("/undo");
  await me.send("/topics add b; c");
  expect(points(world, me)).toEqual({ today: 40, total: 160, streak: 4 });
  await world.skipDays(1);
  expect(points(world, me)).toMatchObject({ today: 0, total: 160 });
});

test.each([0, 12, 23])(
  "a mark every 24 hours keeps a streak, with a move to Sydney %i hours after the third",
  async (hours) => {
    const { world, me } = await student();
    world.now = Date.parse("2027-01-05T02:00:00Z");
    await me.send("/settings timezone Los Angeles");
    const streaks = [];
    for (let day = 0; day < 5; day++) {
      logFor(world, me, "a 10%");
      streaks.push(points(world, me).streak);
      world.now += hours * HOUR_MS;
      if (day === 2) await me.send("/settings timezone Australia/Sydney");
      world.now += (24 - hours) * HOUR_MS;
    }
    expect(streaks).toEqual([1, 2, 3, 4, 5]);
  },
);

test("hopping between zones does not keep a streak alive", async () => {
  const { world, me } = await student();
  logFor(world, me, "a 10%");
  for (let day = 0; day < 5; day++) {
    for (const zone of ["Pacific/Pago_Pago", "Pacific/Kiritimati"]) changeSettings(world.contextOf(me), { zone });
    await world.skipDays(1);
  }
  expect(points(world, me)).toEqual({ today: 0, total: 40, streak: 0 });
});

test("moving the day's start there and back buys no extra day", async () => {
  const { world, me } = await student();
  logFor(world, me, "a 10%");
  for (const dayStartHour of [5, 4, 3, 4]) changeSettings(world.contextOf(me), { dayStartHour });
  await world.skipDays(2);
  expect(points(world, me).streak).toBe(0);
});
