import { describe, expect, test } from "vitest";
import { latestStudyDayOf } from "../../src/study/core/records.js";
import { importFor, sample, upload } from "../support/files.js";
import { inkOf } from "../support/pictures.js";
import { labels, logFor, PLATFORMS, student, World } from "../support/world.js";

describe.each(PLATFORMS)("on %s", (platform) => {
  test("an import asks what it must, previews, stores once, and is one undo", async () => {
    const { world, me } = await student(platform);
    const file = upload("Topic,Mark,Date\nacids,17,03/04/2026\nmoles,x,03/04/2026", "marks.csv");
    expect((await me.send("/import", file)).text).toContain("could be 3 Apr or 4 Mar");
    await me.press("3 Apr");
    const preview = await me.press("Out of 20");
    expect(preview.text).toMatch(
      /acids · 17\/20 \(85%\) on Fri 3 Apr.*Row 3: I can’t read “x”.*adds 1 topic and 1 mark/s,
    );
    expect(world.count("topics")).toBe(0);
    expect((await me.press("Import the rest")).text).toContain("Imported 1 topic and 1 mark");
    expect((await me.press("Import the rest", { on: preview })).text).toContain("finished");
    await me.send("/undo");
    expect(world.count("topics")).toBe(0);
    expect((await me.send("/import", upload("%PDF-1.4", "marks.csv"))).text).toContain(
      "PDF. Copy its text and paste it",
    );
  });

  test("a pasted list imports as known, and an export arrives as a file", async () => {
    const { me } = await student(platform);
    await me.send("/import");
    await me.press("Paste a list", { answer: sample("syllabus.txt").toString() });
    await me.press(/know already/);
    expect((await me.send("/log Ionic bonds 17/20")).text).toContain("in 6 days");
    await me.send("/deletedata");
    expect(JSON.parse((await me.press("Export it first")).file.bytes).topics).toHaveLength(4);
  });

  test("/topic and /stats draw pictures, and key what the font lacks", async () => {
    const { world, me } = await student(platform);
    logFor(world, me, "数学 > 微分積分 17/20", "Chemistry > acids 4/20");
    const topic = await me.send("/topic 微分積分");
    expect(topic.text).toMatch(/85%, today.*17\/20.*\[1\] 微分積分/s);
    expect((await me.press("Details")).text).toMatch(/strong.*Freshness is 100%.*isn’t the mark.*Ease 2.5/s);
    const stats = await me.send("/stats");
    expect(stats.text).toMatch(/Chemistry 20%, grade U.*Most to gain: acids 20%.*\[1\] 数学/s);
    expect((await me.press("Details")).text).toMatch(/Chemistry: 1 critical.*Needs attention: acids/s);
    for (const reply of [topic, stats, await me.press("Workload", { on: stats }), await me.press("Study days")])
      expect((await inkOf(reply)).coloured.size).toBeGreaterThan(500);
  });

  test("any past mark can be changed, moved or deleted", async () => {
    const { world, me } = await student(platform);
    await me.send("/log acids 7/20 1 Jan, acids 18/20 2 Jan");
    const card = await me.send("/topic acids");
    const open = async (label) => {
      await me.press("Edit marks", { on: card });
      await me.press(label);
    };
    await open(/7\/20/);
    await me.press("Change the mark", { answer: "17/20" });
    expect(world.topic(me, "acids").due_date).toBe("2027-01-08");
    await open(/18\/20/);
    await me.press("Change the day", { answer: "3 Jan" });
    expect(world.topic(me, "acids").due_date).toBe("2027-01-09");
    await open(/18\/20/);
    await me.press("Delete it");
    expect(world.topic(me, "acids")).toMatchObject({ due_date: "2027-01-02", total_reviews: 1 });
  });

  test("a topic's question is its prompt, and its answer waits to be asked for", async () => {
    const { world, me } = await student(platform);
    world.enrol([me], "18:00");
    await me.send("/topics note acids -> What is pH 7? -> Neutral");
    await world.travelTo("2027-01-05T18:00:00Z");
    const reminder = me.inbox().at(-1);
    expect(reminder.text).toContain("What is pH 7?");
    expect(reminder.text).not.toContain("Neutral");
    expect((await me.press("Show answer", { on: reminder })).text).toContain("Answer: Neutral");
  });
});

test.each([
  ["rename acid -> Bases", "Renamed to Bases"],
  ["move acid -> physics > Waves", "Moved acid to physics > Waves"],
  ["move Chemistry -> Science", "Moved 2 topics"],
  ["merge acid -> moles", "Merged into moles"],
  ["later acid -> 2 weeks", "until Mon 18 Jan"],
  ["known Chemistry", "you know 2 topics"],
  ["archive acid", "Archived acid"],
  ["delete Chemistry", "Deleted 2 topics"],
])("/topics %s changes something, and is one undo", async (text, said) => {
  const { world, me } = await student();
  logFor(world, me, "Chemistry > acid 17/20", "Chemistry > moles 4/20");
  const rows = () =>
    ["topics", "history"].map((table) => world.services.db.$client.prepare(`select * from ${table}`).all());
  const before = rows();
  expect((await me.send(`/topics ${text}`)).text).toContain(said);
  expect(rows()).not.toEqual(before);
  await me.press("Undo");
  expect(rows()).toEqual(before);
});

test("an edit asks about a near miss, and refuses a clash", async () => {
  const { world, me } = await student();
  logFor(world, me, "acids 17/20", "moles 4/20");
  expect((await me.send("/topics rename acids -> MOLES")).text).toContain("You already have");
  await me.send("/topics archive acdis");
  await me.press("acids");
  expect(labels(await me.send("/topics"))).toContain("Archived (1)");
  await me.send("/topics restore acids");
  expect(world.report(me).topics).toHaveLength(2);
});

test("on Telegram a file needs no command, and one too large is not downloaded", async () => {
  const { world, me } = await student("telegram");
  expect((await me.send("", upload(sample("marks.csv")))).text).toContain("adds 4 topics and 6 marks");
  expect((await me.send("", upload(Buffer.alloc(6 << 20)))).text).toContain("over 5 MB");
  expect(world.telegram.calls.filter(({ route }) => route === "download")).toHaveLength(1);
});

test("linking asks first, merges both histories, and leaves one reminder and one set of points", async () => {
  const world = await World.open(["discord", "telegram"]);
  const [here, there] = ["discord", "telegram"].map((platform) => world.person(1, { platform, name: "Ann" }));
  await world.person(1, { platform: "telegram", name: "Ann", groupChat: { id: "700" } }).send("/group join");
  world.enrol([here], "18:00");
  world.now += 1_000;
  world.enrol([there], "19:00");
  logFor(world, there, "moles 4/20");
  await there.send("/topics note acids -> Why?");
  const newCode = async (person) => /\w{4}-\w{4}-\w{4}/.exec((await person.send("/link")).text)[0];

  expect((await world.person(2).send(`/link ${await newCode(here)}`)).text).toContain("on the other platform");
  const code = await newCode(here);
  expect((await there.send(`/link ${code}`)).text).toContain("Link this account to Ann on Discord?");
  expect(world.report(here).topics).toHaveLength(1);
  await there.press("Yes, that is me");
  expect(world.report(there)).toEqual(world.report(here));
  expect(world.topic(here, "acids").total_reviews).toBe(2);
  expect([
    world.count("students"),
    world.count("members"),
    latestStudyDayOf(world.contextOf(here)).totalPoints,
  ]).toEqual([1, 1, 40]);
  expect((await world.person(3, { platform: "telegram" }).send(`/link ${code}`)).text).toContain("wrong, used");

  const remindersBy = async (instant) => {
    const before = [here, there].map((person) => person.inbox().length);
    await world.travelTo(instant);
    return [here, there].map((person, index) => person.inbox().length - before[index]);
  };
  expect(await remindersBy("2027-01-05T19:30:00Z")).toEqual([1, 0]);
  expect(here.inbox().at(-1).text).toContain("Today: 2 topics");
  await there.press("Remind me here");
  expect(await remindersBy("2027-01-05T20:30:00Z")).toEqual([0, 0]);
  expect(await remindersBy("2027-01-06T19:30:00Z")).toEqual([0, 1]);

  await there.send("/link off");
  await there.press("Yes, unlink");
  expect([here, there].map((person) => world.report(person).topics.length)).toEqual([0, 2]);
});

test("linking doubles no mark that an export carried across, and rescues a reminder from a platform that is down", async () => {
  const world = await World.open(["discord", "telegram"]);
  const [here, there] = ["discord", "telegram"].map((platform) => world.person(1, { platform }));
  world.enrol([here], "18:00");
  await importFor(world, there, (await here.send("/export")).file.bytes);
  await there.send(`/link ${/\w{4}-\w{4}-\w{4}/.exec((await here.send("/link")).text)[0]}`);
  await there.press("Yes, that is me");
  expect(world.count("history")).toBe(1);

  await world.bots.delivery.remove("discord");
  await world.travelTo("2027-01-05T18:30:00Z");
  await there.send("/link here");
  await world.pass();
  expect(there.inbox().at(-1).text).toContain("Today: 1 topic");
});

test("a merge that would make two topics alike is refused", async () => {
  const { world, me } = await student();
  logFor(world, me, "acids 85%", "Chem > ph 85%", "Chem > x 85%");
  await me.send("/topics rename x -> acids");
  await me.send("/topics merge ph -> acids");
  expect((await me.press("acids")).text).toContain("You already have");
  expect(world.count("topics")).toBe(3);
});

test("a bulleted list logs under its heading, pasted cells are an import, and a grade makes no junk topic", async () => {
  const { world, me } = await student("telegram");
  await me.send("/log Physics:\n- Forces 17/20\n2. Waves 12/20");
  expect(world.report(me).topics.map(({ subject, name }) => `${subject}/${name}`)).toEqual([
    "Physics/Waves",
    "Physics/Forces",
  ]);
  expect((await me.send("Topic\tMark\nCells\t17/20")).text).toContain("This adds 1 topic");
  expect((await me.send("/log Forces B+")).text).toContain("Forces grade B+ (73%)");
});
