import { expect, test } from "vitest";
import { labels, logFor, PLATFORMS, student } from "../support/world.js";

const SYLLABUS = [
  "Biology > Paper 1 > cells",
  "Biology > Paper 2 > genes",
  "Biology > Paper 2 > ecology",
  "Chemistry > Paper 1 > acids",
  "Chemistry > Bonding > ions",
];

async function withSyllabus(platform) {
  const { world, me } = await student(platform);
  logFor(world, me, ...SYLLABUS.map((path) => `${path} 85%`));
  await world.skipDays(1);
  return { world, me };
}

const topicCounts = async (world, me) => (await world.plan(me)).exams.map(({ topic_count }) => topic_count);

test.each(PLATFORMS)("on %s a review keeps to its subject from press to press", async (platform) => {
  const { me } = await withSyllabus(platform);
  const texts = [(await me.send("/review chem")).text];
  texts.push((await me.press(/Good/)).text, (await me.press("Enter mark", { answer: "17/20" })).text);
  expect(texts.join()).toMatch(/acids.*ions.*Done for now/s);
  expect(texts.join()).not.toMatch(/cells|genes|ecology/);
});

test.each([
  ["/due Biology", ["cells", "genes", "ecology"]],
  ["/due paper 1", ["cells", "acids"]],
  ["/due biology paper 2", ["genes", "ecology"]],
  ["/due Bonding all", ["ions"]],
  ["/due all Chemistry > Paper 1", ["acids"]],
])("%s lists %j", async (command, names) => {
  const { me } = await withSyllabus();
  expect((await me.send(command)).text.match(/cells|genes|ecology|acids|ions/g)).toEqual(names);
});

test("/stats keeps its subject through every picture", async () => {
  const { me } = await withSyllabus();
  expect((await me.send("/stats Chemistry")).text).toMatch(/Only Chemistry\nWorking at\n• Chemistry 85%/);
  expect((await me.press("Study days")).text).toContain("with 2 marks");
});

test.each(PLATFORMS)("on %s an exam whose name is unclear asks what it covers", async (platform) => {
  const { world, me } = await withSyllabus(platform);
  expect((await me.send("/exam add Bio paper 2 11 June")).text).toContain("Which subject or section does it cover?");
  expect((await me.press("Biology > Paper 2")).text).toContain("It covers Biology > Paper 2 (2 topics)");
  expect((await me.press("Chemistry > Bonding")).text).toContain("(3 topics)");
  await me.press("✓ Biology > Paper 2");
  expect(await topicCounts(world, me)).toEqual([1]);
});

test("two papers are planned apart, and follow their section to a new name", async () => {
  const { world, me } = await withSyllabus();
  await me.send("/exam add Biology Paper 1 10 Jan");
  await me.send("/exam add Bio finals 20 Jan Paper 2");
  await me.send("/topics move Biology > Paper 2 -> Biology > Life");
  expect(await topicCounts(world, me)).toEqual([1, 2]);
  const later = (await world.plan(me)).days.filter(({ date }) => date >= "2027-01-10").flatMap(({ topics }) => topics);
  expect(later.map(({ name }) => name)).not.toContain("cells");
});

test("a holiday is planned round, outlives a pause and its end, and can be cancelled", async () => {
  const { world, me } = await withSyllabus();
  const daysOff = async () => 30 - (await world.plan(me)).days.length;
  expect((await me.send("/remind pause 11 Jan to 17 Jan")).text).toContain("from Mon 11 Jan through Sun 17 Jan");
  await me.send("/remind pause 2d");
  expect(await daysOff()).toBe(9);
  await me.send("/remind resume");
  expect(await daysOff()).toBe(7);
  await me.press("Cancel the break");
  expect(await daysOff()).toBe(0);
});

test("with too little time, the plan says how much will be seen, and what is flagged as known is left out", async () => {
  const { world, me } = await student();
  await me.send("/topics add a; b; c; d; e; f; g; h");
  await me.send("/exam add Mocks 6 Jan");
  expect((await me.send("/plan")).text).toContain("about 6 of the 8 topics");
  await me.press("Tick what I know");
  await me.press("a");
  expect(labels(await me.press("c"))).toContain("✓ a");
  expect((await world.plan(me)).left_out).toEqual(["a", "c"]);
});

test("on the eve of an exam, no higher limit is advised, and the student is told to leave some out", async () => {
  const { world, me } = await student();
  await me.send(`/topics add ${Array.from({ length: 120 }, (_, index) => `Unit ${index}`).join("; ")}`);
  await me.send("/exam add Mocks 1 Dec");
  expect((await world.plan(me)).limit_that_fits).toBe(14);
  expect((await me.send("/exam add Finals tomorrow")).text).toMatch(/Time’s tight before the exam. Skip/);
  expect(await world.plan(me)).toMatchObject({ limit_that_fits: 20, everything_fits: false });
});
