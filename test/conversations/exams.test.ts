import ICAL from "ical.js";
import { describe, expect, test } from "vitest";
import { importFor, sample, upload } from "../support/files.js";
import { inkOf } from "../support/pictures.js";
import { BOT_PLATFORMS, labels, logFor, PLATFORMS, student, World } from "../support/world.js";

test.each(PLATFORMS)("on %s an exam gets a plan, a picture, a calendar file and a countdown", async (platform) => {
  const { world, me } = await student(platform);
  await importFor(world, me, sample("syllabus.csv"));
  expect((await me.send("/exam add Economics 2027-02-04")).text).toContain(
    "Thursday 4 February 2027, in 31 days. It covers everything (10 topics)",
  );
  await me.press("Remind me at 18:00");
  const plan = await me.send("/plan");
  expect(plan.text).toMatch(/seen all 10 topics.*Today: Scarcity \(new\) · Opportunity cost \(new\) · Production/s);
  expect((await inkOf(plan)).coloured.size).toBeGreaterThan(500);
  expect((await me.press("Every day")).text).toContain("page 1 of");

  const events = async () => {
    const { file } = await me.press("Calendar file", { on: plan });
    return new ICAL.Component(ICAL.parse(file.bytes.toString()))
      .getAllSubcomponents("vevent")
      .map((event) => new ICAL.Event(event));
  };
  const [first, second] = await events();
  expect([first.startDate.toString(), first.startDate.isDate, first.endDate.toString()]).toEqual([
    "2027-01-04",
    true,
    "2027-01-05",
  ]);
  await world.travelTo("2027-01-05T18:00:00Z");
  expect(me.inbox().at(-1).text).toContain("Economics: in 30 days");
  const [moved] = await events();
  expect([moved.uid, moved.sequence > second.sequence]).toEqual([second.uid, true]);
  expect((await me.send("/due")).text).toContain("Economics: in 30 days");
});

test.each([
  ["Chemistry 14 May", "Chemistry: Friday 14 May 2027, in 130 days. It covers Chemistry (1 topic)"],
  ["Chemistry Paper 2 on May 14th", "Chemistry Paper 2: Friday 14 May 2027, in 130 days. It covers Chemistry"],
  [
    "Mocks in 3 weeks physics, chemistry",
    "Mocks: Monday 25 January 2027, in 21 days. It covers Chemistry, Physics (2 topics)",
  ],
  ["SAT -> 14/05/2027 -> Physics", "SAT: Friday 14 May 2027, in 130 days. It covers Physics"],
  ["Chemistry 14 May everything", "It covers everything"],
  ["Chem 14 May", "It covers Chemistry"],
  ["SAT 2027-03-13", "SAT: Saturday 13 March 2027, in 68 days. It covers everything"],
])("/exam add %s", async (text, shown) => {
  const { world, me } = await student();
  logFor(world, me, "Chemistry > a 85%", "Physics > b 85%");
  expect((await me.send(`/exam add ${text}`)).text).toContain(shown);
  await me.send("/undo");
  expect(world.count("exams")).toBe(0);
});

test.each([
  ["Maths 2026-12-01", "has passed"],
  ["Maths today", "is today"],
  ["Maths 03/04/2027", "day-first or month-first"],
  ["Maths 31 Feb", "no such date"],
  ["Maths 2027-02-30", "no such date"],
  ["Maths 2072-05-14", "over two years"],
  ["Maths soon", "can’t find a date"],
  ["Mocks 14 May Latin", "subject or section called “Latin”"],
])("/exam add %s is refused with its cause", async (text, cause) => {
  const { world, me } = await student();
  expect((await me.send(`/exam add ${text}`)).text).toContain(cause);
  expect(world.count("exams")).toBe(0);
});

test("too little time names what is left out, and the limit on offer fits it all in", async () => {
  const { world, me } = await student();
  await importFor(world, me, sample("syllabus.csv"));
  await me.send("/settings limit 1");
  await me.send("/exam add Economics 10 Jan");
  expect((await me.send("/plan")).text).toContain("No time beforehand for 4 topics: Taxes and subsidies");
  await me.press(/Make it \d a day/);
  expect((await world.plan(me)).left_out).toEqual([]);
});

test("after an exam its topics rest while another is ahead, and can be archived in a tap", async () => {
  const { world, me } = await student();
  logFor(world, me, "Chemistry > acids 85%", "Physics > waves 85%");
  await me.send("/exam add Chemistry 6 Jan");
  await me.send("/exam add Physics 20 Jan");
  await world.skipDays(3);
  const { text } = await me.send("/due");
  expect(text).toMatch(/waves.*How did Chemistry go/s);
  expect(text).not.toContain("acids");
  expect((await me.press("Pretty well")).text).toContain("still need its 1 topic");
  await me.press("Archive them");
  expect([world.report(me).topics.length, world.count("exams")]).toEqual([1, 1]);
  await me.press("Undo");
  expect([world.report(me).topics.length, world.count("exams")]).toEqual([2, 2]);
});

test("an exam follows its subject to a new name, and adding it again is no change", async () => {
  const { world, me } = await student();
  logFor(world, me, "Physics > waves 85%", "Maths > surds 85%");
  await me.send("/exam add Physics 14 May");
  expect(labels(await me.send("/exam add Physics 14 May"))).not.toContain("Undo");
  await me.send("/topics move Physics -> Physics HL");
  expect((await me.send("/exam")).text).toContain("covers Physics HL (1 topic)");
  await me.send("/undo");
  expect((await me.send("/exam")).text).toContain("covers Physics (1 topic)");
});

test("on Discord, a syllabus that is slow to read still reaches the whole server", async () => {
  const world = await World.open("discord");
  world.discord.fault = ({ route }) => {
    world.discord.latencyMs = route.includes("/attachments/") ? 3_400 : 0;
    setImmediate(() => (world.discord.latencyMs = 0));
    return undefined;
  };
  void world
    .person(1, { groupChat: { id: "700", isAdmin: true } })
    .send("/course new Chemistry", upload("Acids\nMoles"));
  const posted = await world.discord.until(() => world.discord.messages.find(({ text }) => text.includes("2 topics")));
  expect([posted.isEphemeral, [...world.discord.exchanges.values()][0].callbackType]).toEqual([false, 5]);
});

describe.each(BOT_PLATFORMS)("a class on %s", (platform) => {
  const groupChat = { id: "700" };

  test("adopts a syllabus in a tap, keeps its own history, and follows a change", async () => {
    const world = await World.open(platform);
    const admin = world.person(1, { groupChat: { ...groupChat, isAdmin: true } });
    const ann = world.person(2, { groupChat });
    logFor(world, ann, "ionic bonds 17/20");
    expect((await ann.send("/course new Chemistry -> Acids; Moles")).text).toContain("Only this group’s admins");
    const posted = await admin.send("/course new Chemistry", upload(sample("syllabus.txt")));
    expect(posted.text).toContain("4 topics");
    await admin.send("/course exam 14 May");
    await ann.press("Follow", { on: posted });
    expect(world.report(ann)).toMatchObject({
      summary: { total_topics: 4 },
      topics: [{ subject: "Chemistry", total_reviews: 1 }],
    });
    expect((await ann.send("/course follow")).text).toContain("already");

    await admin.send("/course exam 21 May");
    await admin.send("/course add Chemistry > Ionic bonds; Metals");
    await ann.send("/course follow");
    expect((await world.plan(ann)).exams).toMatchObject([{ name: "Chemistry", date: "2027-05-21", topic_count: 5 }]);
    expect(labels(await admin.send("/course show"))).toEqual(["Follow"]);
  });
});

test("a date with no year that is nearly a year off is shown in full, and added only after a yes", async () => {
  const { world, me } = await student();
  expect((await me.send("/exam add Maths 28 Dec")).text).toContain("Tuesday 28 December 2027");
  expect(world.count("exams")).toBe(0);
  await me.press("Yes");
  expect(world.count("exams")).toBe(1);
});
