import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { inputOf } from "../../src/chat/request.js";
import { LIMITS } from "../../src/core/limits.js";
import { createDispatcher } from "../../src/dispatch/dispatcher.js";
import { isSlowToRead } from "../../src/dispatch/routing.js";
import { closeDatabase, openDatabase } from "../../src/store/connection.js";
import { lockChange } from "../../src/store/server-lock.js";
import { studentRows } from "../../src/store/students.js";
import { contextFor, updateStudent } from "../../src/study/core/context.js";
import { weighCatchUp } from "../../src/study/courses/catch-up.js";
import { importBundles } from "../../src/study/import/apply.js";
import { createServices } from "../../src/study/start.js";
import { classroom } from "../support/classroom.js";
import { attachmentOf, requestOf, wordsOf } from "../support/snapshot.js";
import { student } from "../support/world.js";

const PLACE = { subject: "", section: "" };
const marks = (count: number, today: number) =>
  Array.from({ length: count }, (_, index) => ({
    source: "import",
    day: today - 40 - (index % 300),
    mark: { kind: "percent", percent: 50 },
  }));

/** Each request gives its lane, or else "bot", and the words of what the bot itself replied. */
async function studentWith(topicsOn: (today: number) => object[]) {
  const { world, me } = await student();
  importBundles(world.contextOf(me), [{ topics: topicsOn(world.contextOf(me).today) }]);
  const dispatcher = createDispatcher({
    services: world.services,
    log: console,
    operator: {},
    platforms: world.bots.delivery.platforms,
    commandsPerMinute: Infinity,
    runInLane: async (lane) => ({ lines: [[lane]] }),
  });
  async function run(input, file?) {
    const reply = await dispatcher.handle({
      ...requestOf({ user: `${me.caller.platform}:${me.caller.userId}` }, input),
      file,
    });
    const words = wordsOf(reply);
    return { place: ["file", "history"].includes(words) ? words : "bot", words, buttons: reply.buttons?.flat() };
  }
  return {
    world,
    me,
    send: (text: string, file?) => run(inputOf(text), file),
    press: ({ buttons }, label: string) =>
      run({ kind: "press", data: buttons.find((one) => one.label === label).data }),
  };
}

const deck = () =>
  Array.from({ length: 1_200 }, (_, index) => ({
    ...PLACE,
    name: `word ${index}`,
    kind: "card",
    sourceKey: `anki:${index}`,
    ordinal: 0,
    questions: [{ prompt: `word ${index}`, answer: `meaning ${index}`, wrongChoices: [] }],
    entries: [],
  }));

test("everyday commands and their buttons stay in the bot, however large the deck", async () => {
  const { send, press } = await studentWith(deck);
  for (const text of ["/help", "/log acids 17/20", "acids 3/20", "/undo", "/due", "/quiz", "/remind at 18:00"])
    expect([text, (await send(text)).place]).toEqual([text, "bot"]);
  await send("/undo");
  const shown = await press(await send("/review"), "Show answer");
  expect(await press(shown, "Good")).toMatchObject({ place: "bot", words: expect.stringContaining("word 1") });
});

test("a command that reads a whole history leaves only when that is large", async () => {
  const [large, small] = [await studentWith(deck), await studentWith(() => deck().slice(0, 50))];
  for (const text of ["/stats", "/topics list", "/settings pass 60"])
    expect([text, (await large.send(text)).place, (await small.send(text)).place]).toEqual([text, "history", "bot"]);
});

test("files always leave, in a lane that is not that of histories", async () => {
  const { send } = await studentWith(() => []);
  expect((await send("/export")).place).toBe("file");
  expect((await send("", attachmentOf("a.csv", "acids"))).place).toBe("file");
  expect((await send(`/log ${"acids 17/20, ".repeat(20)}`)).place).toBe("history");
  expect((await send("/import")).place).toBe("bot");
});

test("undoing a large import leaves the bot", async () => {
  expect((await (await studentWith(deck)).send("/undo")).place).toBe("history");
});

test("undoing a mark leaves the bot only if its topic has thousands", async () => {
  const { send } = await studentWith((today) => [{ ...PLACE, name: "Acids", entries: marks(4_100, today) }]);
  for (const [topic, place] of [
    ["Moles", "bot"],
    ["Acids", "history"],
  ]) {
    await send(`/log ${topic} 9/20`);
    expect((await send("/undo")).place).toBe(place);
  }
});

test("a syllabus of thousands lets other work in before its command is answered", async () => {
  const { send } = await studentWith(() =>
    Array.from({ length: 2_001 }, (_, n) => ({ ...PLACE, name: `Topic ${n}`, entries: [] })),
  );
  const order: string[] = [];
  const due = send("/due").then(({ place }) => order.push(place));
  await sleep(0).then(() => order.push("other work"));
  await due;
  expect(order).toEqual(["other work", "bot"]);
});

test("undoing a small import that regraded a large history leaves the bot, though it was stored in stages", async () => {
  const { world, me, send } = await studentWith(deck);
  const db = openDatabase(world.services.db.$client.name);
  const inLane = createServices(db, () => world.now, "UTC");
  importBundles(contextFor(inLane, me.caller), [{ topics: [], settings: { passMark: 55 } }]);
  closeDatabase(db);
  expect((await send("/undo")).place).toBe("history");
});

test.each([
  ["ends", null, "bot"],
  ["is abandoned", 99, "history"],
])("a request takes up no lane until its student's large change %s", async (_, unsettledChangeId, place) => {
  const { world, me, send } = await studentWith(() => []);
  const [{ db }, { id }] = [world.services, world.contextOf(me).student];
  const unlock = lockChange(db, 99, 0);
  studentRows.update(db, { id }, { unsettledChangeId: 99 });
  const reply = send("/due");
  const early = await Promise.race([reply, sleep(200)]);
  studentRows.update(db, { id }, { unsettledChangeId });
  unlock();
  expect([early?.place, (await reply).place]).toEqual([undefined, place]);
});

test("a student with as many marks as a file may bring can still review and log", async () => {
  const { send, press } = await studentWith((today) =>
    Array.from({ length: 20 }, (_, index) => ({
      ...PLACE,
      name: `Unit ${index}x`,
      entries: marks(LIMITS.marks / 20, today),
    })),
  );
  expect(await press(await send("/review"), "Good")).toMatchObject({
    place: "bot",
    words: expect.stringMatching(/Good/),
  });
  expect((await send("/log Unit 7x 17/20")).words).toContain("17/20 (85%)");
});

test("a request that waits to write still catches up with a course that was edited meanwhile", async () => {
  const {
    world,
    teacher,
    students: [ann],
  } = await classroom("terminal", 1);
  await ann.send("/topics");
  const context = world.contextOf(ann);
  expect(weighCatchUp(context)).toBe("light");
  await teacher.send("/course add Entropy");
  updateStudent(context, { unansweredCount: 0 });
  expect(weighCatchUp(context)).toBe("history");
});

test("everyday commands leave the bot only for a syllabus of over 8,000 topics", async () => {
  const topics = (count, stem) =>
    Array.from({ length: count }, (_, index) => ({ ...PLACE, name: `${stem} ${index}`, entries: [] }));
  const { world, me, send } = await studentWith(() => topics(8_000, "unit"));
  expect((await send("/due")).place).toBe("bot");
  importBundles(world.contextOf(me), [{ topics: topics(1, "extra") }]);
  expect((await send("/due")).place).toBe("history");
  // Telling what a plain message means reads them all, so that leaves too.
  const isLeftUnread = (text) => isSlowToRead({ input: inputOf(text) }, world.contextOf(me));
  expect([isLeftUnread("unit 5 17/20"), isLeftUnread("/help")]).toEqual([true, false]);
});
