import { expect, test } from "vitest";
import { fitsCaption } from "../../src/adapters/telegram/sending.js";
import { marksOf } from "../support/classroom.js";
import { telegramError } from "../support/stand-ins/telegram.js";
import { labels, student, World } from "../support/world.js";

const paragraph = (text) => ({ type: "paragraph", text });
const list = (...texts) => ({
  type: "list",
  items: texts.map((text, index) => ({ label: `${index + 1}.`, type: "1", blocks: [paragraph(text)] })),
});
const deliver = (me, content) => me.deliver({ message: { ...me.message(""), text: undefined, ...content } });
const rich = (...blocks) => ({ rich_message: { blocks } });

test.each([
  ["a numbered list", rich(list([{ type: "bold", text: "acids" }, " 17/20"], "moles 9/10"))],
  ["a command with a list", rich(paragraph({ type: "bot_command", text: "/log" }), list("acids 17/20", "moles 9/10"))],
  [
    "a table",
    rich({
      type: "table",
      cells: [
        ["acids", "17/20"],
        ["moles", "9/10"],
      ].map((row) => row.map((text) => ({ text }))),
    }),
  ],
  [
    "a list under a heading",
    rich({ type: "heading", size: 2, text: "Marks" }, list({ type: "bold", text: "acids 17/20" }, "moles 9/10")),
  ],
  [
    "a bulleted list",
    rich({
      type: "list",
      items: ["acids 17/20", "moles 9/10"].map((text) => ({ label: "•", blocks: [paragraph(text)] })),
    }),
  ],
  [
    "a line with a figure struck out",
    rich(paragraph(["acids ", { type: "strikethrough", text: "12" }, "17/20, moles 9/10"])),
  ],
  ["a checklist", { checklist: { title: "Marks", tasks: [{ text: "acids 17/20" }, { text: "moles 9/10" }] } }],
])("%s is read as if it had been typed", async (_, content) => {
  const { world, me } = await student("telegram");
  await me.send("/topics add acids; moles");
  const reply = await deliver(me, content);
  if (labels(reply).includes("Import")) await me.press("Import", { on: reply });
  expect(marksOf(world, me)).toEqual(["acids 17/20", "moles 9/10"]);
});

test("a pasted syllabus keeps its headings as sections", async () => {
  const { world, me } = await student("telegram");
  const heading = (text) => ({ type: "heading", size: 2, text });
  const preview = await deliver(
    me,
    rich(paragraph("/import"), heading("Physical"), list("Moles", "Rates"), heading("Organic"), list("Alkanes")),
  );
  await me.press("Import", { on: preview });
  expect(
    world.services.db.$client.prepare("select subject || section || '/' || name from topics").pluck().all(),
  ).toEqual(["Physical/Moles", "Physical/Rates", "Organic/Alkanes"]);
});

test.each([
  { story: { id: 1 } },
  { game: { title: "Darts" } },
  { gift: {} },
  { a_kind_that_is_yet_to_come: {} },
  rich({ type: "divider" }),
  { rich_message: {} },
  { text: "/help@another_bot" },
])("%j in a private chat is answered", async (content) => {
  const { me } = await student("telegram");
  expect((await deliver(me, content)).text).toMatch(/can’t read that one|\/log/);
});

test("pinning a message gets no answer", async () => {
  const { world, me } = await student("telegram");
  world.telegram.push({ message: { ...me.message(""), text: undefined, pinned_message: { message_id: 1 } } });
  await me.send("/help");
  expect(me.inbox()).toHaveLength(1);
});

async function inGroup() {
  const world = await World.open("telegram");
  const [alone, me] = [world.person(1), world.person(1, { groupChat: { id: "100", isAdmin: true } })];
  const seenByAll = () =>
    world.telegram.messages.filter(({ chatId, isEphemeral }) => chatId === "-100" && !isEphemeral);
  return { world, alone, me, seenByAll };
}

test("a hidden command whose hidden answer fails is answered in private, and the group sees nothing", async () => {
  const { world, alone, me, seenByAll } = await inGroup();
  world.telegram.ephemerals = "are refused";
  world.telegram.push({ message: me.message("/privacy") });
  expect((await world.telegram.until(() => alone.inbox()[0])).text).toContain("telegram:1");
  await world.restart();
  expect(seenByAll()).toEqual([]);
});

test("a mark that waited through an outage is answered in private, though an admin bot could whisper", async () => {
  const { world, alone, me } = await inGroup();
  world.telegram.adminIn.add("-100");
  const message = Object.assign(me, { typesInTheOpen: true }).message("/log acids 17/20");
  world.now += 90_000;
  world.telegram.push({ message });
  expect((await world.telegram.until(() => alone.inbox()[0])).text).toContain("acids");
  expect(world.telegram.messages.filter(({ isEphemeral }) => isEphemeral)).toEqual([]);
});

test("a hidden page that is too long to be edited takes the old one's place", async () => {
  const { world, alone, me } = await inGroup();
  await alone.send(
    `/topics add ${Array.from({ length: 80 }, (_, n) => `A topic with a very long name, and number ${n} at that`).join("; ")}`,
  );
  const first = await me.send("/topics list");
  expect((await me.press("Next ›")).text.length).toBeGreaterThan(1_024);
  await world.telegram.until(() => world.telegram.messages[first.id - 1].isDeleted);
});

test("a press on a message that has been deleted is still answered", async () => {
  const { world, me } = await student("telegram");
  const receipt = await me.send("/log acids 17/20");
  world.telegram.messages[receipt.id - 1].isDeleted = true;
  expect((await me.press("Undo")).text).toContain("Undone");
});

test("a caption is measured as it is shown", () => {
  const fits = (text) => fitsCaption({ text });
  expect([fits(`<b>${"&amp;".repeat(1_024)}</b>`), fits(`${"a".repeat(1_015)} /due@ebbing_bot`)]).toEqual([
    true,
    false,
  ]);
});

test("an Anki package that is too large is told how to shrink", async () => {
  const { me } = await student("telegram");
  expect((await me.send("/import", { name: "deck.apkg", bytes: Buffer.alloc(21 * 2 ** 20) })).text).toContain(
    "without its media",
  );
});

test("a server that does not hold polls open is not asked without a pause", async () => {
  const { world } = await student("telegram");
  const times = [];
  world.telegram.fault = ({ route }) => void (route === "getUpdates" && times.push(performance.now()));
  world.telegram.holdsPolls = false;
  world.telegram.push({});
  await world.telegram.until(() => times.length >= 3);
  expect(times[2] - times[0]).toBeGreaterThan(400);
});

test("registering the commands waits as long as Telegram asks", async () => {
  const { world } = await student("telegram");
  const times = [];
  world.telegram.fault = ({ route }) =>
    route === "setMyCommands" && times.push(performance.now()) === 1
      ? telegramError(429, "Too Many Requests", { retry_after: 1 })
      : undefined;
  await world.restart();
  await world.telegram.until(() => times.length > 1);
  expect(times[1] - times[0]).toBeGreaterThan(2_900);
});

test.each([
  ["a key", [list("Venus", "Mercury", "Mars"), paragraph("Answer: 2")]],
  ["bold", [list("Venus", { type: "bold", text: "Mercury" }, "Mars")]],
])("a pasted question keeps the right choice that %s gives it", async (_, blocks) => {
  const { world, me } = await student("telegram");
  await me.press("Import", {
    on: await deliver(me, rich(paragraph("/import"), paragraph("Which planet is nearest the Sun?"), ...blocks)),
  });
  expect(world.services.db.$client.prepare("select answer from questions").pluck().all()).toEqual(["Mercury"]);
});

test("a visible command that is answered late shows the group nothing of its answer", async () => {
  const { world, alone, me, seenByAll } = await inGroup();
  const message = Object.assign(me, { typesInTheOpen: true }).message("/privacy");
  world.now += 90_000;
  world.telegram.push({ message });
  expect((await world.telegram.until(() => alone.inbox()[0])).text).toContain("telegram:1");
  expect(seenByAll()).toEqual([]);
});
