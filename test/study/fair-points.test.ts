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
import { listToday } from "../../src/study/today/list.js";
import { pointsOf } from "../../src/study/today/points.js";
import { createRandom } from "../support/random.js";
import { logFor, START, student } from "../support/world.js";

const WEEKS = 4;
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

test("six days in seven beats one easy topic and is never behind daily junk, and the board agrees with each one's own figures", async () => {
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
    const kinds = ["diligent", "easy", "junk", "patchy", "stops"];
    const people = all.map((own, index) => ({
      ...own,
      kind: kinds[index],
      caller: { platform: "test", userId: `${runCount} ${index}` },
    }));
    const contextOf = ({ caller }) => contextFor(world.services, caller);
    world.now = Date.parse(START);
    for (const person of people) {
      if (person.kind === "easy") Object.assign(person, { topicCount: 1, percent: 100 });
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
    const namesDue = (person) => listToday(contextOf(person)).required.map(({ topic }) => topic.name);
    let [finishedDays, dayOff] = [0, 1 + Math.floor(6 * random())];
    for (let day = 1; day < 7 * WEEKS; day++) {
      world.now += DAY_MS;
      if (day % 7 === 0) dayOff = day + Math.floor(7 * random());
      for (const person of people) {
        const { kind, restDays, percent } = person;
        if (kind === "junk")
          logFor(world, person, `t${day % 3} 0/20`, ...namesDue(person).map((name) => `${name} 0/20`));
        const isAway =
          kind === "diligent"
            ? day === dayOff
            : restDays & (1 << (day % 7)) || (kind === "patchy" && random() < 0.4) || (kind === "stops" && day > 2);
        if (kind === "junk" || isAway) continue;
        // With nothing due, a round offers something extra.
        const names = kind === "diligent" && namesDue(person).length === 0 ? ["t0"] : namesDue(person);
        const slip = kind === "easy" ? 0 : 30 * Math.round(random() - 0.3);
        for (const name of names) logFor(world, person, `${name} ${Math.max(percent - slip, 0)}%`);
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
      for (const board of ["month", "all", "streak"]) expect((await scoreOf(board, people[0])).rank).toBe(1);
    }
    expect((await scoreOf("all", people[0])).score).toBeGreaterThan(1.3 * (await scoreOf("all", people[1])).score);
  });
  await fc.assert(property, { numRuns: 15 });
});

test("each day studied earns two free days, and checking in earns none", async () => {
  const { world, me } = await upToDate("telegram");
  for (const days of [6, 16]) {
    await world.skipDays(days);
    logFor(world, me, "a 100%");
  }
  for (let day = 0; day < 5; day++) {
    await world.skipDays(1);
    await me.send("/due");
  }
  // Four days of study, eight free days, and a day off after each of the three runs of those.
  expect(points(world, me)).toMatchObject({ today: 0, total: 40 * (4 + 8 + 3) });
});

test("one day off a week costs no points and no streak, and a second does", async () => {
  const { world, me } = await student();
  const totals = [];
  for (const isStudied of [1, 0, 1, 1, 0, 1, 1, 0, 1]) {
    if (isStudied) logFor(world, me, "a 10%");
    if (isStudied) totals.push(`${points(world, me).total / 40} ${points(world, me).streak}`);
    await world.skipDays(1);
  }
  expect(totals).toEqual(["1 1", "3 3", "4 4", "5 1", "6 2", "8 4"]);
});

test("equal points are ranked by days studied", async () => {
  const { world, me } = await upToDate("discord");
  const [rested, busy] = [1, 2].map((id) =>
    world.person(id, { name: ["", "Rested", "Busy"][id], groupChat: { id: "7" } }),
  );
  world.now -= DAY_MS;
  for (let day = 0; day < 5; day++) {
    logFor(world, busy, "a 10%");
    if (day < 4) world.now += DAY_MS;
  }
  for (const member of [rested, busy]) await member.send("/group join");
  expect(points(world, me).total).toBe(200);
  expect((await busy.send("/leaderboard")).text).toMatch(
    /🥇 Busy · 200 points · 5 days.*\n🥈 Rested · 200 points · 2 days/,
  );
});

test.each([
  ["a pause", "/remind pause 30d", 0],
  ["putting the topic off", "/topics later a -> 30d", 0],
  ["archiving everything", "/topics archive a", 0],
  ["resting all week", "/settings restdays tue-sun", 2],
])("%s earns nothing while something is due, beyond a weekend and the week's day off", async (_, command, freeDays) => {
  const { world, me } = await student();
  logFor(world, me, "a 10%");
  await me.send(command);
  for (let day = 0; day < 6; day++) {
    await world.skipDays(1);
    await me.send("/due");
  }
  expect(points(world, me).total).toBe(40 * (2 + freeDays));
});

test("a backdated mark does not turn a missed day into a free one", async () => {
  const { world, me } = await student();
  logFor(world, me, "a 100%");
  await world.skipDays(3);
  await me.send("/log a 100% yesterday");
  await me.send("/due");
  await world.skipDays(1);
  // The first of the missed days was the week's day off.
  expect(points(world, me).total).toBe(80);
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
    // The day that the move skips is the week's day off.
    expect(streaks).toEqual([1, 2, 3, 5, 6]);
  },
);

test("hopping between zones does not keep a streak alive", async () => {
  const { world, me } = await student();
  logFor(world, me, "a 10%");
  for (let day = 0; day < 5; day++) {
    for (const zone of ["Pacific/Pago_Pago", "Pacific/Kiritimati"]) changeSettings(world.contextOf(me), { zone });
    await world.skipDays(1);
  }
  expect(points(world, me)).toEqual({ today: 0, total: 80, streak: 0 });
});

test("moving the day's start there and back buys no extra day", async () => {
  const { world, me } = await student();
  logFor(world, me, "a 10%");
  for (const dayStartHour of [5, 4, 3, 4]) changeSettings(world.contextOf(me), { dayStartHour });
  await world.skipDays(3);
  expect(points(world, me).streak).toBe(0);
});
