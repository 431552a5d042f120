import { describe, expect, test } from "vitest";
import { importFor } from "../support/files.js";
import { labels, logFor, PLATFORMS, student } from "../support/world.js";

const EVENING = "2027-01-04T18:00:00Z";
const words = (count) => Array.from({ length: count }, (_, index) => `palabra${index} = word${index}`).join("; ");

async function reminded(platform, ...commands) {
  const { world, me } = await student(platform);
  for (const command of [...commands, "/remind at 18:00"]) await me.send(command);
  await world.travelTo(EVENING);
  me.last = me.inbox().at(-1);
  return { world, me };
}

describe.each(PLATFORMS)("on %s", (platform) => {
  test("the reminder is the first question, and a tap on it goes on with the round", async () => {
    const { world, me } = await reminded(
      platform,
      "/question add Acids -> What is pH 7? -> Neutral -> Sour -> Sweet -> Salty",
      "/topics add Moles; Rates",
    );
    expect(me.last.text).toMatch(/Today: 3 topics.*1 of 3.*What is pH 7/s);
    expect(me.last.buttons).toHaveLength(8);
    expect((await me.press("Neutral")).text).toMatch(/Acids 1\/1.*2 of 3.Moles/s);
    expect(world.count("history")).toBe(1);
  });

  test("cards come ten at a time, and the end offers one further round", async () => {
    const { me } = await reminded(platform, `/topics add ${words(25)}`);
    expect(me.last.text).toMatch(/cards, ten at a time.*1 of 10.*palabra0/s);
    for (let count = 0; count < 10; count++) {
      await me.press("Show answer");
      await me.press(count === 3 ? "Forgot" : "Good");
    }
    expect(me.last.text).toMatch(/Second go.*palabra3/s);
    await me.press("Show answer");
    expect((await me.press("Good")).text).toMatch(/Done for now. You got 9 of 10.*• palabra3 → word3/s);
    expect(labels(me.last)).toEqual(["More cards", "Undo"]);
    expect((await me.press("More cards")).text).toMatch(/1 of 10.*palabra10/s);
  });
});

test("a reminder has at most eight buttons, however many choices its question has", async () => {
  const { me } = await reminded(
    "discord",
    "/question add Acids -> Which? -> a1 -> b2 -> c3 -> d4 -> e5 -> f6 -> g7",
    "/topics add Moles; Rates",
  );
  expect(labels(me.last).slice(7)).toEqual(["Not now"]);
});

test.each([
  ["14/20", /Acids 14\/20.*2 of 2/s],
  ["good", /Acids Good.*2 of 2/s],
  ["waves 14/20", /waves \(new\) 14\/20/],
  ["i got 14 out of 20", /Acids 14\/20/],
  ["skip", /2 of 2.Moles/s],
  ["not taught yet", /leave Acids until/],
  ["thanks", /whenever you’re ready/],
  ["in 1 hour", /when you’re ready/],
  ["hmm", /Tap how it went.*Acids/s],
  ["stop", /Reminders are off/],
  ["plan", /The next 30 days/],
])("“%s” typed hours after a reminder is taken as it was meant", async (text, expected) => {
  const { world, me } = await reminded("telegram", "/topics add Acids; Moles");
  await world.travelTo("2027-01-04T22:00:00Z");
  expect((await me.send(text)).text).toMatch(expected);
});

test.each([
  ["en", "ok thanks!", /whenever you’re ready/],
  ["en", "Thank you very much :)", /whenever you’re ready/],
  ["en", "thank you", /whenever you’re ready/],
  ["en", "👍", /whenever you’re ready/],
  ["es", "¡Muchas gracias! 🙏", /cuando quieras/],
  ["pt-BR", "ok. valeu", /quando você quiser/],
  ["ru", "спасибо))", /Вопрос подождёт/],
  ["en", "later", /when you’re ready/],
  ...["at 8", "8pm pls", "later, 8pm", "20:00"].map((text) => ["en", text, /remind you at 20:00/]),
  ["en", "7:30", /remind you at 19:30/],
  ...["5pm", "tomorrow", "in 30 mins"].map((text) => ["en", text, /when you’re ready/]),
  ["es", "a las 8", /20:00/],
  ["pt-BR", "às 20h", /20:00/],
  ["pt-BR", "20h30", /20:30/],
  ["ru", "в 8 вечера", /20:00/],
  ["en", "Not now.", /when you’re ready/],
  ["en", "maybe later, thanks", /when you’re ready/],
  ["en", "remind me later pls 👍", /when you’re ready/],
  ["es", "Más tarde", /Seguimos cuando quieras/],
  ["pt-BR", "agora não, valeu", /Fica aqui/],
  ["ru", "давай потом", /когда будет удобно/],
  ["es", "ahora no", /Seguimos cuando quieras/],
  ["ru", "не сейчас", /когда будет удобно/],
])("in %s, “%s” under a reminder leaves its question to be answered", async (language, text, expected) => {
  const { world, me } = await reminded(
    "telegram",
    "/question add Acids -> What is pH 7? -> Neutral",
    "/topics add thank you = gracias",
    "/settings newcards 0",
    `/settings language ${language}`,
  );
  expect((await me.send(text)).text).toMatch(expected);
  await me.send("neutral");
  expect(world.topic(me, "Acids").total_reviews).toBe(1);
});

test.each([
  ["19:30", "20:30"],
  ["154 pm", "147 pm"],
  ["Neutral", "8"],
])("where the answer is %s, “%s” under a reminder is an answer and no time", async (answer, typed) => {
  const { me } = await reminded("telegram", `/question add Acids -> What is it? -> ${answer}`);
  expect((await me.send(typed)).text).toContain(`You said: ${typed}`);
});

test("answering a question makes a study day, even if its topic is left unfinished", async () => {
  const { world, me } = await student("telegram");
  for (const prompt of ["One?", "Two?"]) await me.send(`/question add Acids -> ${prompt} -> Yes -> No`);
  await me.send("/log acids 12/20");
  await world.skipDays(1);
  await me.send("/quiz acids");
  await me.press("Yes");
  expect((await me.send("done for now")).text).toMatch(/10 of 40 points today.*2-day streak/);
  expect((await me.send("/undo")).text).toContain("first answer");
  expect((await me.send("/stats calendar")).text).toMatch(/1 mark.*Streak: 1 day · 40 points/s);
});

test("a reminder after a finished list says that it is done, and only offers the misses again", async () => {
  const { world, me } = await reminded("telegram", "/topics add Acids");
  await world.travelTo("2027-01-05T13:00:00Z");
  await me.send("/log acids 3/20");
  await world.travelTo("2027-01-05T18:01:00Z");
  expect(me.inbox().at(-1).text).toMatch(/^Today’s done\. If you like.*Acids/s);
});

test("a reminder can be answered days later, and one that was ignored is followed by another question", async () => {
  const { world, me } = await reminded("telegram", "/topics add Acids; Moles");
  const first = me.last;
  await world.skipDays(1);
  expect(me.inbox().at(-1).text).toContain("Moles · new");
  await world.skipDays(2);
  await me.press("Good", { on: first });
  expect(world.topic(me, "Acids").last_reviewed).toBe("2027-01-07");
});

test("a topic that is logged while a round is open is not asked again", async () => {
  const { world, me } = await student();
  await me.send("/topics add Acids; Moles; Rates");
  const first = await me.send("/review");
  await me.send("/log moles 17/20");
  expect((await me.press("Good", { on: first })).text).toContain("Rates · new");
  expect(world.count("history")).toBe(2);
});

test.each(["/review short", "/review 5 minutes", "I only have 5 minutes"])("“%s” gives a short round", async (text) => {
  const { me } = await student();
  await me.send("/topics add Acids; Moles; Rates");
  await me.send("/log acids 17/20 yesterday");
  await me.send(`/topics add ${words(25)}`);
  expect((await me.send(text)).text).toMatch(/1 of 3.Acids/s);
});

test("Not taught yet puts off the rest of the section, in one Undo", async () => {
  const { me } = await student();
  await me.send("/topics add Biology > Cells > Walls; Membranes; Nuclei; Organelles");
  await me.send("/topics add Biology > Plants > Roots");
  await me.send("/review");
  expect((await me.press("Not taught yet")).text).toMatch(/Walls and the rest of Cells until Mon 18 Jan.*Roots · new/s);
  expect((await me.press("Undo")).text).toContain("Walls · new");
  expect((await me.send("/due")).text).toMatch(/Walls.*Membranes.*Nuclei/s);
});

test("a student who rarely finishes is offered a smaller day once", async () => {
  const { world, me } = await student();
  await me.send(`/topics add ${words(200)}`);
  const offeredOn = [];
  for (let day = 0; day < 9; day++) {
    const first = await me.send("/review");
    await me.press("Show answer");
    await me.press("Good");
    if (labels(first).includes("Make my day smaller")) {
      offeredOn.push(day);
      await me.press("Make my day smaller", { on: first });
    }
    await world.skipDays(1);
  }
  expect([offeredOn, world.contextOf(me).student]).toMatchObject([
    [5],
    { cardLimit: 20, newCardLimit: 5, dailyLimit: 3 },
  ]);
});

test("only the week's first reminder has the recap, and a retry is no rise", async () => {
  const { world, me } = await student();
  await me.send("/topics add Biology > Cells; Genes; Plants");
  logFor(world, me, "Cells 50%", "Genes 60%");
  await world.skipDays(1);
  logFor(world, me, "Cells 65%", "Genes 40%", "Genes 90%");
  await world.travelTo("2027-01-11T12:00:00Z");
  await me.send("/remind at 18:00");
  await world.travelTo("2027-01-11T18:00:00Z");
  expect(me.inbox().at(-1).text).toMatch(/studied on 2 days.\n📈 Cells 50% → 65%\nComing up: Plants\n/);
  await world.skipDays(1);
  expect(me.inbox().at(-1).text).not.toContain("Last week");
});

test("a target grade names the topics furthest from it, follows a subject's new name, and is exported", async () => {
  const { world, me } = await student();
  logFor(world, me, "Biology > Cells 75%", "Biology > Genes 72%", "Physics > Waves 71%");
  await me.send("/stats");
  await me.press("Set a target grade");
  await me.press("B");
  await me.send("/settings aim biology a");
  await me.send("/topics move Biology -> Life");
  const other = world.person(2);
  await importFor(world, other, (await me.send("/export")).file.bytes);
  expect((await other.send("/stats")).text).toMatch(
    /Life 73%, grade B · aiming for A.*on target for B.*target: Genes 72%, Cells 75%\n/s,
  );
  expect((await me.send("/settings aim Z")).text).toContain("isn’t one of your grades");
});

test("a receipt names no date while more topics wait than the days can hold", async () => {
  const { world, me } = await student();
  expect((await me.send("/log acids 17/20")).text).toContain("next review tomorrow");
  logFor(world, me, "a1 85%", "b2 85%", "c3 85%");
  expect((await me.send("/log moles 17/20")).text).toContain("I’ll bring it back");
});

test("a receipt's date is a study day", async () => {
  const { me } = await student();
  await me.send("/settings restdays tue");
  expect((await me.send("/log acids 17/20")).text).toContain("Wed 6 Jan");
});

test.each([
  ["Mocks 15-26 March", "Mocks", "2027-03-15", "2027-03-26"],
  ["Mocks 15–26 March 2027", "Mocks", "2027-03-15", "2027-03-26"],
  ["Mocks March 15-26", "Mocks", "2027-03-15", "2027-03-26"],
  ["Mocks from 29 March to 9 April", "Mocks", "2027-03-29", "2027-04-09"],
  ["Mocks -> 2027-03-15 to 2027-03-26", "Mocks", "2027-03-15", "2027-03-26"],
  ["Finales del 15 al 26 de marzo", "Finales", "2027-03-15", "2027-03-26"],
  ["Provas de 15 a 26 de março", "Provas", "2027-03-15", "2027-03-26"],
  ["Сессия с 15 по 26 марта", "Сессия", "2027-03-15", "2027-03-26"],
  ["Mocks Mon 15 - Fri 26 March", "Mocks", "2027-03-15", "2027-03-26"],
  ["Mocks between 15 and 26 March", "Mocks", "2027-03-15", "2027-03-26"],
  ["Mocks 15 & 17 March", "Mocks", "2027-03-15", "2027-03-17"],
  ["Mocks 15/3-26/3", "Mocks", "2027-03-15", "2027-03-26"],
  ["Mocks w/c 15 March", "Mocks", "2027-03-15", undefined],
  ["Papers 1 and 2 26 March", "Papers 1 and 2", "2027-03-26", undefined],
  ["Mocks 2-8 Jan", "Mocks", "2027-01-04", "2027-01-08"],
  ["Paper 1 - 26 March", "Paper 1", "2027-03-26", undefined],
  ["Paper 1 26 March", "Paper 1", "2027-03-26", undefined],
])("the exam “%s” is %s, from %s to %s", async (typed, name, date, lastDate) => {
  const { world, me } = await student();
  await me.send(`/exam add ${typed}`);
  const other = world.person(2);
  await importFor(world, other, (await me.send("/export")).file.bytes);
  const [exam] = JSON.parse((await other.send("/export")).file.bytes.toString()).exams;
  expect([exam.name, exam.date, exam.lastDate]).toEqual([name, date, lastDate]);
});

test("good luck comes the evening before, a period keeps its topics, and how it went is asked once", async () => {
  const { world, me } = await student();
  logFor(world, me, "Biology > Cells 95%", "Physics > Waves 95%");
  for (const text of ["/exam add Biology 6-8 Jan", "/exam add Physics 1 March", "/remind at 18:00"])
    await me.send(text);
  const texts = [];
  await world.travelTo(EVENING);
  for (let day = 5; day <= 10; day++) {
    await world.skipDays(1);
    texts.push(me.inbox().at(-1).text);
  }
  expect(texts.map((text) => /Good luck|on until|How did Biology go/.exec(text)?.[0])).toEqual([
    "Good luck",
    "on until",
    "on until",
    "on until",
    "How did Biology go",
    undefined,
  ]);
  expect(texts[2]).toContain("Today: 2 topics");
});

test("a subject's plan is its share of the whole plan", async () => {
  const { me } = await student();
  await me.send("/topics add Biology > Cells; Genes; Plants");
  await me.send("/topics add Physics > Waves; Forces; Heat");
  const { text } = await me.send("/plan physics");
  expect(text).toMatch(/Only Physics.*all 3 topics.*\n\w+ \d+ Jan: Waves \(new\)/s);
  expect(text).not.toContain("Cells");
});

test.each([20, 56, 120].flatMap((size) => [5, 12, 25, 60, 150].map((days) => [size, days])))(
  "a plan for %i topics in %i days doesn’t contradict itself",
  async (size, days) => {
    const { world, me } = await student();
    await me.send(`/topics add ${Array.from({ length: size }, (_, index) => `Unit ${index}`).join("; ")}`);
    await me.send(`/exam add Mocks in ${days} days`);
    const { text } = await me.send("/plan");
    expect(/seen all/.test(text) && /Time’s tight|No time/.test(text)).toBe(false);
    const busy = (await world.plan(me)).days
      .filter(({ topics }) => topics.length > 0)
      .map(({ date }) => Date.parse(date));
    const hasBlankWeek = busy.some((day, index) => day - busy[index - 1] > 7 * 86_400_000);
    expect(hasBlankWeek && /Make it/.test(labels(me.last).join())).toBe(false);
  },
);

test("a reminder waits while the student is answering something else", async () => {
  const { world, me } = await student("telegram");
  for (const text of ["/topics add Acids; Rates", "/remind at 18:00"]) await me.send(text);
  await world.travelTo("2027-01-04T17:59:00Z");
  await me.send("/log rates");
  await world.travelTo(EVENING);
  expect((await me.send("17/20")).text).toContain("Rates 17/20");
  await world.travelTo("2027-01-04T18:10:00Z");
  expect(me.inbox().at(-1).text).toContain("Today: 1 topic");
});

test("a wrong answer to a reminder that looks like a log makes no topic", async () => {
  const { world, me } = await reminded("telegram", "/question add Algebra -> Solve 4x = 1 -> x = 1/4");
  expect((await me.send("x = 1/2")).text).toContain("You said");
  expect(world.count("topics")).toBe(1);
});

describe("an open round", () => {
  async function halfWay() {
    const { world, me } = await student();
    for (const number of [1, 2, 3]) await me.send(`/question add Acids -> Number ${number}? -> Right -> Wrong`);
    await me.send("/review");
    return { world, me, second: await me.press("Right") };
  }

  test("gives no second mark to a topic that another round has marked", async () => {
    const { world, me, second } = await halfWay();
    await me.send("/review");
    for (const _ of [2, 3]) await me.press("Right");
    expect((await me.press("Right", { on: second })).text).not.toContain("Number");
    expect(world.count("history")).toBe(1);
  });

  test("is carried on by the next, so that a question a day comes to a mark", async () => {
    const { world, me } = await halfWay();
    await world.skipDays(1);
    expect((await me.send("/review")).text).toMatch(/2 of 3.*Number 2/s);
    await me.press("Wrong");
    await me.press("Done for now");
    await world.skipDays(1);
    await me.send("/review");
    expect((await me.press("Right")).text).toMatch(/Acids 2\/3.*You got 1 of 1/s);
  });

  test("does not ask a question that has been taken away", async () => {
    const { me, second } = await halfWay();
    await me.send("/question remove Acids -> 3");
    expect((await me.press("Right", { on: second })).text).toContain("Acids 2/2");
  });
});

test("a course's period reaches its followers, and moves whole", async () => {
  const { world, me } = await student();
  const follower = world.person(2);
  for (const text of ["/course new Chemistry -> Atoms", "/course exam Mocks 15 to 26 March"]) await me.send(text);
  expect((await follower.send("/course follow")).text).toMatch(/15 March 2027 to Friday 26 March/);
  await me.send("/course exam Mocks 20 April");
  expect((await follower.send("/exam list")).text).toMatch(/Mocks: Tuesday 20 April 2027, in/);
});

test("a period that is under way can be made longer", async () => {
  const { world, me } = await student();
  await me.send("/exam add Biology 6-15 Jan");
  await world.skipDays(4);
  await me.send("/exam add Biology 6-18 Jan");
  expect((await me.send("/exam list")).text).toMatch(/1 exam.*until Monday 18 January/s);
});
