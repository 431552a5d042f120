import { expect, test } from "vitest";
import { labels, PLATFORMS, student, World } from "../support/world.js";

const SYLLABUS = "/topics add Chemistry > Bonding; Moles; Acids";
const PAPER = "/paper add Chemistry > June 2022 Paper 1 62/105";

test.each(PLATFORMS)("a paper is a record of its own, and its parts add up, on %s", async (platform) => {
  const { world, me } = await student(platform);
  await me.send(SYLLABUS);
  const { text } = await me.send(`${PAPER} -> Bonding 5/6, Bonding 9/10, Moles 0/4, Rates 3/4`);
  expect(text).toContain("Chemistry > June 2022 Paper 1 62/105 (59%)");
  expect(text).toContain("Bonding 14/16 (87%)");
  expect(text).toContain("In Chemistry you’re working at 59%, grade D · from your latest paper");
  const { papers, subjects, topics } = world.report(me);
  expect(papers).toEqual([{ subject: "Chemistry", name: "June 2022 Paper 1", date: "2027-01-04", percent: 59.0476 }]);
  expect(subjects).toEqual([{ name: "Chemistry", working_at: 59.0476, grade: "D", trend: null }]);
  expect(topics.map(({ subject, total_reviews }) => [subject, total_reviews])).toEqual(Array(3).fill(["Chemistry", 1]));
  await me.press("Undo");
  expect(["papers", "history", "topics"].map((table) => world.count(table))).toEqual([0, 0, 3]);
});

test.each([
  ["/paper add chem > 2023 Paper 2 70% yesterday", "Chemistry|2023 Paper 2|2027-01-03|70"],
  ["/paper Chemistry June 2022 Paper 1 63/105 3 Dec", "Chemistry|June 2022 Paper 1|2026-12-03|60"],
  ["/paper add AQA chemistry mock 45 out of 90", "Chemistry|AQA chemistry mock|2027-01-04|50"],
  ["/paper add Chemistry > 9701/22/M/J/23 30/60", "Chemistry|9701/22/M/J/23|2027-01-04|50"],
  ["/paper add Chemistry > 9701/22 30/60", "Chemistry|9701/22|2027-01-04|50"],
  ["/paper add 30/60 in Physics > Paper 3", "Physics|Paper 3|2027-01-04|50"],
  ["/paper add Physics > Paper 3 B", "Physics|Paper 3|2027-01-04|70"],
  ["/paper add Physics > Mock 2 64", "Physics|Mock 2|2027-01-04|64"],
  ["/paper add Mock 1/2\nMoles 1/4\nAcids 2/4", "Chemistry|Mock|2027-01-04|50"],
  ["/paper add NEET mock 3 540/720", "|NEET mock 3|2027-01-04|75"],
])("%j is the paper %s", async (command, paper) => {
  const { world, me } = await student("telegram");
  await me.send(SYLLABUS);
  await me.send(command);
  expect(world.report(me).papers.map((own) => Object.values(own).join("|"))).toEqual([paper]);
  expect(world.count("topics")).toBe(3);
});

test("nothing of a paper is stored until its doubts are settled", async () => {
  const { world, me } = await student("telegram");
  await me.send(SYLLABUS);
  expect(
    (await me.send("/paper add Chemistry > Paper 1 -> Bonding 5/6, Bondng 1/4, Moles 4/4, Moles -1/4")).text,
  ).toContain("What did you get on Chemistry > Paper 1?");
  expect((await me.send("50/100")).text).toContain("Log 1/4 for Bonding?");
  expect(world.count("papers")).toBe(0);
  expect((await me.press("Yes")).text).toMatch(/Bonding 6\/10.*\nMoles 3\/8/);
  expect((await me.send("/paper add Mock 1/2 -> Moles 1/0")).text).toContain("out of 0");
  expect([world.count("papers"), world.count("history")]).toEqual([1, 2]);
});

test.each([
  ["NEET mock 3 512/720", "NEET mock 3"],
  ["got 62/105 in chemistry paper 1", "paper 1"],
  ["Chemistry > June 2022 Paper 1 62/105", "June 2022 Paper 1"],
  ["June 2022 P1 62/105", "June 2022 P1"],
  ["physics mock exam 55%", "physics mock exam"],
  ["history paper 40/60", "history paper"],
])("/log offers to keep %s as a paper", async (line, name) => {
  const { world, me } = await student("telegram");
  await me.send(SYLLABUS);
  await me.send(line);
  await me.press("Keep as a paper");
  expect([world.report(me).papers.map((paper) => paper.name), world.count("history")]).toEqual([[name], 0]);
});

test.each(["Paper chromatography 8/10", "Litmus paper 8/10", "Mock epic 8/10"])("%s is a topic", async (line) => {
  const { me } = await student();
  expect((await me.send(line)).text).toContain("(new)");
});

test("a paper's total moves only the topics that are ticked", async () => {
  const { world, me } = await student("discord");
  await me.send(SYLLABUS);
  await me.send(PAPER);
  await me.press("Tick topics it covered");
  await me.press("Moles");
  await me.press("Log these 1");
  await me.send("/log Chemistry 80/100");
  await me.press("Acids");
  await me.press("Log these 1");
  const { papers, not_started } = world.report(me);
  expect([papers.length, not_started.map(({ name }) => name)]).toEqual([2, ["Bonding"]]);
});

test("parts of one topic can be added up, whether they come together or one by one", async () => {
  const { world, me } = await student("telegram");
  expect((await me.send("bonding 5/6, bonding 9/10, bonding 0/1")).text).toContain("Together they make 14/17 (82%)");
  expect((await me.press("Add up: 14/17")).text).toContain("next review tomorrow");
  expect(world.topic(me, "bonding")).toMatchObject({ total_reviews: 1, status: "strong" });
  await me.send("moles 4/20");
  expect(labels(await me.send("moles 17/20")).join()).not.toContain("Add up");
  await me.send("acids 1/4");
  await me.send("acids 6/6");
  await me.press("Add up: 7/10");
  await me.press("Undo");
  expect(world.topic(me, "acids").total_reviews).toBe(2);
});

test("papers are listed, removed, exported, imported, linked and erased", async () => {
  const world = await World.open(["telegram", "discord"]);
  const [me, other] = [world.person(1), world.person(2, { platform: "discord" })];
  await me.send(PAPER);
  await me.send("/paper add Chemistry > June 2021 Paper 2 B");
  expect((await me.send("/paper list")).text).toMatch(/^2 papers\n• Chemistry > June 2021 Paper 2 grade B/);
  expect(labels(await me.send("/paper remove june"))).toHaveLength(2);
  expect((await me.send("/paper remove paper 1")).text).toContain("Removed Chemistry > June 2022 Paper 1");
  await me.press("Undo");
  const { file } = await me.send("/export");
  expect((await other.send("/import", file)).text).toContain("This adds 2 papers");
  await other.press(/^Import/);
  expect(world.report(other).papers).toEqual(world.report(me).papers);
  await other.send("/paper add Physics > Mock 1/2");
  await other.send(/\/link \S+/.exec((await me.send("/link")).text)[0]);
  await other.press(/Yes/);
  expect(world.report(me).papers).toHaveLength(3);
  await me.send("/deletedata");
  await me.press("Delete everything");
  expect(world.databaseBytes()).not.toContain("June 2022");
});

test("a subject's level rests on its latest papers, or else on each topic's latest test", async () => {
  const { world, me } = await student();
  await me.send("/topics add Biology > Cells; Genes");
  for (const [index, mark] of [40, 44, 50, 56].entries()) {
    await me.send(`/paper add Chemistry > Paper ${index} ${mark}%`);
    await me.send(`Cells ${60 - 10 * index}%, Genes 90%`);
    await me.send("Cells 100%, Genes easy");
    await world.skipDays(7);
  }
  await me.send("/settings grades gcse Chemistry");
  expect(world.report(me).subjects).toEqual([
    { name: "Biology", working_at: 60, grade: "C", trend: "falling" },
    { name: "Chemistry", working_at: 50, grade: "5", trend: "rising" },
  ]);
  const { text } = await me.send("/stats grades");
  expect(text).toContain("Biology 60%, grade C · from your latest tests on 2 topics · going down\n");
  expect(text).toContain("Chemistry 50%, grade 5 · from your latest 3 papers · rising");
  expect((await me.send("what grade am I working at?")).file.name).toMatch(/marks/);
  expect((await me.send("/stats chemistry")).text).not.toContain("Biology");
  await world.skipDays(100);
  await me.send("Chemistry > Moles 90%");
  expect(world.report(me).subjects[1].working_at).toBe(90);
});

test("a subject can change its case, and a section lists alone and leaves with its subject", async () => {
  const { world, me } = await student();
  await me.send("/topics add chem > Bonding > Ionic; Covalent; chem > Energy > Heat");
  await me.send("/paper add chem > Mock 1/2");
  await me.send("/topics move chem -> Chem");
  const places = () => world.report(me).not_started.map(({ subject, section }) => `${subject} ${section}`);
  expect([places(), world.report(me).papers[0].subject]).toEqual([
    ["Chem Bonding", "Chem Bonding", "Chem Energy"],
    "Chem",
  ]);
  expect((await me.send("/topics list Bonding")).text).toMatch(/^2 topics/);
  await me.send("/topics move Bonding -> none");
  expect(places()).toEqual(["null null", "null null", "Chem Energy"]);
});

test("a zone's abbreviation or a state offers buttons, and a doubtful time offers the evening", async () => {
  const { world, me } = await student("discord");
  for (const [typed, zone] of [
    ["IST", "Asia/Kolkata"],
    ["est", "America/New_York"],
    ["California", "America/Los_Angeles"],
  ]) {
    await me.send(`/settings timezone ${typed}`);
    await me.press(new RegExp(zone.replace(/.*\//, "").replace("_", " ")));
    expect(world.contextOf(me).zone).toBe(zone);
  }
  await me.send("/remind at 6:30");
  await me.press(/18:30/);
  expect(world.contextOf(me).student.reminderMinute).toBe(18 * 60 + 30);
  expect((await me.send("/remind at 06:30")).text).not.toContain("18:30");
});

test.each([
  ["/paper add Chemistry paper 2 40/80 bonding 5/6 moles 3/8", "one paper at a time"],
  ["/paper add Chemistry > Paper 1 62/105\nChemistry > Paper 2 70/105", "one paper at a time"],
  ["/paper add Chemistry > Paper 1 62/105 -> Q1 3/5, 2a 4/8", "Which topic was Q1 about"],
])("%j is refused", async (text, cause) => {
  const { world, me } = await student("telegram");
  expect([(await me.send(text)).text, world.count("papers")]).toEqual([expect.stringContaining(cause), 0]);
});

test("a plain line may be a paper with its breakdown, and an abbreviation a subject", async () => {
  const { me } = await student("telegram");
  await me.send(SYLLABUS);
  expect((await me.send("chemistry paper 1 40/80 grade C -> Q1 Bonding 5/6, 9/10")).text).toMatch(
    /paper 1 40\/80.*\nBonding 14\/16/,
  );
  expect((await me.send("chem 55%")).text).toContain("looks like a whole paper");
});
