import { expect, test } from "vitest";
import { World } from "../support/world.js";

const groupChat = { id: "100", threadId: 7 };

async function inGroup({ hasPrivateChat = true, typesInTheOpen = false } = {}) {
  const world = await World.open("telegram");
  const person = (id) =>
    Object.assign(world.person(id, { groupChat }), { typesInTheOpen }, hasPrivateChat && { alone: world.person(id) });
  const seenByAll = () =>
    world.telegram.messages.filter(
      ({ chatId, isEphemeral, isDeleted }) => chatId === "-100" && !isEphemeral && !isDeleted,
    );
  return { world, me: person(1), person, seenByAll };
}

test("a command from the menu is answered in place, for the caller alone, and its buttons edit that answer", async () => {
  const { world, me, seenByAll } = await inGroup({ hasPrivateChat: false });
  const open = world.telegram.menus.get("all_group_chats").filter(({ is_ephemeral }) => !is_ephemeral);
  expect(open.map(({ command }) => command)).toEqual(["leaderboard"]);
  const receipt = await me.send("/log@ebbing_bot acids 4/20");
  expect(receipt).toMatchObject({ receiverId: 1, threadId: 7, text: expect.stringContaining("acids (new) 4/20") });
  expect(receipt.text).not.toContain("The group can see");
  expect(await me.press("Undo")).toMatchObject({ id: receipt.id, edits: 1 });
  await me.send("/log acids 4/20");
  expect(await me.send("/topic acids")).toMatchObject({ receiverId: 1, file: { name: "curve.png" } });
  expect(seenByAll()).toEqual([]);
});

test("an export, and a question to be answered by typing, go to the private chat", async () => {
  const { me, seenByAll } = await inGroup();
  await me.send("/log acids 4/20");
  for (const command of ["/export csv", "/log moles"])
    expect((await me.send(command)).text).toContain("in our private chat");
  expect(me.inbox().map(({ file }) => Boolean(file))).toEqual([true, false]);
  expect((await me.alone.send("9/10")).text).toContain("moles (new) 9/10");
  expect(seenByAll()).toEqual([]);
});

test.each(["are refused", "are unknown"])(
  "where ephemeral messages %s, a mark goes to the private chat",
  async (ephemerals) => {
    const { world, me, seenByAll } = await inGroup({ typesInTheOpen: true });
    world.telegram.ephemerals = ephemerals;
    await world.restart();
    expect(await me.send("/log acids 4/20")).toMatchObject({
      chatId: "1",
      text: expect.stringMatching(/acids \(new\).*The group can see/s),
    });
    expect((await me.send("/log moles 4/20")).text).toMatch(/^moles \(new\)(?!.*The group can see)/s);
    expect(seenByAll()).toEqual([]);
    expect(world.telegram.messages).toHaveLength(2);
  },
);

test("an ephemeral message that turns out to be public is deleted, and no other is tried", async () => {
  const { world, me, seenByAll } = await inGroup({ typesInTheOpen: true });
  world.telegram.ephemerals = "are unknown";
  await me.send("/log acids 4/20");
  await world.telegram.until(() => world.telegram.reactions.length === 1);
  await me.send("/due");
  expect([seenByAll().length, world.telegram.messages.length, me.inbox().length]).toEqual([0, 3, 2]);
});

test("an admin bot answers a command typed in the open for the caller alone", async () => {
  const { world, me } = await inGroup({ hasPrivateChat: false, typesInTheOpen: true });
  world.telegram.adminIn.add("-100");
  expect(await me.send("/log acids 4/20")).toMatchObject({
    receiverId: 1,
    text: expect.stringContaining("The group can see"),
  });
});

test.each([
  [{}, true, 0],
  [{ typesInTheOpen: true }, true, 0],
  [{ typesInTheOpen: true }, false, 1],
  [{ typesInTheOpen: true, hasPrivateChat: false }, true, 1],
])("24 joins and 12 shares by %o, with reactions %s, add %i lines", async (habits, allowsReactions, lineCount) => {
  const { world, person, seenByAll } = await inGroup(habits);
  world.telegram.allowsReactions = allowsReactions;
  for (let id = 1; id <= 24; id++) {
    for (const text of id <= 12 ? ["/group join", "/group share on"] : ["/group join"])
      world.telegram.push({ message: person(id).message(text) });
  }
  await world.telegram.drained();
  await world.restart();
  expect([world.count("members"), world.count("members where shares"), seenByAll().length]).toEqual([
    24,
    12,
    lineCount,
  ]);
});

test("for someone with no private chat, the reply waits behind a start link that only they can use", async () => {
  const { world, me } = await inGroup({ hasPrivateChat: false, typesInTheOpen: true });
  const { text, buttons } = await me.send("/log acids 4/20");
  expect(text).not.toMatch(/acids|4\/20/);
  const start = `/start ${new URL(buttons[0].url).searchParams.get("start")}`;
  expect((await world.person(2).send(start)).text).not.toContain("4/20");
  const alone = world.person(1);
  expect((await alone.send(start)).text).toContain("acids (new) 4/20");
  expect((await alone.press("Undo")).text).toContain("Undone");
});
