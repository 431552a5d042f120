import { expect, test } from "vitest";
import { promote } from "../../src/planning/leagues.js";
import { DAY_MS } from "../../src/scheduling/day.js";
import { joinGroup } from "../../src/study/groups/membership.js";
import { BOT_PLATFORMS, logFor, World } from "../support/world.js";

async function crowd(platform, count) {
  const world = await World.open(platform);
  world.services.db.$client.pragma("synchronous = off");
  const chatId = platform === "telegram" ? "-7" : "7";
  const join = (number) => {
    const member = world.person(number, { name: `Member ${number}`, groupChat: { id: "7", isAdmin: true } });
    joinGroup(world.contextOf(member), { platform, chatId, title: "Class" }, `Member ${number}`);
    return member;
  };
  const members = Array.from({ length: count }, (_, index) => join(index + 1));
  await members[0].send("/group post here");
  /** Each member misses their one topic on so many of the week's first days, so that it is always due. */
  async function week(daysOf) {
    for (let day = 0; day < 7; day++) {
      for (const [index, member] of members.entries()) if (day < daysOf(index + 1)) logFor(world, member, "a 10%");
      world.now += DAY_MS;
    }
    await world.pass();
    return world[platform].messages.findLast(({ text }) => text.includes("Last week")).text;
  }
  return { world, members, join, week };
}

test.each(BOT_PLATFORMS)("on %s, a board of 90 is three leagues, whose best move up each week", async (platform) => {
  const { members, week } = await crowd(platform, 90);
  const boardOf = async (number) => (await members[number - 1].send("/leaderboard")).text;
  expect(await boardOf(90)).toContain("League 3 of 3");

  const first = await week((number) => ({ 1: 6, 45: 5, 90: 4 })[number] ?? (number === 89 ? 0 : 1));
  expect(first).toMatch(/League 1\n🥇 Member 1 · 280 points · 6 days\n🥈 Member 2,/);
  expect(first).toMatch(/League 2 🥇 Member 45 · 240 points · 5 days\nLeague 3 🥇 Member 90 · 200 points/);
  expect(first).toMatch(/10 of you move up/);
  expect(await boardOf(45)).toContain("League 1 of 3");
  expect(await boardOf(90)).toContain("League 2 of 3");
  expect(await boardOf(89)).toContain("League 3 of 3");

  const second = await week((number) => (number === 89 ? 3 : 1));
  expect(second).toContain("Most improved: Member 89, who studied on 3 days, up from 0.");
  expect(await boardOf(89)).toContain("League 2 of 3");
});

test("a weekly post names people, however many tie, and Monday's board calls no week perfect", async () => {
  const { world, members, week } = await crowd("discord", 48);
  expect(await week(() => 7)).toMatch(/🥇 Member 1, Member 2,.* and 18 more · 280 points/);
  for (const member of members) logFor(world, member, "a 10%");
  expect((await members[0].send("/leaderboard")).text).toMatch(
    /^🏆 This week · page 1 of 4\n🥇 Member 1 · 40 points · 1 day/,
  );
});

test("newcomers join the lowest league, which splits when it is full", async () => {
  const { members, join } = await crowd("discord", 60);
  await members[0].send("/leaderboard");
  expect((await join(61).send("/leaderboard")).text).toContain("League 2 of 2");
  const latest = Array.from({ length: 30 }, (_, index) => join(62 + index)).at(-1);
  expect((await latest.send("/leaderboard")).text).toContain("League 3 of 3");
  expect((await members[0].send("/leaderboard")).text).toContain("League 1 of 3");
});

test("nobody goes down from a shared first place, or up without points", () => {
  const league = (name, scores) =>
    scores.map((score, index) => ({ name: name + index, score, rank: scores.indexOf(score) + 1 }));
  const order = (...leagues) =>
    promote(leagues)
      .map(({ name }) => name)
      .join(" ");
  expect(order(league("a", [9, 9, 9, 1]), league("b", [9, 8, 7, 6]))).toBe("a0 a1 a2 b0 a3 b1 b2 b3");
  expect(order(league("a", [9, 0, 0, 0]), league("b", [0, 0, 0, 0]))).toBe("a0 a1 a2 a3 b0 b1 b2 b3");
});
