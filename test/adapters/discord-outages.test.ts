import { expect, test } from "vitest";
import { discordError } from "../support/stand-ins/discord.js";
import { BAD_GATEWAY_PAGE } from "../support/stand-ins/server.js";
import { BOT_PLATFORMS, student, World } from "../support/world.js";

const groupChat = { id: "700", isAdmin: true };

test("handshakes that fail at start-up end in one session", async () => {
  const { world, me } = await student("discord");
  await world.stop();
  world.discord.isGatewayDown = true;
  const started = world.start();
  await world.discord.until(() => world.discord.refusedHandshakes >= 5);
  world.discord.isGatewayDown = false;
  await started;
  await me.send("/log acids 17/20");
  expect([world.discord.identifies.length, world.discord.sessionCount]).toEqual([2, 1]);
  expect(world.logs.find(({ cause }) => cause).cause).toContain("502");
});

test.each(BOT_PLATFORMS)(
  "%s serves while its commands can’t be registered, and registers them later",
  async (platform) => {
    const { world, me } = await student(platform);
    const standIn = world[platform];
    standIn.fault = ({ route }) => (/commands$/i.test(route) ? BAD_GATEWAY_PAGE : undefined);
    await world.restart();
    expect((await me.send("/log acids 17/20")).text).toContain("acids");
    Object.assign(standIn, { fault: undefined, commands: [] });
    await standIn.until(() => standIn.commands.length > 0);
  },
);

test.each(["reset", "close", BAD_GATEWAY_PAGE])("a reply that meets fault %# still arrives, once", async (fault) => {
  const { world, me } = await student("discord");
  const faults = [fault];
  world.discord.fault = () => faults.shift();
  expect((await me.send("/log acids 17/20")).text).toContain("acids (new)");
  expect([faults, me.inbox().length]).toEqual([[], 1]);
});

test("a file is sent after a deferral, so a slow upload does not miss the deadline", async () => {
  const { world, me } = await student("discord");
  await me.send("/log acids 17/20");
  world.discord.uploadMs = 3_100;
  expect((await me.send("/export")).file.name).toBe("ebbing.json");
});

test("in a rush, commands are deferred as they come, and all are answered", async () => {
  const world = await World.open("discord");
  await world.person(1, { groupChat }).send("/course new Chemistry -> Acids; Moles");
  const members = Array.from({ length: 60 }, (_, index) => world.person(index + 2, { groupChat: { id: "700" } }));
  const replies = await Promise.all(members.map((member) => member.send("/course follow")));
  expect(replies.filter(({ text, isEphemeral }) => isEphemeral && text.includes("2 topics"))).toHaveLength(60);
  expect([...world.discord.exchanges.values()].some(({ callbackType }) => callbackType === 5)).toBe(true);
});

test("a weekly post is not promised without permission, and one that is refused later is shown", async () => {
  const world = await World.open("discord");
  const admin = world.person(1, { groupChat });
  const granted = world.discord.appPermissions;
  expect(world.logs.find(({ link }) => link).link).toContain(`permissions=${granted}`);
  world.discord.appPermissions = 1n << 10n;
  expect((await admin.send("/group post here")).text).toContain("allow me Send Messages, Embed Links");
  expect(world.count("groups")).toBe(0);

  world.discord.appPermissions = granted;
  for (const text of ["/group join", "/log acids 17/20", "/group post here"]) await admin.send(text);
  world.discord.fault = ({ route }) =>
    route.endsWith("/messages") ? discordError(403, 50013, "Missing Permissions") : undefined;
  await world.travelTo("2027-01-11T09:00:00Z");
  expect((await admin.send("/group show")).text).toMatch(/post is on.*wasn’t allowed to send the latest/s);
});

test("with no shared server, the advice says so", async () => {
  const { world, me } = await student("discord");
  world.enrol([me], "18:00");
  world.discord.fault = ({ route }) =>
    route.endsWith("/messages") ? discordError(403, 50278, "No mutual guilds") : undefined;
  await world.travelTo("2027-01-05T18:00:00Z");
  expect((await me.send("/due")).text).toContain("no longer share a server");
});

test("a question with no buttons offers a modal", async () => {
  const { me } = await student("discord");
  await me.send("/topics add acids");
  await me.send("/topics rename acids");
  expect((await me.press("Type your answer", { answer: "Bases" })).text).toContain("Renamed to Bases");
});
