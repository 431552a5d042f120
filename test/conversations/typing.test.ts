import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitCases, storedMarks, typist } from "../support/typing.js";
import { labels, student } from "../support/world.js";

const TOPICS = {
  en: "Chemistry > Titration; Rates and equilibria; Biology > Osmosis; Maths > Trigonometry; Differential equations; History > Weimar Germany",
  es: "Límites; Óptica; El Quijote; Reacciones químicas",
  "pt-BR": "Matrizes; Óptica; Brasil Colônia; Interpretação de texto",
  ru: "Интегралы; Механика; Новое время; Сложные предложения",
};

async function createTypists() {
  const { world } = await student("telegram");
  return { world, newStudent: (language = "en") => typist(world, language, TOPICS[language]) };
}

/** Each message goes to a student of its own, who has first sent `before`. */
async function findMisread(language, cases, before?) {
  const { world, newStudent } = await createTypists();
  const misread = [];
  for (const [expected, lines] of Object.entries<string>(cases)) {
    for (const line of splitCases(lines)) {
      const me = await newStudent(language);
      if (before) await me.send(before);
      await me.send(line);
      const stored = storedMarks(world, me);
      if (stored !== expected) misread.push(`${line}: ${stored}`);
    }
  }
  return misread;
}

describe("a topic of the student's own with one sure mark is logged at once, and talk stores nothing", () => {
  test("in English", async () => {
    const cases = {
      "Osmosis 13/20": `totally bombed osmosis 13/20 ugh|miss khan gave me 13/20 for osmosis|osmosis essay came back, 13/20
        retook osmosis and got 13/20|got 13/20 on osmosis and everyone else did better|got 13/20 in osmosis need to revise more
        osmosis 13/20 will do better next time|oh and osmosis 13/20|didnt do well on osmosis 13/20`,
      "Osmosis 4/10": "osmosis was hard, 4/10|bruh 4/10 on osmosis|somehow got 4/10 in osmosis",
      "Osmosis 6/10": "did 10 questions on osmosis and got 6",
      "Trigonometry 70%": "trig 70%|got 70% in trig today",
      "Differential equations 9/12": "diff equations 9/12",
      "Rates and equilibria 5/8": "rates & equilibria 5/8",
      "plate tectonics 12/20": "plate tectonics 12/20|new topic plate tectonics 12/20",
      "": `is 13/20 ok for osmosis|i need 80% in titration|my sister got 19/20 in osmosis|went from 30% to 65% in osmosis
        battery on 4%|feeling 90% today|pizza 10/10|im 60% through osmosis|last year i got 35% in titration|hoping for 18/20 on trig
        class average for titration was 11/20|would 15/20 be a B|see you at 5/6 ish|osmosis homework due 4/5`,
    };
    expect(await findMisread("en", cases)).toEqual([]);
  });

  test.each([
    [
      "es",
      {
        "Límites 7/10": "limites 7/10|al final saqué 7 de 10 en límites jaja",
        "El Quijote 80%": "quijote 80%",
        "": "estoy al 90%|mi amiga sacó 9/10 en óptica|necesito un 8/10 en límites|la peli 10/10",
      },
    ],
    [
      "pt-BR",
      {
        "Matrizes 4/10": "fui mal em matrizes, 4/10|tirei 4 de 10 em matrizes kkk",
        "Brasil Colônia 75%": "brasil colonia 75%",
        "": "minha bateria ta em 8%|o jogo é 9/10|preciso de 7/10 em optica|ele tirou 9/10 em matrizes",
      },
    ],
    [
      "ru",
      {
        "Интегралы 8/10": "по интегралам 8 из 10|блин интегралы всего 8/10",
        "Новое время 80%": "по новому времени 80%",
        "": "зарядка 7%|у друга 9/10 по механике|мне нужно 80% по механике",
      },
    ],
  ])("in %s", async (language, cases) => {
    expect(await findMisread(language, cases)).toEqual([]);
  });

  test.each([
    ["es", "tengo un 6 en límites", "Límites 6/10"],
    ["pt-BR", "a prof me deu 8 em matrizes", "Matrizes 8/10"],
    ["ru", "по механике 4", "Механика 4=70"],
  ])("with a bare number, in %s", async (language, line, stored) => {
    expect(await findMisread(language, { [stored]: line }, "/settings scale 10")).toEqual([]);
  });
});

test("a doubtful line is one question that says what would be stored", async () => {
  const { world, newStudent } = await createTypists();
  const me = await newStudent();
  const question = await me.send("went from 30% to 65% in osmosis");
  expect([question.text, labels(question).slice(0, 2)]).toEqual(["Log 65% for Osmosis?", ["Yes", "No"]]);
  await me.press("No");
  expect(storedMarks(world, me)).toBe("");
  await me.send("went from 30% to 65% in osmosis");
  await me.send("yes");
  expect(storedMarks(world, me)).toBe("Osmosis 65%");
});

test("a choice of topic is remembered, until its mark is undone", async () => {
  const { world, newStudent } = await createTypists();
  const me = await newStudent();
  await me.send("weimar 11/20");
  await me.press("Yes");
  await me.send("weimar 12/20");
  expect(storedMarks(world, me)).toBe("Weimar Germany 11/20, Weimar Germany 12/20");
  await me.send("/undo");
  await me.send("/undo");
  await me.send("weimar 13/20");
  expect(storedMarks(world, me)).toBe("");
});

describe("a correction", () => {
  test.each([
    [
      "en",
      "osmosis 13/20",
      {
        "Osmosis 15/20": "no i meant 15|*15/20|15 not 13|sorry it was 15/20",
        "Osmosis 13/25": "it was out of 25",
        "Titration 13/20": "oops that was titration",
        "Osmosis 13/20 -1": "actually that was yesterday",
        "": "wait undo that",
        "Osmosis 13/20":
          "actually remind me at 7|sorry gtg at 6|wait quiz me on titration|i meant to revise titration|oh and titration",
      },
    ],
    [
      "es",
      "límites 6/10",
      {
        "Límites 8/10": "no, era 8|*8/10",
        "Óptica 6/10": "perdón era de óptica",
        "Límites 6/10": "no entiendo óptica|no me gusta óptica",
      },
    ],
    ["pt-BR", "matrizes 6/10", { "Matrizes 8/10": "errei, é 8/10|na verdade foi 8" }],
    ["ru", "механика 6/10", { "Механика 8/10": "нет, 8|ой, там было 8 из 10" }],
  ])("changes the mark just logged, in %s", async (language, before, cases) => {
    expect(await findMisread(language, cases, before)).toEqual([]);
  });

  test("is taken back by one Undo, and takes away a topic that was a slip", async () => {
    const { world, newStudent } = await createTypists();
    const me = await newStudent();
    await me.send("magnets 13/20");
    await me.send("oops that was titration");
    expect([storedMarks(world, me), world.count("topics")]).toEqual(["Titration 13/20", 6]);
    await me.send("/undo");
    expect(storedMarks(world, me)).toBe("magnets 13/20");
  });
});

test.each([
  ["en", "my mocks start on 8 feb", "mocks", "2027-02-08"],
  ["en", "i have 2 tests tomorrow", "Exam", "2027-01-05"],
  ["pt-BR", "prova de bio 15/03", "bio", "2027-03-15"],
])("in %s, %s offers an exam", async (language, line, name, date) => {
  const { world, newStudent } = await createTypists();
  const me = await newStudent(language);
  const offer = await me.send(line);
  expect(world.count("exams")).toBe(0);
  await me.press(labels(offer)[0]);
  expect((await world.plan(me)).exams).toMatchObject([{ name, date }]);
});

test("a line in another language offers the switch, and stores nothing", async () => {
  const { world, newStudent } = await createTypists();
  const me = await newStudent();
  const offer = await me.send("saqué 14 de 20 en óptica ayer");
  expect([labels(offer), storedMarks(world, me)]).toEqual([[expect.stringMatching(/español/i)], ""]);
});

test("chat with numbers in it never makes a topic without a yes", async () => {
  const { world, newStudent } = await createTypists();
  const words = (list) => fc.constantFrom(...list.split("|"));
  const figure = fc.oneof(
    fc.integer({ min: 0, max: 100 }).map((value) => `${value}%`),
    fc.integer({ min: 0, max: 20 }).map((value) => `${value}/20`),
    fc.integer({ min: 0, max: 10 }).map((value) => `${value} out of 10`),
    fc.integer({ min: 1, max: 99 }).map(String),
  );
  const chat = fc.tuple(
    words(
      "is|my laptop is on|i slept like|that film was|we leave at|do you think|she said|the bus is|im about|why is it|dad gave it|its",
    ),
    figure,
    words("|lol|any good|right now|sure|honestly|or so?|late again|full|😭"),
  );
  const me = await newStudent();
  await fc.assert(
    fc.asyncProperty(chat, async (parts) => {
      world.now += 10_000;
      await me.send(parts.join(" ").trim());
      await me.send("never mind");
      expect([world.count("topics"), storedMarks(world, me)]).toEqual([6, ""]);
    }),
    { seed: 27, numRuns: 200 },
  );
});
