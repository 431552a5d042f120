import { describe, expect, test } from "vitest";
import { english } from "../../src/language/translator.js";
import { digest, questionsIn, read } from "../support/files.js";
import { bold, docx, paragraph, run, table, wordXml, zipWord } from "../support/word.js";

const refusalOf = async (content) => english.textOf((await read(content).catch((error) => error)).reason);
const skippedIn = async (content) => (await read(content)).rows.skipped.map(({ cause }) => english.textOf(cause));

test("GIFT gives each kind of question that can be marked, and accounts for the others", async () => {
  const text = String.raw`// A comment
$CATEGORY: $course$/top/Maths/Algebra

::One:: If x = 2, what is 2x: is it large? {=4#Twice two is four. ~2#No ~8}

Ice floats.{T}
Iron floats.{FALSE}

The capital of Peru is {~Quito =Lima} today.

Name a gas {=Neon =Argon ####Both are noble.}

Pi, roughly? {#3.14:0.01}

Match {=cat -> gato =dog -> perro}

[html]<p>What is 10<sup>2</sup>\: \{a\}?</p>{
=x = 100
~x = 20
}

Pick two {~%50%a ~%50%b ~%-100%c}

Discuss. {}`;
  expect((await questionsIn(text)).map((line) => line.replace("Maths > Algebra: ", ""))).toEqual([
    "If x = 2, what is 2x: is it large? = 4 ~ 2|8 # Twice two is four.",
    "Ice floats. = True ~ False",
    "Iron floats. = False ~ True",
    "The capital of Peru is _____ today. = Lima ~ Quito",
    "Name a gas = Neon; Argon # Both are noble.",
    "Pi, roughly? = 3.14",
    "Match\ncat = gato ~ perro",
    "Match\ndog = perro ~ gato",
    "What is 10²: {a}? = x = 100 ~ x = 20",
    "Line 22: it has several right answers, and I can ask only for one.",
  ]);
  expect(await skippedIn(text)).toEqual([expect.stringContaining("essay")]);
  expect(await questionsIn("Лёд плавает.{T}", { language: "ru" })).toEqual(["Лёд плавает. = Верно ~ Неверно"]);
});

describe("Moodle XML", () => {
  const question = (type, text, rest = "") =>
    `<question type="${type}"><questiontext format="html"><text><![CDATA[${text}]]></text></questiontext>${rest}</question>`;
  const answer = (fraction, text) => `<answer fraction="${fraction}"><text>${text}</text></answer>`;
  const xml = `<?xml version="1.0"?>\n<quiz>
    <question type="category"><category><text>$course$/top/Default for 10B/Water</text></category></question>
    ${question("multichoice", "<p>Is H<sub>2</sub>O &lt; 20 g/mol?</p>", `<generalfeedback><text>It is 18.</text></generalfeedback>${answer(0, "No")}${answer(100, "Yes &amp; no more")}`)}
    ${question("truefalse", "Ice sinks", answer(0, "true") + answer(100, "false"))}
    ${question("shortanswer", "Frozen water?", answer(100, "ice") + answer(50, "snow"))}
    ${question("multichoice", 'Name this <img src="a.png">', answer(100, "a") + answer(0, "b"))}
    ${question("multichoice", "Pick two", answer(50, "a") + answer(50, "b"))}
    ${question("essay", "Discuss")}</quiz>`;

  test("gives its questions under their category", async () => {
    expect(await questionsIn(xml)).toEqual([
      "Water: Is H₂O < 20 g/mol? = Yes & no more ~ No # It is 18.",
      "Water: Ice sinks = False ~ True",
      "Water: Frozen water? = ice",
      "Question 5: it has several right answers, and I can ask only for one.",
    ]);
    expect(await skippedIn(xml)).toEqual([expect.stringContaining("picture"), expect.stringContaining("essay")]);
  });

  test.each([xml.slice(0, -30), xml.replace("</answer>", ""), `<quiz>${"<a>".repeat(5_000)}`])(
    "is refused when damaged",
    async (text) => expect(await refusalOf(text)).toContain("damaged"),
  );
});

const GAS = ["A gas? = Neon ~ Iron|Zinc"];
const options = ["Iron", "Neon", "Zinc"];

test.each([
  [[{ question: "A gas?", options, answer: "Neon" }], GAS],
  [{ questions: [{ q: "A gas?", choices: options, correctIndex: 1 }] }, GAS],
  [[{ prompt: "A gas?", answers: options.map((text) => ({ text, isCorrect: text === "Neon" })) }], GAS],
  [{ results: [{ question: "A gas&#63;", correct_answer: "Neon", incorrect_answers: ["Iron", "Zinc"] }] }, GAS],
  [[{ pregunta: "A gas?", opciones: ["a) Iron", "b) Neon", "c) Zinc"], respuesta: "b" }], GAS],
  [[{ q: "A gas?", opts: options, a: "B" }], GAS],
  [[{ question: "A gas?", options: options.map((text, place) => ({ id: [2, 3, 1][place], text })), answer: 3 }], GAS],
  [
    [
      {
        enunciado: "A gas?",
        alternativas: options.map((texto, place) => ({ letra: "ABC"[place], texto })),
        gabarito: "B",
      },
    ],
    GAS,
  ],
  [[{ question: "A gas?", A: "Iron", B: "Neon", C: "Zinc", answer: "B" }], GAS],
  [[{ question: "A gas?", options, answer: 1 }], ["Question 1: its answer “1” could mean “Iron” or “Neon”."]],
  [
    [
      { question: "A gas?", options, answer: 1 },
      { question: "Magnetic?", options, answer: 0 },
    ],
    [...GAS, "Magnetic? = Iron ~ Neon|Zinc"],
  ],
  [
    [
      { question: "A gas?", options, answer: 2 },
      { question: "In brass?", options, answer: 3 },
    ],
    [...GAS, "In brass? = Zinc ~ Iron|Neon"],
  ],
  [
    { title: "Gases", items: [{ front: "Ne", back: "Neon", explanation: "Its first letters" }, 7] },
    ["Gases: Ne = Neon # Its first letters", "Question 2: I can’t find a question and its answer in it."],
  ],
])("the JSON %j", async (json, expected) => expect(await questionsIn(json)).toEqual(expected));

describe("a Word file", () => {
  const stem = (content) => paragraph(content, { list: 1 });
  const choice = (content) => paragraph(content, { list: 1, level: 1 });
  const math = (xml) => `<m:oMath>${xml}</m:oMath>`;
  const figures = (text) => `<m:r><m:t>${text}</m:t></m:r>`;

  test("gives questions by Word's own numbering, with bold or a highlight for the right choice", async () => {
    const file = docx(
      paragraph("Powers", { style: "Ttulo1" }),
      stem(bold("What is 10") + run("2", '<w:b/><w:vertAlign w:val="superscript"/>') + bold("?")),
      choice("20"),
      choice(bold("One") + run(" ") + bold("hundred")),
      stem(
        `${run("Solve ")}${math(`<m:f><m:num>${figures("x+1")}</m:num><m:den>${figures("2")}</m:den></m:f>${figures("=1")}`)}`,
      ),
      choice(run("x = 1", '<w:highlight w:val="yellow"/>')),
      choice(`${run("x = 3", '<w:b w:val="0"/>')}<w:del>${run("0")}</w:del>`),
    );
    expect(await questionsIn(file)).toEqual([
      "Powers: What is 10²? = One hundred ~ 20",
      "Powers: Solve ((x+1)/2)=1 = x = 1 ~ x = 3",
    ]);
  });

  test("leaves out a question whose equation or picture is lost, and counts the equations", async () => {
    const ask = (content) => [stem(run("What is this? ") + content), choice(bold("This")), choice("That")];
    const file = docx(
      ...ask(""),
      ...ask(math(`<m:m>${figures("1")}</m:m>`)),
      ...ask("<w:r><w:drawing><a:blip/></w:drawing></w:r>"),
    );
    expect(await questionsIn(file)).toEqual(["What is this? = This ~ That"]);
    expect(await skippedIn(file)).toEqual([expect.stringContaining("equation"), expect.stringContaining("picture")]);
    expect((await read(file)).lostEquationCount).toBe(1);
  });

  test("gives a syllabus by its headings and bullets", async () => {
    const file = docx(
      paragraph("Biology", { style: "Ttulo1" }),
      paragraph("This is what we will cover in the autumn term."),
      paragraph("Cells", { style: "Ttulo2" }),
      ...["Membranes", "The_nucleus *"].map((name) => paragraph(name, { list: 2 })),
    );
    expect(await digest(file)).toEqual(["Biology > Cells > Membranes", "Biology > Cells > The_nucleus *"]);
  });

  test.each([
    [
      paragraph("Week 1"),
      table([
        ["el gato", "cat"],
        ["la casa", "house"],
      ]),
    ],
    [
      table([
        ["Spanish", "English"],
        ["el gato", "cat"],
        ["la casa", "house"],
      ]),
    ],
    [paragraph("el gato = cat"), paragraph("la casa = house")],
  ])("gives a word list", async (...blocks) =>
    expect(await questionsIn(docx(...blocks))).toEqual(["el gato = cat", "la casa = house"]),
  );

  test.each([
    [docx(paragraph("Cells")).subarray(0, 300), "damaged"],
    [zipWord(wordXml(paragraph("Cells")).slice(0, -30)), "damaged"],
    [zipWord("not XML"), "damaged"],
    [docx("<w:p/>".repeat(1_100_000)), "too large"],
  ])("is refused when damaged or too large", async (file, cause) => expect(await refusalOf(file)).toContain(cause));
});

test.each([
  [
    '[{"question":"Which is Saturn?","answers":[{"id":0,"image":"a.jpg"},{"id":1,"image":"b.jpg"}],"correct":1},{"question":"2+2?","answer":"4"}]',
    ["2+2? = 4"],
  ],
  [
    "question,TRUE_1,TRUE_2,FALSE_1\nWhich are gases?,Neon,Argon,Iron\nWhich is a metal?,Iron,,Neon",
    ["Which is a metal? = Iron ~ Neon", "Row 2: it has several right answers, and I can ask only for one."],
  ],
  [
    'question,options,answer\nWhich is a gas?,"{""A"":""Iron, cast"",""B"":""Neon""}",B\nWhat is Fe?,{},Iron',
    ["Which is a gas? = Neon ~ Iron, cast", "What is Fe? = Iron"],
  ],
  ["MCQ,Choices,Correct\nWhich is a gas?,a-> Iron | b-> Neon,b", ["Which is a gas? = Neon ~ Iron"]],
  ["1. Which is a gas?\nOptions:\na) Iron\nb) `Neon`\nAnswer: b) `Neon`", ["Which is a gas? = Neon ~ Iron"]],
  ["Which is a gas?\n- a) Iron\n- ==b) Neon==", ["Which is a gas? = Neon ~ Iron"]],
  ["Which is a gas?\nA) ==\nXB) Neon", ["Which is a gas? = Neon ~ =="]],
  ["1. Which flag opens a connection?\nanswer: B) SYN", ["Which flag opens a connection? = SYN"]],
])("neither a key nor a sign of the right choice is stored as text: %s", async (text, expected) =>
  expect(await questionsIn(text)).toEqual(expected),
);

test("rows of nothing but choices are no topics", async () =>
  expect(await refusalOf("A) Mars  B) Venus  C) Earth\nA) Iron  B) Neon  C) Lead")).toContain("looks like questions"));
