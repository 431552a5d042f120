import { describe, expect, test } from "vitest";
import { importFor } from "../support/files.js";
import { labels, PLATFORMS, student, World } from "../support/world.js";

const BANK = `Topic,Question,Answer\n${[1, 2, 3, 4, 5, 6, 7].map((number) => `Sums,What is ${number} hundred?,${number}00`).join("\n")}`;
const asked = ({ text }) => Number(/What is (\d) hundred/.exec(text)?.[1]);

describe.each(PLATFORMS)("on %s", (platform) => {
  test("a quiz marks choices and typed answers, survives a restart, and is one mark with one Undo", async () => {
    const { world, me } = await student(platform);
    await me.send("/question add Acids -> What is pH 7? -> Neutral -> Acidic -> Alkaline");
    for (const rest of ["Which acid is in vinegar? -> Ethanoic", "Name a base -> Ammonia", "Is water wet? -> Yes"])
      await me.send(`/question add Acids -> ${rest}`);
    const first = await me.send("/quiz Acids");
    expect(first.buttons.map(({ data }) => data).join()).not.toMatch(/Neutral/i);
    expect((await me.press("Neutral")).text).toMatch(/✓ Right: Neutral.*2 of 4/s);
    expect((await me.press("Acidic", { on: first })).text).toContain("past that one");
    await me.press("Done for now");
    expect(world.count("history")).toBe(0);

    await me.send("/quiz");
    expect((await me.press("Type answer", { answer: "etanoic" })).text).toContain(
      "Nearly. You said: etanoic\nAnswer: Ethanoic",
    );
    await me.press("Count it");
    await world.restart();
    expect((await me.press("Type answer", { answer: "soda" })).text).toMatch(/You said: soda\nAnswer: Ammonia/);
    await me.press("I was right");
    await me.press("Type answer", { answer: " YES " });
    expect(me.last.text).toContain("Acids 4/4 (100%)");
    expect(world.topic(me, "Acids")).toMatchObject({ total_reviews: 1, question_count: 4, is_card: false });
    await me.press("Undo");
    expect(world.count("history")).toBe(0);
  });

  test("a card shows its front once, and is typed or revealed", async () => {
    const { world, me } = await student(platform);
    await me.send("/topics add Essen = food; essen = to eat");
    expect((await me.send("/due")).text).toBe("🃏 2 cards for today.");
    expect((await me.press("Start")).text.match(/Essen/g)).toHaveLength(1);
    await me.press("Type answer", { answer: "Food" });
    expect((await me.press("Show answer")).text).toContain("Answer: to eat");
    expect((await me.press("Forgot")).text).toContain("a second go");
    await me.press("Type answer", { answer: "devour" });
    expect((await me.press("I was right")).text).toContain("You got 1 of 2");
    expect(
      world
        .report(me)
        .topics.map(({ name, is_card }) => [name, is_card])
        .sort(),
    ).toEqual([
      ["Essen", true],
      ["essen", true],
    ]);
  });
});

test("a quiz asks five, those last wrong first and then the longest unasked, in a review too", async () => {
  const { world, me } = await student("telegram");
  await importFor(world, me, BANK);
  await me.send("/remind at 18:00");
  async function sit(wrong) {
    const order = [];
    for (let count = 0; count < 5; count++) {
      order.push(asked(me.last));
      await me.send(order.at(-1) === wrong ? "3/4" : `${order.at(-1)}00.0`);
      if (order.at(-1) === wrong) await me.press("Next");
    }
    return order;
  }
  await me.send("/review");
  expect(await sit(4)).toEqual([1, 2, 3, 4, 5]);
  expect(me.last.text).toContain("Sums 4/5");
  await world.travelTo("2027-01-05T18:00:00Z");
  me.last = me.inbox().at(-1);
  expect(await sit()).toEqual([4, 6, 7, 1, 2]);
});

test("an answer that is also a command counts, and a mark for a topic is still logged", async () => {
  const { world, me } = await student("telegram");
  await me.send("/topics add Moles");
  await me.send("/topics add ayuda = help; parar = stop");
  await me.send("/quiz");
  expect((await me.send("help")).text).toContain("✓ Right: help");
  await me.send("moles 4/20");
  expect(world.topic(me, "Moles").total_reviews).toBe(1);
});

test("questions are listed, edited, removed, and follow their topic", async () => {
  const world = await World.open(["telegram", "discord"]);
  const [me, other] = [world.person(1), world.person(2, { platform: "discord" })];
  const listed = async (person = me) => (await person.send("/question list Acids")).text.split("\n").slice(1);
  await me.send("/topics add Acids; Bases");
  await me.send("/topics note Acids -> What is pH 7? -> Neutral");
  await me.send("/question add Acids -> Finish it:\nHCl + NaOH → -> NaCl + H2O");
  await me.send("/question add Bases -> Name one -> Ammonia -> Vinegar");
  await me.send("/question edit Acids -> 1 -> What is pH 1? -> Acidic");
  await me.send("/topics merge Bases -> Acids");
  const all = ["1. What is pH 1? → Acidic", "2. Finish it: HCl + NaOH → → NaCl + H2O", "3. Name one → Ammonia"];
  expect(await listed()).toEqual(all);
  for (const text of ["/question remove Acids 1", "/topics delete Acids", "/undo"]) await me.send(text);
  expect(await listed()).toHaveLength(2);
  await me.send("/undo");

  await importFor(world, other, (await me.send("/export")).file.bytes);
  expect(await listed(other)).toEqual(all);
  await other.send("/question add Acids -> Sour? -> Yes");
  await other.send(/\/link \S+/.exec((await me.send("/link")).text)[0]);
  await other.press(/Yes/);
  expect(await listed()).toEqual([...all, "4. Sour? → Yes"]);
  await me.send("/deletedata");
  await me.press("Delete everything");
  expect(world.databaseBytes()).not.toContain("Ammonia");
});

test("a file's questions go under their topics, and its other columns keep their meaning", async () => {
  const { world, me } = await student();
  await importFor(
    world,
    me,
    "Subject,Topic,Question,Answer,Wrong 1,Wrong 2,Mark,Date\nChem,Acids,pH 7?,Neutral,Acidic,Alkaline,7/10,2026-12-01\n,,pH 1?,Acidic,,,,",
    "Topic,Question,Option A,Option B,Option C,Answer\nCells,Where is DNA?,Wall,Nucleus,Vacuole,B",
  );
  expect(world.topic(me, "Acids")).toMatchObject({ subject: "Chem", question_count: 2, last_reviewed: "2026-12-01" });
  expect(
    labels(await me.send("/quiz Cells"))
      .slice(0, 3)
      .sort(),
  ).toEqual(["Nucleus", "Vacuole", "Wall"]);
  expect((await me.press("Nucleus")).text).toContain("Cells 1/1");
});

test("cards have limits of their own, are not rate-limited, and leave topics their places", async () => {
  const { world, me } = await student("discord");
  await me.send("/topics add Moles; Acids");
  await importFor(
    world,
    me,
    Array.from({ length: 60 }, (_, index) => `${"long ".repeat(25)}${index}\tside ${index}`).join("\n"),
  );
  await me.send("/settings newcards 40");
  expect((await me.send("/due")).text).toMatch(/^2 topics for today.*\n🃏 Cards for today, ten at a time.$/s);
  await me.press("Just cards");
  for (let count = 0; count < 40; count++) {
    await me.press("Show answer");
    await me.press("Good");
    if (count % 10 === 9 && count < 39) await me.press("Just cards", { on: await me.send("/due") });
  }
  expect([world.count("history"), labels(me.last)]).toEqual([40, expect.arrayContaining(["Keep going"])]);
  await me.send("/settings cards 10");
  await world.skipDays(1);
  expect((await me.send("/due")).text).toContain("🃏 10 cards for today.");
  expect((await me.send("/topic side 59")).text).toContain("long 59");
});

test("two cards of one note never come on the same day, and one that keeps being missed is offered a rest", async () => {
  const { world, me } = await student();
  await importFor(world, me, "#flashcards\nchien:::dog");
  for (let day = 1; day <= 8; day++) {
    expect((await me.send("/review")).text).toMatch(/\nchien$/);
    await me.press("Show answer");
    expect((await me.press("Forgot")).text.includes("caught you out")).toBe(day === 8);
    if (day < 8) await world.skipDays(1);
  }
  await me.press("Rest it for a month");
  await world.skipDays(1);
  expect((await me.send("/review")).text).toMatch(/\ndog$/);
});

test("a card gains a second meaning when it is typed, and a file says what it rewords", async () => {
  const { me } = await student();
  await me.send("/topics add banco = bank, gato = cat; gato = jack");
  expect((await me.send("/topics add banco = bench")).text).toMatch(/added the new meaning.*bank; bench/s);
  await me.send("/question edit gato -> 1 -> el gato -> cat");
  expect((await me.send("/topics add gato = jack")).text).toContain("1 card");
  expect(
    (await me.send("/import", { name: "words.csv", bytes: Buffer.from("Front,Back\nbanco,shoal") })).text,
  ).toContain("“bank; bench” becomes “shoal”");
  expect((await me.send("/topics add Maths > y = mx + c")).text).toMatch(/Added 1 topic: y = mx \+ c/);
  expect(labels(await me.send("/question add banco -> plural? -> bancos"))).toHaveLength(2);
});

test("a note is shown beside a topic's question, and an export comes back without doubles", async () => {
  const { world, me } = await student();
  await me.send("/question add Acids -> What is pH 7? -> Neutral -> Acid");
  await me.send("/topics note Acids -> see page 42");
  expect((await me.send("/topics note Acids -> see page 43")).text).toContain("It was: see page 42");
  expect((await me.send("/quiz Acids")).text).toMatch(/page 43.*What is pH 7/s);
  await me.send("/topics add gato = cat");
  for (const format of ["anki", "csv"]) {
    const { file } = await me.send(`/export ${format}`);
    await importFor(world, me, file.bytes);
    expect(world.count("topics")).toBe(2);
  }
});

test("a missed quiz is not asked again at once, and the cards come before its retry", async () => {
  const { me } = await student();
  await me.send("/question add Acids -> What is pH 7? -> Neutral -> Acidic");
  await me.send("/topics add gato = cat");
  await me.send("/review");
  expect((await me.press("Acidic")).text).toMatch(/↻ Acids 0\/1.*gato/s);
  expect(labels(await me.press("Type answer", { answer: "cat" }))).not.toContain("Acidic");
});
