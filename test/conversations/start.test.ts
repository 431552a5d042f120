import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test, vi } from "vitest";
import { readFile } from "../../src/formats/import/read.js";
import { readContextOf } from "../../src/formats/import/reading.js";
import { readTopicsAndCards } from "../../src/study/core/records.js";
import { scratchFolder } from "../support/cleanup.js";
import { BOT_PLATFORMS, labels, student, World } from "../support/world.js";

const STARTERS = fileURLToPath(new URL("../../starters", import.meta.url));
const FILES = readdirSync(STARTERS, { recursive: true }).filter((name) => name.endsWith(".md"));
const WORDS = "la mesa - table\nla silla - chair\nel perro – dog\nmayor que: 5 > 3";

const topicsOf = (world, person) => readTopicsAndCards(world.contextOf(person));

/** Presses each label in turn, and returns how many taps the person has made in all. */
async function tap(me, ...steps) {
  const presses = vi.isMockFunction(me.press) ? me.press : vi.spyOn(me, "press");
  for (const step of steps) await me.press(step);
  return presses.mock.calls.length;
}

describe.each(BOT_PLATFORMS)("on %s", (platform) => {
  test("a GCSE student answers a question within eight taps, and ends with reminders in a real place", async () => {
    const { world, me } = await student(platform);
    await me.send("/start");
    expect(await tap(me, "GCSE", "Biology", "Physics", /Next/, "May 2027", "20 min", /^60%/, /./)).toBe(8);
    expect(me.last.text).toMatch(/^(✓ Right|✗ The answer was).*2 of 5/s);
    await tap(me, /./, /./, /./, /./, "Remind me at 18:00", "United Kingdom Time");
    expect(world.contextOf(me).student).toMatchObject({
      zone: "Europe/London",
      dailyLimit: 4,
      passMark: 50,
      gradeChoices: [{ name: "gcse" }],
    });
    expect((await world.plan(me)).exams).toMatchObject([{ date: "2027-05-01", topic_count: world.count("topics") }]);
    expect(world.count("history")).toBe(1);
  });

  test("a word learner answers a card after one paste and at most five taps", async () => {
    const { world, me } = await student(platform);
    await me.send("/start");
    await tap(me, "Learning words");
    await (platform === "discord" ? me.press("Paste a list", { answer: WORDS }) : me.send(WORDS));
    await tap(me, "Import", "10 min");
    await (platform === "discord" ? me.press("Type answer", { answer: "table" }) : me.send("table"));
    expect(await tap(me)).toBeLessThanOrEqual(5);
    expect([me.last.text, world.count("topics"), world.count("history")]).toEqual([
      expect.stringContaining("✓ Right: table"),
      4,
      1,
    ]);
  });

  test("a teacher posts a course in three taps, which a student can follow", async () => {
    const world = await World.open(platform);
    const teacher = world.person(1, { groupChat: { id: "7", isAdmin: true } });
    await teacher.send("/start");
    expect(await tap(teacher, /teacher/, "GCSE", "Chemistry")).toBe(3);
    const post = world[platform].messages.findLast(({ buttons }) => buttons.some(({ label }) => label === "Follow"));
    expect(post.isEphemeral).toBeFalsy();
    const pupil = world.person(2, { groupChat: { id: "7" } });
    await pupil.press("Follow", { on: post });
    expect(topicsOf(world, pupil).filter(({ questionCount }) => questionCount === 5)).toHaveLength(24);
  });

  test("a teacher's own list makes a course in private", async () => {
    const { me } = await student(platform);
    await me.send("/start");
    await tap(me, /teacher/);
    expect((await me.press("Use my own list", { answer: "Chemistry\nAtoms\nMoles" })).text).toContain(
      "Chemistry has 2 topics",
    );
  });

  test("a teacher's own list in a group ends in a course that the group can follow", async () => {
    const world = await World.open(platform);
    const teacher = world.person(1, { groupChat: { id: "7", isAdmin: true } });
    await teacher.send("/start");
    await tap(teacher, /teacher/);
    if (platform === "discord") await teacher.press("Use my own list", { answer: "Chemistry\nAcids\nMoles" });
    else {
      await teacher.press("Use my own list");
      // A toast is not among the messages, and would vanish.
      await teacher.send(/\/course\S* new .*/.exec(world.telegram.messages.at(-1).text)[0]);
    }
    expect(labels(world[platform].messages.at(-1))).toContain("Follow");
  });

  test("an assistant's reply comes in several messages, and is pruned before it is kept", async () => {
    const { world, me } = await student(platform);
    await me.send("/topics add Biology > Cells > Enzymes; Osmosis");
    await me.send("/topics list Biology");
    expect((await me.press("Get questions")).text).toMatch(/- Enzymes \(Biology > Cells\).*Answer: B/s);
    const question = (number) =>
      `${number}. Question number ${number}?\nA) Yes ${number}\nB) No\nC) Maybe\nAnswer: A\nExplanation: It is so.`;
    const reply = `Sure! Here are your questions.\n\nTopic: Enzymes\n${question(1)}\n\n${question(2)}\n\nTopic: Osmosis\n${question(3)}`;
    const [first, second] = reply.split(/\n(?=C\) Maybe\nAnswer: A\nExplanation: It is so.\n\nTopic)/);
    if (platform === "telegram") for (const part of [first, second]) await me.send(part);
    else await me.press("Paste more", { on: await me.press("Paste its reply", { answer: first }), answer: second });
    await tap(me, "Leave some out", "✓ 1", "Import");
    expect(topicsOf(world, me).map(({ questionCount }) => questionCount)).toEqual([1, 1]);
    expect((await me.send("/question list Enzymes")).text).toContain("number 2");
  });
});

test("every step of setting up can be skipped, and changes nothing", async () => {
  const { world, me } = await student("telegram");
  await me.send("/start");
  await tap(me, "GCSE", "Skip", "Skip", "Skip");
  expect([me.last.text, world.count("students")]).toEqual([expect.stringContaining("You’re set"), 0]);
});

test("a teacher in private gets a link to pass on", async () => {
  const { world, me } = await student("telegram");
  await me.send("I am a teacher");
  await tap(me, "A-level", "Economics");
  const follow = /\/course follow \S+/.exec(me.last.text)[0];
  expect((await world.person(2).send(follow)).text).toContain("A-level Economics");
});

describe("a starter", () => {
  test("is there for at least 24 syllabuses", () => expect(FILES.length).toBeGreaterThanOrEqual(24));

  test("imports with no bad row and no question asked, and its right choices are not told by their length", async () => {
    const { world, me } = await student();
    for (const name of FILES) {
      const bytes = readFileSync(join(STARTERS, name));
      const { bundle, rows } = await readFile(bytes, readContextOf(world.contextOf(me)));
      expect([name, rows.bad, rows.skipped, bundle.topics.length]).toEqual([
        name,
        [],
        [],
        bytes.toString().match(/^(- |### )/gm).length,
      ]);
      expect(
        bundle.topics.filter(
          ({ subject, section, kind }) => !name.endsWith(`${subject}.md`) || !section || kind === "card",
        ),
      ).toEqual([]);
      if (!name.includes("GCSE")) continue;
      expect(bundle.topics.filter(({ questions }) => questions.length !== 5)).toEqual([]);
      const questions = bundle.topics.flatMap((topic) => topic.questions);
      expect(questions.filter(({ wrongChoices, explanation }) => wrongChoices.length !== 3 || !explanation)).toEqual(
        [],
      );
      for (const pick of [Math.max, Math.min]) {
        // A student who always picks by length, and guesses among ties, should do no better than one in four.
        const expected = questions.reduce((sum, { answer, wrongChoices }) => {
          const lengths = [answer, ...wrongChoices].map(({ length }) => length);
          const tied = lengths.filter((length) => length === pick(...lengths));
          return sum + (answer.length === tied[0] ? 1 / tied.length : 0);
        }, 0);
        expect(expected / questions.length, name).toBeLessThan(0.32);
      }
    }
  });

  test("is found by name, and loses the sections that are unticked", async () => {
    const { world, me } = await student("discord");
    expect((await me.send("/topics starter a-level psych")).text).toMatch(/A-level Psychology.*typical topics/s);
    const section = labels(me.last)[0];
    await tap(me, section, "Add these");
    expect(topicsOf(world, me).length).toBeGreaterThan(20);
    expect((await me.send("/topics list")).text).not.toContain(`> ${section.slice(2)}\n`);
  });

  test.each([
    "/topics add a level biology, chemistry and psychology aqa",
    "a level biology, chemistry and psychology aqa",
  ])("is offered for “%s”", async (text) => {
    const { world, me } = await student();
    expect(labels(await me.send(text)).filter((label) => label.startsWith("✓"))).toEqual([
      "✓ Biology",
      "✓ Chemistry",
      "✓ Psychology",
    ]);
    await me.press(/Next/);
    expect(new Set(topicsOf(world, me).map(({ subject }) => subject)).size).toBe(3);
  });

  test("does not take the place of a topic that only mentions it", async () => {
    const { me } = await student();
    expect((await me.send("/topics add GCSE Biology paper 1")).text).toContain("Added 1 topic");
  });

  test("can be the operator's own, in any format", async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "en", "Year 9"), { recursive: true });
    writeFileSync(join(folder, "en", "Year 9", "Latin.csv"), "Topic\nNouns\nVerbs");
    const world = await World.open("terminal", { STARTERS_PATH: folder });
    const me = world.person();
    await me.send("/start");
    await tap(me, "Year 9", "All of these");
    expect(topicsOf(world, me)[1].subject).toBe("Latin");
  });

  test.each([
    ["es", "Bachillerato"],
    ["pt-BR", "ENEM"],
    ["ru", "ЕГЭ"],
  ])("in %s is %s", async (locale, level) => {
    const me = (await World.open("telegram")).speaker(locale);
    expect(labels(await me.send("/start")).slice(0, -4)).toEqual([level]);
  });
});

describe.each(["/topics add", "/import"])("a list pasted with %s", (command) => {
  const paste = async (text, ...presses) => {
    const { world, me } = await student("telegram");
    await me.send(`${command} ${text}`);
    await tap(me, ...presses, "Import");
    const { topics } = JSON.parse((await me.send("/export")).file.bytes.toString());
    const places = topics.map(
      ({ subject, section, name, answer }) =>
        [subject, section, name].filter(Boolean).join(" > ") + (answer ? ` = ${answer}` : ""),
    );
    return { world, me, places };
  };

  test.each([
    [
      "Biology\nCells\nEnzymes\nChemistry\nMoles\nRates",
      "Biology > Cells|Biology > Enzymes|Chemistry > Moles|Chemistry > Rates",
    ],
    [
      "Cells\nOsmosis\nMitosis\n\nPlants\nLeaves\nRoots",
      "Cells > Osmosis|Cells > Mitosis|Plants > Leaves|Plants > Roots",
    ],
    [
      "Biology\nUnit 1 Cells\nOsmosis\nMitosis\nUnit 2 Plants\nLeaves",
      "Biology > Unit 1 Cells > Osmosis|Biology > Unit 1 Cells > Mitosis|Biology > Unit 2 Plants > Leaves",
    ],
    [
      "TUDORS\nHenry VII\nHenry VIII\nSTUARTS\nJames I\nCharles I",
      "TUDORS > Henry VII|TUDORS > Henry VIII|STUARTS > James I|STUARTS > Charles I",
    ],
    [
      "Maths > Algebra; Ratio\nPhysics > Waves\nPhysics > Heat\nArt > Clay",
      "Maths > Algebra|Maths > Ratio|Physics > Waves|Physics > Heat|Art > Clay",
    ],
    [
      "Unit 1 - Cells\nUnit 2 - Genes\nUnit 3 - Plants\nUnit 4 - Blood",
      "Unit 1 - Cells|Unit 2 - Genes|Unit 3 - Plants|Unit 4 - Blood",
    ],
    ["la mesa - table", "la mesa = table"],
    [WORDS, "la mesa = table|la silla = chair|el perro = dog|mayor que = 5 > 3"],
    ["Haus — house\nHund—dog", "Haus = house|Hund = dog"],
    ["Haus\thouse\nHund\tdog", "Haus = house|Hund = dog"],
    [
      "Food\npan - bread\nleche - milk\n\nPets\ngato - cat\nperro - dog",
      "Food > pan = bread|Food > leche = milk|Pets > gato = cat|Pets > perro = dog",
    ],
  ])("%j", async (text, expected) => expect((await paste(text)).places).toEqual(expected.split("|")));

  test("goes both ways in one tap", async () => {
    expect((await paste("pan - bread\nleche - milk", "Both directions")).places).toEqual([
      "pan = bread",
      "leche = milk",
      "bread = pan",
      "milk = leche",
    ]);
  });

  test("is read the other way in one tap", async () => {
    expect((await paste("Korea - causes\nVietnam - effects", "They’re topics")).places).toEqual([
      "Korea - causes",
      "Vietnam - effects",
    ]);
    expect((await paste("A1x\nB2x\nC3x\n\nD4x\nE5x\nF6x", "There are no headings")).places).toHaveLength(6);
  });
});

test("a > in a typed card is text", async () => {
  const { me } = await student();
  expect((await me.send("/topics add 5 > 3 = true")).text).toContain("5 > 3 → true");
});

test("a subject is offered for new topics that have none, and goes to those alone", async () => {
  const { world, me } = await student();
  await me.send("/topics add Sonnets");
  await me.send("/topics add Acids; Moles");
  await me.press("Name their subject", { answer: "Chemistry" });
  expect(topicsOf(world, me).map(({ subject }) => subject)).toEqual(["", "Chemistry", "Chemistry"]);
});

test.each(["en", "es", "pt-BR", "ru"])(
  "the layout that the prompt asks for in %s is one that is read",
  async (locale) => {
    const world = await World.open("telegram");
    const me = world.speaker(locale);
    await me.send("/topics add Alfa; Beta");
    await me.send("/topics list");
    const { text } = await me.press(labels(me.last).at(-1));
    await me.send(text.split("\n").slice(-9, -1).join("\n"));
    await me.press(labels(me.last)[0]);
    expect(topicsOf(world, me)[0].questionCount).toBe(1);
  },
);

describe("showing less", () => {
  test("Telegram's private menu and the first page of help hold ten commands at most", async () => {
    const { world, me } = await student("telegram");
    expect(world.telegram.commands).toHaveLength(10);
    expect(world.telegram.menus.get("all_group_chats").map(({ command }) => command)).toContain("leaderboard");
    expect((await me.send("/help")).text.match(/^\//gm)).toHaveLength(9);
    expect((await me.press("All commands")).text).toContain("/deletedata");
    expect((await me.send("/help cards")).text).toContain("To make cards");
    expect((await world.person(1, { groupChat: { id: "7" } }).send("/help")).text).toContain("/leaderboard");
  });

  test("settings shows five, and More", async () => {
    const { me } = await student();
    expect(labels(await me.send("/settings")).slice(5)).toEqual(["More"]);
  });

  test("a message that is not understood gets buttons that fit the student", async () => {
    const { me } = await student();
    expect(labels(await me.send("hello there"))).toEqual(["Get started", "Add topics", "Help"]);
    await me.send("/topics add Acids");
    expect(labels(await me.send("hello there"))[0]).toBe("Start today’s round");
  });
});

describe("local defaults", () => {
  const marksOf = async (locale, ...texts) => {
    const world = await World.open("telegram");
    const me = world.speaker(locale);
    const replies = [];
    for (const text of texts) replies.push((await me.send(text)).text);
    return { world, me, percents: replies.map((text) => Number(/(\d+)\s?%/.exec(text)?.[1])) };
  };

  test("in Russian a 5 has one value however it is typed", async () => {
    const { percents } = await marksOf(
      "ru",
      "/topics add Кислоты; Моли; Соли; Газы; Волны; Силы",
      "кислоты 5",
      "моли 5/5",
      "соли пятёрка",
      "газы оценка 5",
      "волны 5 из 5",
      "силы 4+",
    );
    expect(percents.slice(1)).toEqual([100, 100, 100, 100, 100, 86]);
  });

  test("in Spanish marks are out of ten, and have names", async () => {
    const { percents } = await marksOf(
      "es",
      "/topics add Ácidos; Moles; Sales",
      "ácidos 6,5",
      "moles notable",
      "sales sobresaliente",
    );
    expect(percents.slice(1)).toEqual([65, 70, 90]);
  });

  test.each([
    ["pt-BR", "7", 70],
    ["pt-BR", "6,5", 65],
    ["es", "notable", 70],
    ["es", "6", 60],
    ["ru", "4", 70],
    ["en", "6/10", 60],
    ["en", "C", 60],
  ])("in %s a pass mark of %s is %i", async (locale, typed, passMark) => {
    const { world, me } = await marksOf(locale, `/settings pass ${typed}`);
    expect(world.contextOf(me).student.passMark).toBe(passMark);
  });

  test("a student with marks keeps their settings when they change language", async () => {
    const { world, me } = await marksOf("en", "/log acids 17/20", "/settings language ru");
    expect(world.contextOf(me).student).toMatchObject({ passMark: 70, bareScale: null, gradeChoices: [] });
  });

  test("a file's dates are taken day first, and one tap turns them round", async () => {
    const { world, me } = await marksOf("pt-BR");
    const file = { name: "notas.csv", bytes: Buffer.from("Tema,Nota,Data\nMols,7/10,03/04/2026") };
    expect((await me.send("/import", file)).text).toContain("abr");
    await tap(me, "O mês vem primeiro", "Importar");
    expect(world.topic(me, "Mols").last_reviewed).toBe("2026-03-04");
  });
});
