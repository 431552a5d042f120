import { createCanvas } from "@napi-rs/canvas";
import ICAL from "ical.js";
import { expect, test, vi } from "vitest";
import { FEATURES } from "../../src/commands/features.js";
import { REGISTRY } from "../../src/dispatch/resolve.js";
import { ENGLISH } from "../../src/language/english.js";
import { onCleanup } from "../support/cleanup.js";
import { exploreTour, HANDLERS, NAME } from "../support/explorer.js";
import { allElements, KIND, parseMessage } from "../support/icu.js";
import { englishIn, pseudo } from "../support/pseudo.js";
import { wordsOf } from "../support/snapshot.js";
import { BOT_PLATFORMS, World } from "../support/world.js";

vi.mock("../../src/language/languages.js", async (original) => ({
  ...(await original()),
  translatorFor: () => pseudo,
}));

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
  const handlers = HANDLERS.map((name) => ({ name, runs: spy(REGISTRY.fromOptions(name, {}).handler, "run") }));
  const drawn = spy(Object.getPrototypeOf(createCanvas(1, 1).getContext("2d")), "fillText");
  const shown = new Set<string>();
  await exploreTour("telegram", ({ field, reply }) => {
    const labels = reply.buttons?.flat().map(({ label }) => label) ?? [];
    const inFile = reply.file ? calendarTexts(reply.file) : [];
    for (const text of [field?.question, field?.example, wordsOf(reply), reply.acknowledgement, ...labels, ...inFile])
      shown.add(text ?? "");
  });

  expect.soft(handlers.flatMap(({ name, runs }) => (runs.calls.length > 0 ? [] : name))).toEqual([]);
  expect(drawn.calls.length).toBeGreaterThan(100);
  expect(withEnglish([...shown, ...drawn.calls.map(([text]) => text)])).toEqual([]);
});
