import { expect, test } from "vitest";
import { newForecast } from "../../src/scheduling/forecast.js";
import { byDay, learnEntries } from "../../src/scheduling/learning.js";
import { historiesOf } from "../../src/store/history.js";
import { changeMark } from "../../src/study/marks/edit.js";
import { forecastOf } from "../../src/study/progress/forecast.js";
import { importFor, sample } from "../support/files.js";
import { logFor, student } from "../support/world.js";

async function studied(days) {
  const { world, me } = await student();
  for (let day = 0; day < days; day++) {
    logFor(world, me, `acids ${day % 2 ? "q5" : "8/20"}`, "moles 17/20", "rates q4");
    await world.skipDays(2);
  }
  return { world, me };
}

test("the forecast stays out of sight until there is history to trust, and is then given in words", async () => {
  const { world, me } = await studied(7);
  await me.send("/exam add Mocks in 3 weeks");
  const texts = async () => [
    (await me.press("Details", { on: await me.send("/topic moles") })).text,
    (await me.send("/plan")).text,
    (await me.press("Details", { on: await me.send("/stats") })).text,
    (await me.press("How good is the forecast?")).text,
  ];
  expect((await texts()).join()).not.toMatch(/Going by|My forecast/);
  logFor(world, me, "acids q5", "moles 17/20", "rates q4");
  const [topic, plan, stats, record] = await texts();
  expect(topic).toMatch(/pass a test on it today about \d times in 10/);
  expect(plan + stats).not.toMatch(/would.* pass|My forecast/);
  expect(stats).toMatch(/higher than you score on them: acids$/m);
  expect(record).toMatch(/of 21 reviews, I expected you to pass \d+, and you passed 18/);
});

test("the report's chance answers to today's mark and does not rise overnight", async () => {
  const { world, me } = await studied(4);
  const before = world.topic(me, "moles").pass_chance;
  logFor(world, me, "moles 2/20", "acids q5", "rates q5");
  const today = world.topic(me, "moles").pass_chance;
  await world.skipDays(1);
  expect(today).toBeLessThan(before);
  expect(world.topic(me, "moles").pass_chance).toBeLessThanOrEqual(today);
});

test("after every kind of change, the cached forecast equals a fresh replay", async () => {
  const { world, me } = await studied(5);
  const changes = [
    () => me.send("/log acids 3/20"),
    () => world.skipDays(1),
    () => me.send("/log moles 1/20 5 Jan"),
    () => changeMark(world.contextOf(me), 2, { mark: { kind: "percent", percent: 10 } }),
    () => me.send("/undo"),
    () => importFor(world, me, sample("marks.csv"), sample("retention-data.json")),
    () => me.send("/topics merge rates -> acids"),
    () => me.send("/settings pass 40"),
    () => me.send("/topics delete acids"),
  ];
  forecastOf(world.contextOf(me));
  for (const change of changes) {
    await change();
    const [{ db }, { student: owner }] = [world.services, world.contextOf(me)];
    const fresh = newForecast();
    for (const [day, entries] of byDay([...historiesOf(db, owner.id).values()].flat()))
      learnEntries(fresh, day, entries, () => owner);
    expect(forecastOf(world.contextOf(me))).toEqual(fresh);
  }
});
