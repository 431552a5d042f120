import { expect, test } from "vitest";
import { importFor } from "../support/files.js";
import { labels, PLATFORMS, student } from "../support/world.js";

async function withTopics(platform) {
  const { world, me } = await student(platform);
  await me.send("/topics add Maths > surds\nFrench > verbs");
  return { world, me };
}

test.each(PLATFORMS)("on %s a scale is offered after two like answers, and then used", async (platform) => {
  const { me } = await withTopics(platform);
  await me.send("/log surds 14");
  expect(labels(await me.press("14/20"))).not.toContain("Always out of 20");
  await me.send("/log verbs 9");
  await me.press("9/20");
  await me.press("Always out of 20");
  expect((await me.send("/log verbs 4")).text).toContain("4/20 (20%)");
  expect(labels(await me.send("/log verbs 85"))).toEqual(["85%", "Cancel"]);
  await me.send("/settings scale ask");
  expect(labels(await me.send("/log verbs 4"))).toEqual(["4/5", "4/10", "4/20", "4%", "Cancel"]);
});

test.each([
  ["letters", "B+", "grade B+ (87%)"],
  ["gcse", "7", "grade 7 (70%)"],
  ["9-1", "grade 9", "grade 9 (90%)"],
  ["ib", "6", "grade 6 (70%)"],
  ["german", "2", "grade 2 (81%)"],
  ["german", "2-", "grade 2- (76%)"],
  ["five", "4", "grade 4 (70%)"],
  ["gcse", "85", "85%"],
  ["A 75, B 60, C 45", "b", "grade B (60%)"],
  ["Distinction=80% Merit=65% Pass=50%", "merit", "grade Merit (65%)"],
  ["gcse Maths", "7", "grade 7 (70%)"],
  ["maths -> A 75 B 60", "A", "grade A (75%)"],
  ["French ib", "A", "grade A (80%)"],
])("under /settings grades %s, %s is %s", async (table, typed, read) => {
  const { me } = await withTopics();
  await me.send(`/settings grades ${table}`);
  expect((await me.send(`/log surds ${typed}`)).text).toContain(`surds ${read}`);
});

test.each(["A 80, A 60", "A 180, B 60", "banana", "gcse Latin"])(
  "/settings grades %s changes nothing",
  async (table) => {
    const { world, me } = await withTopics();
    expect((await me.send(`/settings grades ${table}`)).text).toMatch(/lowest percentage|find a subject/);
    expect(world.contextOf(me).student.gradeChoices).toEqual([]);
  },
);

test("a stored grade keeps its value through a change of table, and through both exports", async () => {
  const { world, me } = await withTopics();
  await me.send("/settings grades german Maths");
  await me.send("/log surds 2, verbs B");
  const before = world.report(me).topics;
  await me.send("/settings grades A 99, B 10");
  await me.send("/settings grades Maths off");
  await me.send("/settings rules standard");
  expect(world.report(me).topics).toEqual(before);
  for (const [id, format] of [
    [2, "json"],
    [3, "csv"],
  ]) {
    const other = world.person(id);
    await importFor(world, other, (await me.send(`/export ${format}`)).file.bytes.toString());
    expect(world.report(other).topics).toEqual(before);
  }
});

test("a mark out of range counts only once the student has said what as", async () => {
  const { world, me } = await withTopics();
  await me.send("/log surds 21/20");
  expect(world.count("history")).toBe(0);
  expect((await me.press("20/20")).text).toContain("surds 20/20 (100%)");
  expect(labels(await me.send("/log verbs -3/20"))).toEqual(["0/20", "3/20", "Enter mark", "Cancel"]);
});
