import { expect, test } from "vitest";
import { discordError, dmChannelOf } from "../support/stand-ins/discord.js";
import { student, World } from "../support/world.js";

const text = (name, value, focused?) => ({ type: 3, name, value, focused });

test("it connects with no privileged intent, registers for servers and DMs, and logs an invite link", async () => {
  const { discord, logs } = await World.open("discord");
  expect(discord.identifies.map(({ intents }) => intents)).toEqual([1]);
  const log = discord.commands.find(({ name }) => name === "log");
  expect(log.contexts).toEqual([0, 1]);
  expect(log.options.map(({ name, type }) => [name, type])).toEqual([
    ["topic", 3],
    ["mark", 3],
    ["date", 3],
  ]);
  expect(logs.find(({ link }) => link).link).toMatch(
    /^https:\/\/discord\.com\/oauth2\/authorize\?client_id=900000000000000001&scope=bot/,
  );
});

test("with the mark in its own option, the topic is taken as it stands", async () => {
  const { me } = await student("discord");
  const reply = await me.run("log", [text("topic", "Chapter 12"), text("mark", "A*"), text("date", "yesterday")]);
  expect(reply.text).toContain("Chapter 12 (new) grade A* (90%) on Sun 3 Jan");
});

test("replies in a server are ephemeral", async () => {
  const world = await World.open("discord");
  const me = world.person(1, { groupChat: { id: "700" } });
  for (const command of ["/log acids 4/20", "/log acids 30/20", "/due", "/help"])
    expect((await me.send(command)).isEphemeral).toBe(true);
});

test("autocomplete offers the student's own topics, due ones first", async () => {
  const { world, me } = await student("discord");
  await me.send(`/topics add ${"Long".repeat(20)} > ${"a".repeat(100)}; Maths > ${"a".repeat(100)}; Algebra`);
  await me.send("/log Acids 17/20 yesterday");
  const complete = async (person, typed) => {
    const exchange = person.interact(4, { id: "1", type: 1, name: "log", options: [text("topic", typed, true)] });
    return (await world.discord.until(() => exchange.choices)).map(({ value }) => value);
  };
  expect((await complete(me, "a"))[0]).toBe("Acids");
  expect(await complete(me, "geb")).toEqual(["Algebra"]);
  expect(await complete(world.person(2), "a")).toEqual([]);
});

test("a redelivered interaction is recorded and answered once", async () => {
  const { world, me } = await student("discord");
  await me.send("/log acids 17/20");
  world.discord.interact(me.lastPayload);
  await me.send("/due");
  expect(world.count("history")).toBe(1);
  expect(world.discord.calls.filter(({ route }) => route.endsWith("/callback"))).toHaveLength(2);
});

test("closed DMs are tried once, and explained at the next command", async () => {
  const { world, me } = await student("discord");
  world.enrol([me], "18:00");
  world.discord.closedDms.add(dmChannelOf(me.caller.userId));
  for (const day of ["05", "06", "07"]) await world.travelTo(`2027-01-${day}T18:00:00Z`);
  expect(world.discord.calls.filter(({ route }) => route.startsWith("POST /channels"))).toHaveLength(1);
  expect((await me.send("/due")).text).toContain("allow direct messages");
  expect((await me.send("/due")).text).not.toContain("allow direct messages");
});

test("the DM channel is opened once, and again if it goes stale", async () => {
  const { world, me } = await student("discord");
  world.enrol([me], "18:00");
  const opened = () => world.discord.calls.filter(({ route }) => route === "POST /users/@me/channels").length;
  for (const day of ["05", "06"]) await world.travelTo(`2027-01-${day}T18:00:00Z`);
  expect(opened()).toBe(1);
  const faults = [discordError(404, 10003, "Unknown Channel")];
  world.discord.fault = () => faults.shift();
  await world.travelTo("2027-01-07T18:00:00Z");
  expect([opened(), me.inbox().length]).toEqual([2, 3]);
});

test("a reminder in flight at a crash is sent again under the same nonce", async () => {
  const { world, me } = await student("discord");
  world.enrol([me], "18:00");
  await world.travelTo("2027-01-05T18:00:00Z");
  for (let crash = 0; crash < 2; crash++) {
    world.services.db.$client.exec("update outbox set state = 'sending'");
    await world.restart();
  }
  expect(world.discord.calls.filter(({ route }) => route.startsWith("POST /channels"))).toHaveLength(3);
  expect(me.inbox()).toHaveLength(1);
});

test("/remind test sends a DM at once", async () => {
  const world = await World.open("discord");
  const me = world.person(1, { groupChat: { id: "700" } });
  await me.send("/remind test");
  expect((await world.discord.until(() => me.inbox()[0])).text).toContain("Test reminder");
});

test("the 61st command in a minute is refused, and others are still served", async () => {
  const { world, me } = await student("discord");
  for (let count = 0; count < 60; count++) await me.send("/due");
  expect((await me.send("/log acids 17/20")).text).toContain("over 60 commands in a minute");
  expect((await world.person(2).send("/log acids 17/20")).text).toContain("acids");
  world.now += 60_000;
  expect((await me.send("/log acids 17/20")).text).toContain("acids");
});
