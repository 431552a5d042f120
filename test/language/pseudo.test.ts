import { createCanvas } from "@napi-rs/canvas";
import ICAL from "ical.js";
import { expect, test, vi } from "vitest";
import { inputOf } from "../../src/chat/request.js";
import { FEATURES } from "../../src/commands/features.js";
import { REGISTRY } from "../../src/dispatch/resolve.js";
import { ENGLISH } from "../../src/language/english.js";
import { DAY_MS } from "../../src/scheduling/day.js";
import { onCleanup } from "../support/cleanup.js";
import { allElements, KIND, parseMessage } from "../support/icu.js";
import { englishIn, pseudo } from "../support/pseudo.js";
import { attachmentOf, onCopy, requestOf, wordsOf } from "../support/snapshot.js";
import { TOUR } from "../support/tour.js";
import { BOT_PLATFORMS, World } from "../support/world.js";

vi.mock("../../src/language/languages.js", async (original) => ({
  ...(await original()),
  translatorFor: () => pseudo,
}));

const NAME = "Аня";
/** Where the example that comes with a question, being gibberish in this language, would only be refused. */
const ANSWERS = {
  ".city": "Hyderabad",
  ".redate": "2027-01-02",
  ".name": "Кислоты",
  ".paste": "Соли; Металлы",
  ".c-mark": "17",
  ".g-total": "20",
};
/** Buttons differ in what they say or do only so many times, and then merely in their topic. */
const MOST_OF_A_SHAPE = 10;

const withEnglish = (texts: Iterable<string>) =>
  [...new Set([...texts].flatMap((text) => text.split("\n")))].filter((line) => englishIn(line).length > 0);

function spy(owner, method: string) {
  const watched = vi.spyOn(owner, method);
  onCleanup(() => watched.mockRestore());
  return watched.mock;
}

function calendarTexts({ name, bytes }): string[] {
  if (!name.endsWith(".ics")) return [];
  const calendar = new ICAL.Component(ICAL.parse(Buffer.from(bytes).toString()));
  return [calendar, ...calendar.getAllSubcomponents("vevent")].flatMap((part) =>
    ["name", "x-wr-calname", "summary", "description"].flatMap((field) => part.getFirstPropertyValue(field) ?? []),
  );
}

/** Makes a request, and then presses each new button of the reply, and of theirs, on a copy of what it left. */
function createExplorer(shown: Set<string>) {
  const labelsByShape = new Map<string, Set<string>>();
  function isNew({ label, data }): boolean {
    const shape = data.slice(data.indexOf("|")).replace(/\|[\w-]{22}(?=\|)|\d+/g, "");
    const labels = labelsByShape.get(shape) ?? new Set();
    const { size } = labels;
    labelsByShape.set(shape, labels);
    return size < MOST_OF_A_SHAPE && labels.add(label.replace(/\d+/g, "")).size > size;
  }

  return async function explore(state, speaker, input, file?) {
    const after = await onCopy(state, async ({ dispatcher, client }) => {
      const request = { ...requestOf({ ...speaker, name: NAME }, input), file };
      const { field } = dispatcher.preview(request);
      if (field?.isFile) request.file = attachmentOf("файл", "Соли\nМеталлы");
      if (field) shown.add(field.question).add(field.example ?? "");
      if (field && input.kind === "press")
        request.input = { ...input, answer: ANSWERS[input.data.split("|")[1]] ?? field.example ?? "ответ" };
      return { reply: await dispatcher.handle(request), state: { ...state, bytes: client.serialize() } };
    });
    const { reply } = after;
    const buttons = reply.buttons?.flat() ?? [];
    const inFile = reply.file ? calendarTexts(reply.file) : [];
    for (const text of [wordsOf(reply), reply.acknowledgement ?? "", ...buttons.map(({ label }) => label), ...inFile])
      shown.add(text);
    for (const { data } of buttons.filter(isNew)) {
      const press = { kind: "press", data };
      // A second press shows what is said of a button that is spent.
      await explore((await explore(after.state, speaker, press)).state, speaker, press);
    }
    return after;
  };
}

test("the check finds English, and lets commands and zones pass", () => {
  expect(englishIn("Жж /remind at 18:00, Asia/Karachi: 3 topics, all due")).toEqual(["topics", "all", "due"]);
});

test("every message can be worded, in each of its branches, with no English", () => {
  const texts = Object.entries(ENGLISH).flatMap(([code, source]) => {
    const elements = allElements(parseMessage(source)).filter(
      ({ type }) => type >= KIND.argument && type <= KIND.plural,
    );
    const usual = Object.fromEntries(elements.map(({ value }) => [value, 5]));
    const branches = elements.flatMap(({ type, value, options = {} }) =>
      Object.keys(options).map((key) => ({ [value]: type === KIND.select ? key : Number(/\d+/.exec(key) ?? 1) })),
    );
    return [{}, ...branches].map((branch) => pseudo.textOf({ code, args: { ...usual, ...branch } }));
  });
  expect(withEnglish(texts)).toEqual([]);
});

test.each(BOT_PLATFORMS)(
  "on %s the menu, reminders, group posts and the adapter's own words hold no English",
  async (platform) => {
    const world = await World.open(platform);
    const standIn = world[platform];
    const me = world.person(1, { name: NAME });
    const inGroup = world.person(1, { name: NAME, groupChat: { id: "7", isAdmin: true } });
    for (const text of ["/remind at 18:00", "/log Кислоты 17/20, Моли 3/20", "/exam add Итог 2027-01-20"])
      await me.send(text);
    const seen = [];
    for (const text of ["/group join", "/group post here", "/log Соли 17/20", "/due"])
      seen.push(await inGroup.send(text));

    const before = standIn.messages.length;
    // Ignored, reminders thin out and then ask whether to stop.
    await world.travelTo("2027-01-04T18:00:00Z");
    for (let day = 0; day < 30; day++) await world.skipDays(1);
    const unasked = standIn.messages.slice(before);
    expect(new Set(unasked.map(({ chatId }) => chatId)).size).toBe(2);

    const descriptionsOf = ({ description, options = [] }) => [description, ...options.flatMap(descriptionsOf)];
    expect(standIn.commands).toHaveLength(platform === "discord" ? FEATURES.length : 10);
    const messages = [...seen, ...standIn.messages].flatMap(({ text, buttons }) => [
      text,
      ...buttons.map(({ label }) => label),
    ]);
    expect(withEnglish([...standIn.commands.flatMap(descriptionsOf), ...messages])).toEqual([]);
  },
);

test("a tour of every command, button and picture shows no English", { timeout: 180_000 }, async () => {
  const handlers = FEATURES.flatMap((feature) => [
    ...("run" in feature ? [feature.name] : feature.subcommands.map(({ name }) => `${feature.name} ${name}`)),
    ...(feature.actions ?? []).map(({ name }) => name),
  ]).map((name) => ({ name, runs: spy(REGISTRY.fromOptions(name, {}).handler, "run") }));
  const drawn = spy(Object.getPrototypeOf(createCanvas(1, 1).getContext("2d")), "fillText");
  const shown = new Set<string>();
  const explore = createExplorer(shown);

  const world = await World.open("telegram");
  const reminded = world.person(1, { name: NAME });
  for (const text of ["/log Кислоты 17/20 yesterday", "/remind at 12:30"]) await reminded.send(text);
  await world.travelTo("2027-01-04T12:30:00Z");
  let state = { bytes: world.services.db.$client.serialize(), now: world.now };
  const press = (user: string, data: string) => explore(state, { user }, { kind: "press", data });
  for (const { data } of reminded.inbox().at(-1).buttons) await press("telegram:1", data);
  // Saying "cancel" to an open question counts as pressing this.
  await press("telegram:1", "*|.unask");
  for (const data of [
    "*|.smaller|3",
    "*|.c-unmark|1",
    "*|.g-quiet|1",
    "*|.gone",
    "*|.g-role|7",
    "*|.r-edit|1|0",
    "*|.r-stop|1|0",
    "*|.export|json|2|1|0",
    "другой|.undo|1",
  ])
    await press("telegram:1", data);

  let code = "";
  const help = { user: "telegram:1", steps: FEATURES.map(({ name }) => `/help ${name}`) };
  for (const { steps, daysOn = 0, ...speaker } of [help, ...TOUR]) {
    state = { ...state, now: Date.parse("2027-01-04T13:00:00Z") + daysOn * DAY_MS };
    for (const [text, content, name = "файл"] of steps.map((step) => [step].flat())) {
      const file = content && attachmentOf(name, content);
      const input = text.startsWith("*|") ? { kind: "press", data: text } : inputOf(text.replace("{code}", code));
      const after = await explore(state, speaker, input, file);
      code = /(?:link|follow) ([\w-]{6,})/.exec(wordsOf(after.reply))?.[1] ?? code;
      state = after.state;
    }
  }

  expect.soft(handlers.flatMap(({ name, runs }) => (runs.calls.length > 0 ? [] : name))).toEqual([]);
  expect(drawn.calls.length).toBeGreaterThan(100);
  expect(withEnglish([...shown, ...drawn.calls.map(([text]) => text)])).toEqual([]);
});
