import { expect, test } from "vitest";
import { telegramError } from "../support/stand-ins/telegram.js";
import { student, World } from "../support/world.js";

const groupChat = { id: "100" };

async function reminded() {
  const { world, me } = await student("telegram");
  await me.send("acids 17/20");
  await me.send("/remind 18:00");
  return { world, me, sends: () => world.telegram.calls.filter(({ route }) => route === "sendMessage").length };
}

test("the menu is registered, and a private chat needs no /log", async () => {
  const { world, me } = await student("telegram");
  expect(world.telegram.commands.map(({ command }) => command)).toContain("log");
  expect((await me.send("acids 17/20")).text).toContain("acids (new) 17/20");
  expect((await me.send("/LOG@Ebbing_Bot moles 9/10")).text).toContain("moles (new) 9/10");
  expect((await me.send("hello")).text).toContain("To log a mark");
});

test("a redelivered update records once, across a restart too", async () => {
  const { world, me } = await student("telegram");
  await me.send("/log acids 17/20");
  const update = me.lastUpdate;
  await world.restart();
  expect((await me.deliver(update)).text).toContain("only saved once");
  expect(world.count("history")).toBe(1);
});

test("an edited question, a group's talk and another bot's command are ignored", async () => {
  const world = await World.open("telegram");
  const me = world.person(1, { groupChat });
  world.telegram.push({ edited_message: me.message("/due") });
  for (const text of ["acids 17/20", "/log@other_bot acids 17/20", "/roll 2d6"])
    world.telegram.push({ message: me.message(text) });
  expect((await me.send("/help")).text).toContain("/log@ebbing_bot acids 17/20");
  expect([world.telegram.messages.length, world.count("students")]).toEqual([1, 0]);
});

test("an anonymous sender cannot log", async () => {
  const world = await World.open("telegram");
  const anonymous = world.person(1087968824, { groupChat });
  const { text } = await anonymous.deliver({
    message: { ...anonymous.message("/log acids 17/20"), sender_chat: anonymous.chat },
  });
  expect(text).toContain("anonymously");
  expect(world.count("students")).toBe(0);
});

test("a student who blocked the bot is tried once, and told at their next command", async () => {
  const { world, me, sends } = await reminded();
  world.telegram.blocked.add("1");
  const before = sends();
  for (const day of ["05", "06", "07"]) await world.travelTo(`2027-01-${day}T18:00:00Z`);
  expect(sends() - before).toBe(1);

  world.telegram.blocked.clear();
  expect((await me.send("/due")).text).toContain("couldn’t send your reminder");
  await world.travelTo("2027-01-08T18:00:00Z");
  expect(me.inbox().at(-1).text).toContain("Today: 1 topic");
});

test("blocking and unblocking pause and resume reminders", async () => {
  const { world, me, sends } = await reminded();
  const announce = (status) => {
    world.telegram.push({ my_chat_member: { chat: me.chat, from: me.from, date: 1, new_chat_member: { status } } });
    return world.telegram.drained();
  };
  const before = sends();
  await announce("kicked");
  await world.travelTo("2027-01-05T18:00:00Z");
  await announce("member");
  await world.travelTo("2027-01-06T18:00:00Z");
  expect(sends() - before).toBe(1);
});

test("a reminder that meets a 500 or a 429 is sent later, once", async () => {
  const { world, me } = await reminded();
  const faults = [
    telegramError(500, "Internal Server Error"),
    telegramError(429, "Too Many Requests", { retry_after: 0 }),
  ];
  world.telegram.fault = ({ route }) => (route === "sendMessage" ? faults.shift() : undefined);
  for (const minute of ["00", "01", "02", "03"]) await world.travelTo(`2027-01-05T18:${minute}:00Z`);
  expect(me.inbox().filter(({ text }) => text.includes("Today:"))).toHaveLength(1);
});

test("reminders keep under the platform's rate", async () => {
  const world = await World.open("telegram");
  const people = Array.from({ length: 35 }, (_, index) => world.person(index + 1));
  world.enrol(people, "18:00");
  world.telegram.enforcesRates = true;
  await world.travelTo("2027-01-05T18:00:00Z");
  await world.travelTo("2027-01-05T18:01:00Z");
  expect(world.telegram.rateLimitedCount).toBeLessThanOrEqual(1);
  expect(people.map((person) => person.inbox().length)).toEqual(people.map(() => 1));
});

test("one user's stuck reply holds up nobody else", async () => {
  const { world, me } = await student("telegram");
  const stuck = world.person(2);
  world.telegram.fault = ({ body }) => (body.chat_id === 2 ? "hang" : undefined);
  world.telegram.push({ message: stuck.message("/log moles 9/10") });
  expect((await me.send("/log acids 17/20")).text).toContain("acids");
  expect(world.count("history")).toBe(2);
  world.telegram.cutConnections();
});
