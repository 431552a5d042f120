import { expect, test } from "vitest";
import { MINUTE_MS } from "../../src/scheduling/day.js";
import { discordError } from "../support/stand-ins/discord.js";
import { telegramError } from "../support/stand-ins/telegram.js";
import { logFor, World } from "../support/world.js";

async function postingGroup(platform) {
  const world = await World.open(platform);
  const [admin, ann] = [1, 2].map((id) =>
    world.person(id, { name: `Member ${id}`, groupChat: { id: "700", isAdmin: true } }),
  );
  for (const member of [admin, ann]) await member.send("/group join");
  await admin.send("/group post daily");
  let count = 0;
  const refuse = (routes, answer) => {
    world[platform].fault = ({ route, body }) =>
      routes.test(route) && !body.ephemeral_message_parameters && ++count ? answer : undefined;
  };
  async function wait(minutes) {
    for (let passed = 0; passed < minutes; passed += 5) {
      world.now += 5 * MINUTE_MS;
      await world.pass();
    }
  }
  return { world, admin, ann, refuse, wait, refusedCount: () => count };
}

test.each([
  ["telegram", telegramError(400, "Bad Request: CHAT_WRITE_FORBIDDEN")],
  ["telegram", telegramError(400, "Bad Request: TOPIC_CLOSED")],
  ["discord", discordError(403, 160005, "Thread is locked")],
  ["discord", discordError(400, 200000, "Message was blocked by automatic moderation")],
])(
  "on %s a post that is refused for good is not tried again, and the admin can see that (%#)",
  async (platform, answer) => {
    const { world, admin, refuse, wait, refusedCount } = await postingGroup(platform);
    refuse(/sendMessage|POST \/channels/, answer);
    logFor(world, admin, "a 85%");
    await wait(5);
    expect([refusedCount(), world.count("outbox where state = 'waiting'")]).toEqual([1, 0]);
    expect((await admin.send("/group show")).text).toContain("wasn’t allowed");
  },
);

test("edits of the daily post do not pile up behind one that keeps failing", async () => {
  const { world, admin, ann, refuse, wait } = await postingGroup("telegram");
  logFor(world, admin, "a 85%");
  await wait(5);
  refuse(/editMessageText/, telegramError(502, "Bad Gateway"));
  logFor(world, ann, "a 85%");
  await wait(60);
  expect(world.count("outbox where state = 'waiting'")).toBe(1);
});

test("the daily post is made afresh once its group has become a supergroup", async () => {
  const { world, admin, wait } = await postingGroup("telegram");
  logFor(world, admin, "a 85%");
  await wait(5);
  world.telegram.statuses.set("-900:1", "member");
  world.telegram.push({ message: { ...admin.message(""), text: undefined, migrate_to_chat_id: -900 } });
  await world.telegram.drained();
  await wait(5);
  expect(world.telegram.messages.at(-1)).toMatchObject({ chatId: "-900", text: expect.stringContaining("Done today") });
});

test("a group that removed the bot while it was offline is known to have, on either platform", async () => {
  const [onDiscord, onTelegram] = [await postingGroup("discord"), await postingGroup("telegram")];
  const absentCounts = () =>
    [onDiscord, onTelegram].map(({ world }) => world.count("groups where absent_since is not null"));
  await onDiscord.world.restart();
  expect(absentCounts()).toEqual([0, 0]);
  onDiscord.world.discord.removedFrom.add("700");
  await onDiscord.world.restart();
  onTelegram.world.telegram.blocked.add("-700");
  logFor(onTelegram.world, onTelegram.admin, "a 85%");
  await onTelegram.wait(5);
  expect(absentCounts()).toEqual([1, 1]);
});
