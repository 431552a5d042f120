import { describe, expect, test } from "vitest";
import { labels, student } from "../support/world.js";

describe("reading a line", () => {
  test.each([
    ["acids 17/20", "acids (new) 17/20 (85%)"],
    ["acids 17 / 20", "acids (new) 17/20 (85%)"],
    ["acids 17 out of 20", "acids (new) 17/20 (85%)"],
    ["acids 85%", "acids (new) 85%"],
    ["acids 8,5/10", "acids (new) 8.5/10 (85%)"],
    ["17/20 acids", "acids (new) 17/20 (85%)"],
    ["17/20 in acids yesterday", "acids (new) 17/20 (85%) on Sun 3 Jan"],
    ["acids: ١٧/٢٠", "acids (new) 17/20 (85%)"],
    ["acids q4", "acids (new) Good"],
    ["acids grade A", "acids (new) grade A (80%)"],
    ["World War 2 85%", "World War 2 (new) 85%"],
    ["9708.1.1 17/20", "9708 > 9708.1 > 9708.1.1 (new) 17/20"],
    ["vitamin A 9/10", "vitamin A (new) 9/10"],
    ["Chemistry > Bonding > Ionic 12/15", "Chemistry > Bonding > Ionic (new) 12/15 (80%)"],
    ["acids 17/20 monday", "acids (new) 17/20 (85%) · next"],
    ["acids 17/20, 3 Dec", "on Thu 3 Dec"],
    ["acids 17/20 2026-12-03", "on Thu 3 Dec"],
  ])("%s", async (line, read) => {
    const { me } = await student();
    expect((await me.send(`/log ${line}`)).text).toContain(read);
  });

  test.each([
    ["acids 5/0", /out of 0/],
    ["acids q7", /q0 to q5/],
    ["acids grade Z", /grades I know/],
    ["acids 17/20 tomorrow", /future/],
    ["acids 17/20 31 Feb", /no such date/],
    ["acids 17/20 yesterdy", /as a date/],
    ["acids 17/20, moles 3/0", /out of 0/],
    [`${"x".repeat(101)} 17/20`, /101 characters/],
    ["a > b > c > d 17/20", /more parts/],
    [Array.from({ length: 51 }, (_, index) => `unit ${index} 5/10`).join(", "), /take 50 marks/],
  ])("%s is refused with its cause and an example, and stores nothing", async (line, cause) => {
    const { world, me } = await student();
    const { text } = await me.send(`/log ${line}`);
    expect(text).toMatch(cause);
    expect(text).toMatch(/For example: \//);
    expect(world.count("students")).toBe(0);
  });

  test("a comma separates only after a mark, and one undo takes back the whole line", async () => {
    const { world, me } = await student();
    await me.send("/log acids, bases and salts 17/20, moles 45%; waves 3/4\nforces q5");
    const names = world.report(me).topics.map(({ name }) => name);
    expect(names.sort()).toEqual(["acids, bases and salts", "forces", "moles", "waves"]);
    await me.press("Undo");
    expect(world.count("topics")).toBe(0);
  });

  test("an existing topic takes a bare number or a rating word, in any case and spacing", async () => {
    const { me } = await student();
    await me.send("/topics add Acid Rain; Unit 1, part 2");
    expect((await me.send("/log ACIDRAIN 85")).text).toContain("Acid Rain 85%");
    expect((await me.send("/log unit 1, part 2 good")).text).toContain("Unit 1, part 2 Good");
    expect((await me.send("/log acid rain 120")).text).toContain("more than full marks");
  });

  test("a line that is an existing name is that topic", async () => {
    const { me } = await student();
    await me.send("/topics add Chapter 12; Giffen good; Giffen");
    expect((await me.send("/log chapter 12")).text).toContain("How did Chapter 12 go?");
    expect((await me.send("/log Giffen good")).text).toContain("How did Giffen good go?");
  });
});

describe("asking", () => {
  test("a bare number or rating word makes no topic unasked", async () => {
    const { world, me } = await student();
    await me.send("/log very good");
    await me.send("/log Chapter 12");
    expect(world.count("topics")).toBe(0);
    await me.press("One name: Chapter 12");
    expect((await me.send("17/20")).text).toContain("Chapter 12 (new) 17/20");
    await me.send("/log acids 85");
    expect((await me.press("Yes")).text).toContain("acids (new) 85%");
  });

  test("a comma after a doubtful mark can be part of a new name", async () => {
    const { me } = await student();
    await me.send("/log Unit 1, part two 17/20");
    expect((await me.press("One name: Unit 1, part two")).text).toContain("Unit 1, part two (new) 17/20");
  });

  test("a forgotten comma is questioned", async () => {
    const { me } = await student();
    expect((await me.send("/log acids 17/20 moles 4/20")).text).toBe("Log 17/20 for acids (a new topic)?");
    expect((await me.press("Yes")).text).toMatch(/acids \(new\) 17\/20.*\nmoles \(new\) 4\/20/);
  });

  test("8 could be out of 10 or 100, except under fluent", async () => {
    const { me } = await student();
    await me.send("/topics add acids");
    expect(labels(await me.send("/log acids 8"))).toEqual(["8/10", "8/20", "8%", "Cancel"]);
    expect((await me.press("8/10")).text).toContain("8/10 (80%)");
    await me.send("/settings rules fluent");
    expect((await me.send("/log acids 9")).text).toContain("9/10 (90%)");
  });

  test("near misses and parts of names are offered, and nothing is stored meanwhile", async () => {
    const { world, me } = await student();
    await me.send("/topics add Acids; Electrolysis of solutions; Unit 1");
    await me.send("/log Unit 2 50%, acdis 17/20, electrolysis 9/10");
    await me.press("Yes");
    expect(world.count("history")).toBe(0);
    const { text } = await me.press("New topic: electrolysis");
    expect(text).toMatch(/Unit 2 \(new\).*\nAcids 17\/20.*\nelectrolysis \(new\)/);
  });

  test("the same name in two subjects asks which", async () => {
    const { me } = await student();
    await me.send("/topics add Physics > Waves; Maths > Waves");
    await me.send("/log waves 17/20");
    expect((await me.press("Maths > Waves")).text).toContain("Maths > Waves 17/20");
    expect((await me.send("/log physics > waves 9/10")).text).toContain("Physics > Waves 9/10");
  });

  test("a subject is a paper, and its topics are ticked", async () => {
    const { world, me } = await student();
    await me.send(`/topics add Chemistry > ${Array.from({ length: 12 }, (_, index) => `Unit ${index}`).join("; ")}`);
    await me.send("/log chemistry 62/100");
    await me.press("Unit 1");
    await me.press("Unit 2");
    await me.press("✓ Unit 1");
    await me.press(/Next/);
    await me.press("Unit 11");
    await me.press("Log these 2");
    expect(world.report(me).topics.map(({ name }) => name)).toEqual(["Unit 2", "Unit 11"]);
  });

  test("a date with no year that lands over 180 days back is confirmed", async () => {
    const { me } = await student();
    expect((await me.send("/log acids 17/20 3 Feb")).text).toContain("Tue 3 Feb 2026, 335 days ago");
    expect((await me.press("Yes")).text).toContain("on Tue 3 Feb 2026");
  });

  test("a bare /log offers topics, a bad answer may be tried again, and a command cancels the question", async () => {
    const { world, me } = await student();
    await me.send("/log acids 17/20 yesterday");
    await me.send("/log");
    await me.press("acids");
    expect((await me.send("25/20")).text).toContain("more than full marks");
    expect((await me.send("15/20")).text).toContain("acids 15/20");
    await me.send("/log acids");
    await me.send("/due");
    expect((await me.send("12/20")).text).toContain("Which topic?");
    expect(world.count("history")).toBe(2);
  });

  test("logging a mark leaves another question behind", async () => {
    const { me } = await student();
    await me.send("/remind at");
    expect((await me.send("acids 17/20")).text).toContain("acids (new) 17/20");
  });
});

describe("what follows a mark", () => {
  test("of two marks that grade alike, the lower is said to count, and a rating is undone by that name", async () => {
    const { me } = await student();
    await me.send("/log acids 11/20");
    expect((await me.send("/log acids 5/10")).text).toContain("I go by your lowest");
    await me.send("/log acids hard");
    expect((await me.send("/undo")).text).toContain("the rating for acids");
  });

  test("a second mark that day says which counts, and can replace the first", async () => {
    const { world, me } = await student();
    await me.send("/log acids 7/20");
    expect((await me.send("/log acids 17/20")).text).toContain(
      "You also logged 7/20 (35%) that day. I go by your lowest",
    );
    await me.press("Replace the earlier mark");
    expect(world.topic(me, "acids")).toMatchObject({ total_reviews: 1, repetition_count: 1, easiness_factor: 2.5 });
  });

  test("a very low mark offers a retry, which offers no replacing", async () => {
    const { me } = await student();
    expect((await me.send("/log moles 4/20")).text).toContain("not quite. Back tomorrow");
    await me.press("Retry moles");
    expect(labels(await me.press("Enter mark", { answer: "18/20" })).join()).not.toMatch(/replace/i);
  });

  test("a first pass offers a head start", async () => {
    const { me } = await student();
    await me.send("/log acids 17/20");
    expect((await me.press("I knew this already")).text).toContain("in 6 days");
  });

  test("failing most of the first ten marks asks about the pass mark, once", async () => {
    const { world, me } = await student();
    const offered = [];
    for (let unit = 1; unit <= 11; unit++)
      offered.push(labels(await me.send(`/log unit ${unit} 62%`)).includes("60% is good"));
    expect(offered.flatMap((isOffered, index) => (isOffered ? [index + 1] : []))).toEqual([10]);
    await me.send("/settings pass 60");
    expect(world.topic(me, "unit 1").repetition_count).toBe(1);
  });

  test("an Undo button works only while its change is the latest", async () => {
    const { world, me } = await student();
    const first = await me.send("/log acids 17/20");
    await me.send("/log moles 17/20");
    expect((await me.press("Undo", { on: first })).text).toContain("changed something since");
    await me.send("/undo");
    await me.press("Undo", { on: first });
    expect(world.count("history")).toBe(0);
  });

  test("moving west never takes today back before the latest mark", async () => {
    const { world, me } = await student();
    await world.travelTo("2027-01-04T15:00:00Z");
    await me.send("/settings timezone Pacific/Kiritimati");
    await me.send("/log acids 17/20");
    await me.send("/settings timezone Pacific/Honolulu");
    await me.send("/log moles 17/20");
    expect(world.report(me).topics.map((topic) => topic.last_reviewed)).toEqual(["2027-01-05", "2027-01-05"]);
  });
});
