import { expect, test } from "vitest";
import { importFor } from "../support/files.js";
import { labels, logFor, PLATFORMS, student } from "../support/world.js";

test.each(PLATFORMS)("on %s a topic is called stuck once, rests, and is noticed when it rises", async (platform) => {
  const { world, me } = await student(platform);
  const texts = [];
  for (const percent of [50, 48, 50, 49, 62]) {
    texts.push((await me.send(`/log acids ${percent}%`)).text);
    await world.skipDays(1);
  }
  expect(texts.map((text) => text.includes("stuck"))).toEqual([false, false, true, false, false]);
  expect(texts[1]).toContain("Back by Fri 8 Jan");
  expect(texts[4]).toContain("acids is up from 50%");
  expect((await me.send("/due")).text).toContain("acids · 62%, yesterday");
});

test("a pass mark that fits is offered while most marks miss, at most fortnightly", async () => {
  const { world, me } = await student();
  const offeredOn = [];
  for (let day = 0; day < 30; day++) {
    if (labels(await me.send(`/log acids ${55 + (day % 4)}%`)).includes("55% is good")) offeredOn.push(day);
    await world.skipDays(1);
  }
  expect(offeredOn).toEqual([9, 23]);
});

test("one hard subject is offered a pass mark of its own", async () => {
  const { world, me } = await student();
  logFor(world, me, "French > verbs 90%", ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((unit) => `Maths > unit ${unit} 48%`));
  await me.send("/log Maths > surds 47%");
  expect((await me.press("45% is good")).text).toContain("Pass mark: 70% (Maths 45%)");
  expect(world.topic(me, "surds").repetition_count).toBe(1);
});

test.each(["35 Maths", "maths 35%", "Maths -> 35", "35 for math"])(
  "/settings pass %s moves one subject's",
  async (text) => {
    const { world, me } = await student();
    logFor(world, me, "Maths > surds 40%", "French > verbs 40%");
    await me.send(`/settings pass ${text}`);
    expect(["surds", "verbs"].map((name) => world.topic(me, name).repetition_count)).toEqual([1, 0]);
    await me.send("/settings pass Maths off");
    expect(world.topic(me, "surds").repetition_count).toBe(0);
  },
);

test("a subject's pass mark grades what moves in, follows a new name, and survives undo and export", async () => {
  const { world, me } = await student();
  logFor(world, me, "Maths > surds 40%", "French > verbs 40%");
  await me.send("/settings pass 35 Maths");
  const passed = (person = me) => ["surds", "verbs"].map((name) => world.topic(person, name).repetition_count);
  await me.send("/topics move verbs -> Maths");
  expect(passed()).toEqual([1, 1]);
  await me.send("/undo");
  await me.send("/topics move Maths -> Pure");
  expect(passed()).toEqual([1, 0]);
  await me.send("/undo");
  expect(world.contextOf(me).student.subjectPassMarks).toEqual([{ subject: "Maths", passMark: 35 }]);

  const fluent = JSON.parse((await me.send("/export fluent")).file.bytes.toString());
  expect(fluent.items.surds.repetitions).toBe(1);
  const exported = JSON.parse((await me.send("/export json")).file.bytes.toString());
  const other = world.person(2);
  await importFor(world, other, exported);
  expect([exported.version, passed(other)]).toEqual([4, [1, 0]]);
});
