import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { questionsIn, read, workbook } from "../support/files.js";

const LETTERED = "Question,Option A,Option B,Option C,Option D,Answer\n";
const NUMBERED = "Question,Option 1,Option 2,Option 3,Option 4,Answer\n";

test.each([
  [`${LETTERED}Lone pairs on oxygen in water?,0,1,2,3,C`, ["Lone pairs on oxygen in water? = 2 ~ 0|1|3"]],
  [
    "Lone pairs on oxygen in water?,0,1,2,3,C\nBonds in methane?,2,3,4,5,C",
    ["Lone pairs on oxygen in water? = 2 ~ 0|1|3", "Bonds in methane? = 4 ~ 2|3|5"],
  ],
  [
    `${LETTERED}One?,w,x,y,z,Option B\nTwo?,w,x,y,z,(c)\nThree?,w,x,y,z,D) z\nFour?,w,x,y,z, W`,
    ["One? = x ~ w|y|z", "Two? = y ~ w|x|z", "Three? = z ~ w|x|y", "Four? = w ~ x|y|z"],
  ],
  [`${NUMBERED}Half of 4?,4,8,2,1,3\nHalf of 8?,2,4,6,8,2`, ["Half of 4? = 2 ~ 4|8|1", "Half of 8? = 4 ~ 2|6|8"]],
  [`${NUMBERED}Twice 4?,4,8,2,1,8\nHalf of 4?,2,4,6,8,2`, ["Twice 4? = 8 ~ 4|2|1", "Half of 4? = 2 ~ 4|6|8"]],
  [`${NUMBERED}Half of 4?,2,4,6,8,2`, ["Row 2: its answer “2” could mean “2” or “4”."]],
  [`${LETTERED}One and two?,5,6,7,8,3`, ["Row 2: I can’t be sure that its answer “3” means “7”."]],
  [
    `${LETTERED}A planet?,Sun,Moon,Mars,Io,Pluto\nA star?,Sun,Moon,Mars,Io,`,
    ["Row 2: its answer “Pluto” is none of its choices.", "Row 3: it doesn’t say which choice is right."],
  ],
  [
    `${LETTERED}Ice floats,True,False,,,T\nIron floats,,,,,FALSE\nA gas?,Neon,,Iron,,B`,
    ["Ice floats = True ~ False", "Iron floats = False ~ True", "Row 4: its answer “B” is none of its choices."],
  ],
  [
    "Вопрос;Вариант А;Вариант Б;Вариант В;Правильный ответ;Пояснение\nГаз?;Цинк;Медь;Неон;В;Он инертный",
    ["Газ? = Неон ~ Цинк|Медь # Он инертный"],
  ],
  ["Вопрос;Ответ 1;Ответ 2;Номер правильного ответа\nГаз?;Цинк;Неон;2", ["Газ? = Неон ~ Цинк"]],
  [
    "Question,Answer,Option 1,Option 2\nA gas?,Neon,Iron,Zinc\nSides of a square?,4,3,5",
    ["A gas? = Neon ~ Iron|Zinc", "Sides of a square? = 4 ~ 3|5"],
  ],
  ["Question,Answer,Wrong 1,Wrong 2,Wrong 3\nSymbol of boron?,B,Be,Br,Ba", ["Symbol of boron? = B ~ Be|Br|Ba"]],
  [
    'Question,Options,Answer\nA gas?,Iron|Neon,B\nA metal?,"a) Iron b) Neon",a',
    ["A gas? = Neon ~ Iron", "A metal? = Iron ~ Neon"],
  ],
  ['Question,Answer\n"A gas?\nA) Iron\nB) Neon",B', ["A gas? = Neon ~ Iron"]],
  [
    "No,Question,A,B,Marks,Key,Feedback\n1,Which is a gas?,A) Iron,B) Neon,2,b,It glows",
    ["Which is a gas? = Neon ~ Iron # It glows"],
  ],
  ["Question,Option A,Option B\nWhich is a gas?,Iron,*Neon", ["Which is a gas? = Neon ~ Iron"]],
  ["Pregunta,R1,R2,R3,Respuesta\n¿Un gas?,Hierro,Neón,Zinc,2", ["¿Un gas? = Neón ~ Hierro|Zinc"]],
  ["Question,Options,,,Answer\nA gas?,Iron,Neon,Zinc,B", ["A gas? = Neon ~ Iron|Zinc"]],
  ["Topic,Question,A,B,Answer,Score,Max Marks\nGases,A gas?,Iron,Neon,B,1,1", ["Gases: A gas? = Neon ~ Iron"]],
  [
    "Topic,Question,Answer\nGases,Name one,Neon\nGases,Name one,Argon",
    ["Gases: Name one = Neon", "Gases: Name one = Argon"],
  ],
])("%s", async (text, expected) => expect(await questionsIn(text)).toEqual(expected));

test("a key of 0 in a sheet is asked about, and the answer settles every row", async () => {
  const sheet = `${LETTERED}A gas?,Neon,Iron,Zinc,Tin,0\nA metal?,Neon,Iron,Argon,Xenon,1`;
  expect((await read(sheet)).rows.bad).toHaveLength(2);
  expect(await questionsIn(sheet, { keys: "from-0" })).toEqual([
    "A gas? = Neon ~ Iron|Zinc|Tin",
    "A metal? = Iron ~ Neon|Argon|Xenon",
  ]);
});

test("Kahoot's sheet is read under its instructions, without its empty rows", async () => {
  const answers = [1, 2, 3, 4].map((number) => `Answer ${number} - max 75 characters`);
  const rows = [
    [null, "Quiz template"],
    [null, "Add questions, at least two answer alternatives, time limit and choose correct answers (at least one)."],
    [
      null,
      "Question - max 120 characters",
      ...answers,
      "Time limit (sec) – 5, 10, 20 or 30 secs",
      "Correct answer(s) - choose at least one",
    ],
    [1, "What is 1 + 1?", 2, 1, 4, 3, 20, 1],
    [2, "Which are even?", 2, 1, 4, 3, 20, "1,3"],
    [3, null, null, null, null, null, 20],
  ];
  expect(await questionsIn(workbook({ Sheet1: rows }))).toEqual([
    "What is 1 + 1? = 2 ~ 1|4|3",
    "Row 5: it has several right answers, and I can ask only for one.",
  ]);
});

const HEADINGS = [
  ["Question", (place) => `Option ${"ABCDE"[place]}`, "Answer", "ABCDE"],
  ["Question", (place) => `Answer ${place + 1}`, "Correct answer", "ABCDE"],
  ["enunciado", (place) => "abcde"[place], "correcta", "ABCDE"],
  ["Pergunta", (place) => `Alternativa ${"ABCDE"[place]}`, "Gabarito", "ABCDE"],
  ["Вопрос", (place) => `Вариант ${"АБВГД"[place]}`, "Ответ", "АБВГД"],
] as const;

const KEYS = [
  (place, _, letters) => letters[place],
  (place, _, letters) => `${letters[place].toLowerCase()})`,
  (place) => String(place + 1),
  (_, text) => text,
  (place, text, letters) => `${letters[place]}) ${text}`,
];

const CHOICES = [
  "0",
  "1",
  "2",
  "3",
  "4",
  "10",
  "A",
  "B",
  "C",
  "b",
  "AB",
  "В",
  "True",
  "False",
  "1, 2",
  "A and B",
  "Neon",
  "E. coli",
];

test("whatever the choices, their order and the style of key, the keyed choice is stored or the row is listed", async () => {
  const bank = fc.integer({ min: 2, max: 5 }).chain((count) =>
    fc.record({
      rows: fc.array(
        fc.tuple(fc.shuffledSubarray(CHOICES, { minLength: count, maxLength: count }), fc.nat(count - 1)),
        { minLength: 1, maxLength: 6 },
      ),
      order: fc.shuffledSubarray([...Array(count).keys()], { minLength: count }),
      isKeyFirst: fc.boolean(),
    }),
  );
  let [storedCount, rowCount] = [0, 0];
  await fc.assert(
    fc.asyncProperty(bank, fc.constantFrom(...HEADINGS), fc.constantFrom(...KEYS), async (given, headings, keyOf) => {
      const { rows, order, isKeyFirst } = given;
      const [question, choiceHeading, key, letters] = headings;
      const row = (prompt, choices, answer) =>
        isKeyFirst ? [prompt, answer, ...choices] : [prompt, ...choices, answer];
      const sheet = Papa.unparse([
        row(question, order.map(choiceHeading), key),
        ...rows.map(([choices, right], index) =>
          row(
            `Which is number ${index}?`,
            order.map((place) => choices[place]),
            keyOf(right, choices[right], letters),
          ),
        ),
      ]);
      const { bundle, rows: account } = await read(sheet);
      expect(bundle.topics.length + account.bad.length, sheet).toBe(rows.length);
      for (const { prompt, answer, wrongChoices } of bundle.topics.flatMap(({ questions }) => questions)) {
        const [choices, right] = rows[Number(/\d/.exec(prompt))];
        expect([answer, wrongChoices], sheet).toEqual([choices[right], choices.toSpliced(right, 1)]);
      }
      storedCount += bundle.topics.length;
      rowCount += rows.length;
    }),
    { numRuns: 400 },
  );
  // Listing every row would pass too.
  expect(storedCount / rowCount).toBeGreaterThan(0.85);
});
