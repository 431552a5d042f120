import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { inputOf } from "../../src/chat/request.js";
import { read } from "../support/files.js";
import { attachmentOf, onCopy, requestOf, wordsOf } from "../support/snapshot.js";

// Release e5e0498 made these files, and they are never made again. `in-use.json` holds a button of an unfinished quiz, and
// what that release said and exported after each undo of the user `me`, down to the first step.
const fixture = (name: string) => readFileSync(new URL(`../fixtures/releases/e5e0498/${name}`, import.meta.url));
const recorded = JSON.parse(fixture("in-use.json").toString());
const released = { bytes: gunzipSync(fixture("ebbing.db.gz")), now: Date.parse(recorded.now) };

const ME = "terminal/me:me";
const TEACHER = "telegram:1";
const PUPIL = "telegram:11";

const withBot = (work) =>
  onCopy(released, ({ dispatcher, client }) => {
    const handle = (user, input, file?) => dispatcher.handle({ ...requestOf({ user }, input), file });
    const send = (user, text, content?) => {
      return handle(user, inputOf(text), content && attachmentOf("bank.csv", content));
    };
    return work({
      send,
      press: (user, data) => handle(user, { kind: "press", data }),
      exported: async (user) =>
        JSON.parse(Buffer.from((await send(user, "/export json")).file.bytes).toString()).topics,
      rows: (sql) => client.prepare(sql).raw().all(),
    });
  });

const questionsIn = (topic) => [topic, ...(topic.questions ?? [])].filter(({ prompt }) => prompt);

test("every undo step takes back what the release would", () =>
  withBot(async ({ send, exported }) => {
    for (const { said, topics } of recorded.undos) {
      expect(wordsOf(await send(ME, "/undo"))).toBe(said);
      const now = (await exported(ME)).map((topic) => [
        topic.name,
        topic.cardKey,
        topic.history.length,
        ...questionsIn(topic).map(({ prompt, answer, wrongChoices = [] }) => [prompt, answer, ...wrongChoices]),
      ]);
      expect(now, said).toEqual(topics.map((topic) => JSON.parse(topic)));
    }
    expect(recorded.undos.length).toBeGreaterThan(25);
  }));

test("notes, cards and teachers' marks each say what they are", () =>
  withBot(async ({ rows }) => {
    expect(rows("select note, question_count, kind from topics where name = 'Acids'")).toEqual([
      ["see page 42", 3, "topic"],
    ]);
    expect(rows("select source_key, ordinal from topics where subject = 'German' and kind = 'card'")).toEqual([
      ["anki:g#1", 0],
      ["anki:g#1", 1],
    ]);
    expect(rows("select value from history where source = 'teacher'")).toEqual([["17/20"]]);
  }));

test("a teacher's mark that was removed comes back as the teacher's", () =>
  withBot(async ({ send, rows }) => {
    await send("telegram:12", "/undo");
    expect(rows("select value from history where source = 'teacher'").flat()).toEqual(["17/20", "4/20"]);
  }));

test("a question that was missed is still asked first", () =>
  withBot(async ({ send }) => {
    expect(wordsOf(await send(ME, "/quiz Acids"))).toMatch(/1 of 3.Acids.*What is pH 7/s);
  }));

test("the class has its teacher and tests, an old quiz stays unnamed, and a follower catches up with a version that the release stored", () =>
  withBot(async ({ send, exported }) => {
    expect(wordsOf(await send(TEACHER, "/course report"))).toMatch(/2 tests.*Moles: 52.5%.*Atoms: 70% \(1 test\)/s);
    const { file } = await send(TEACHER, "/course report csv");
    expect(Buffer.from(file.bytes).toString()).toMatch(
      /Student,ID,Atoms,Moles,.*Pupil Ax,,,17,85%.*Class average,,70%,52.5%/s,
    );
    await send(PUPIL, "/due");
    const topics = Object.fromEntries((await exported(PUPIL)).map((topic) => [topic.name, topic]));
    expect(questionsIn(topics.Moles).map(({ answer }) => answer)).toEqual(["The mole", "Relative mass"]);
    expect(topics.Gases).toMatchObject({ prompt: "Read chapter 4", answer: null });
    expect(topics.cation).toMatchObject({ answer: "positive ion", cardKey: "word:cation#0" });
  }));

test.each([
  [
    "Topic,Question,Option A,Option B,Option C,Option D,Answer\nWater,Lone pairs on oxygen in water?,0,1,2,3,C",
    /^Lone/,
    [["2", 3]],
  ],
  [
    "question,choice_a,choice_b,choice_c,choice_d,answer\nPick the right spelling.,neccessary,necessary,necesary,nesessary,B\nPick the right spelling.,rythm,rhythem,rhythm,rhithm,C",
    /^Pick/,
    [
      ["necessary", 3],
      ["rhythm", 3],
    ],
  ],
])("importing a bank again corrects what the release stored wrongly", (bank, prompt, expected) =>
  withBot(async ({ send, press, exported }) => {
    await press(ME, (await send(ME, "/import", bank)).buttons[0][0].data);
    const questions = (await exported(ME)).flatMap(questionsIn).filter((question) => prompt.test(question.prompt));
    expect(questions.map(({ answer, wrongChoices }) => [answer, wrongChoices.length])).toEqual(expected);
  }),
);

test("an export of version 2 is read with its notes and papers", async () => {
  const { bundle } = await read(fixture("export-2.json"));
  expect(bundle.topics.map(({ name, note, entries }) => [name, note, entries.length])).toEqual([
    ["Acids", null, 1],
    ["Bases", null, 1],
    ["Salts", "see page 4", 0],
    ["Metals", "https://example.org/metals", 0],
  ]);
  expect([bundle.papers.length, bundle.exams.length, bundle.settings.passMark]).toEqual([1, 1, 35]);
});
