import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "../../src/scheduling/day.js";
import { joinGroup } from "../../src/study/groups/membership.js";
import { inkOf } from "../support/pictures.js";
import { APPLICATION_ID } from "../support/stand-ins/discord.js";
import { BOT_PLATFORMS, labels, logFor, World } from "../support/world.js";

const GROUP_CHAT = { id: "700" };

describe.each(BOT_PLATFORMS)("on %s", (platform) => {
  const chatId = platform === "discord" ? "700" : "-700";

  async function friends() {
    const world = await World.open(platform);
    const person = (id, name, isAdmin = false) =>
      Object.assign(world.person(id, { name, groupChat: { ...GROUP_CHAT, isAdmin } }), {
        alone: world.person(id, { name }),
      });
    const [admin, ann, bo, cy] = [person(1, "Teacher", true), person(2, "Ann"), person(3, "Bo"), person(4, "Cy")];
    const seenByAll = (words = "") =>
      world[platform].messages.filter(
        (message) => message.chatId.includes("700") && !message.isEphemeral && message.text.includes(words),
      );
    const enrol = (count, first = 100) =>
      Array.from({ length: count }, (_, index) => {
        const member = world.person(first + index, { name: `Member ${index}`, groupChat: GROUP_CHAT });
        joinGroup(world.contextOf(member), { platform, chatId, title: "Class" }, member.name);
        return member;
      });
    return { world, admin, ann, bo, cy, seenByAll, enrol };
  }

  test("being added brings one welcome, whose buttons set the group up and let a member in", async () => {
    const { world, admin, ann, seenByAll } = await friends();
    const everyone = { id: "700", name: "@everyone", permissions: "3072" };
    const hidden = {
      id: "7000",
      type: 0,
      position: 0,
      permission_overwrites: [{ id: "700", type: 0, allow: "0", deny: "2048" }],
    };
    const server = { id: "700", name: "Class", system_channel_id: "7000", roles: [everyone] };
    const members = [{ user: { id: APPLICATION_ID }, roles: [] }];
    const change = (from, to) =>
      world.telegram.push({
        my_chat_member: {
          chat: admin.chat,
          from: admin.from,
          old_chat_member: { status: from },
          new_chat_member: { status: to },
        },
      });
    if (platform === "discord")
      world.discord.dispatch("GUILD_CREATE", {
        ...server,
        members,
        channels: [hidden, { id: "7001", type: 0, position: 1 }],
      });
    else
      for (const [from, to] of [
        ["left", "member"],
        ["member", "administrator"],
      ])
        change(from, to);
    const on = { ...(await world[platform].until(() => seenByAll("I’m Ebbing")[0])) };
    expect(on).toMatchObject({
      chatId: platform === "discord" ? "7001" : "-700",
      text: expect.not.stringContaining("✅"),
    });

    expect((await ann.press("Post daily", { on })).text).toContain("Only this group’s admins");
    await admin.alone.send("/settings timezone Karachi");
    await admin.press("Time zone", { on });
    await admin.press("Use Karachi");
    expect((await admin.press("Course", { on })).text).toContain("Chemistry -> Acids");
    await admin.press("Goal", { on });
    await admin.press("40 a week");
    await admin.press("Post daily", { on });
    expect((await ann.press("Join", { on })).text).toContain("Your time zone is now the group’s, Karachi");
    expect((await ann.press("Remind me at 18:00")).text).toContain("Karachi time");
    expect(seenByAll()).toEqual([on]);
    expect((await ann.send("/group setup")).text.match(/✅/g)).toHaveLength(3);
  });

  test("a student's own zone is left alone, and a first mark in the group takes the group's", async () => {
    const { world, admin, ann, bo } = await friends();
    await admin.send("/group timezone Karachi");
    await ann.alone.send("/settings timezone Lagos");
    await ann.send("/group join");
    await bo.send("/log acids 17/20");
    expect([ann, bo].map((person) => world.contextOf(person).zone)).toEqual(["Africa/Lagos", "Asia/Karachi"]);
  });

  test("a long tie is one line, and a board can be narrowed to a course", async () => {
    const { world, admin, ann, bo, enrol } = await friends();
    for (const member of enrol(80)) logFor(world, member, "a 85%");
    await admin.send("/course new Chemistry -> Acids; Moles; Rates");
    for (const person of [ann, bo]) await person.send("/group join");
    await ann.send("/course follow");
    logFor(world, ann, "Acids 3/20");
    logFor(world, bo, "a 3/20");
    expect((await bo.send("/leaderboard month")).text).toBe(
      "🏆 This month\n🥇 81 members · 40 points ◀ you too\n82. Ann · 20 points · 1 day",
    );
    expect((await bo.send("/leaderboard week -> chem")).text).toMatch(
      /^🏆 This week · Chemistry\n🥇 Ann · 20 points · 1 day(\n\n|$)/,
    );
    expect((await bo.press("Streaks")).text).toMatch(/Streaks · Chemistry\n🥇 Ann · 1 day/);
    expect((await bo.send("/leaderboard week -> Latin")).text).toContain("“Latin” isn’t a course");
  });

  test("a card shows everyone the caller's streak and days, and needs them on the board", async () => {
    const { world, ann } = await friends();
    expect((await ann.send("/leaderboard card")).text).toContain("Join this group’s board first");
    await ann.send("/group join");
    const before = await inkOf(await ann.send("/leaderboard card"));
    for (let day = 0; day < 3; day++) {
      await world.skipDays(1);
      logFor(world, ann, "secrets 3/20");
    }
    await ann.send("/leaderboard");
    const card = await ann.press("My card");
    expect([card.text, Boolean(card.isEphemeral)]).toEqual(["Ann · 🔥 3 days", false]);
    expect((await inkOf(card)).coloured.size).toBeGreaterThan(before.coloured.size + 3 * 5_000);
  });

  test("the daily post names only those who are done, is edited in place, and counts towards the goal", async () => {
    const { world, admin, ann, bo, cy, seenByAll } = await friends();
    for (const command of ["/group post daily", "/group goal 5"]) await admin.send(command);
    for (const person of [ann, bo, cy]) await person.send("/group join");
    await cy.send("/topics add x; y; z");
    await world.travelTo("2027-01-04T12:10:00Z");
    expect(seenByAll("Done today")).toEqual([]);
    logFor(world, ann, "a 100%");
    logFor(world, cy, "x 10%");
    await world.travelTo("2027-01-04T12:20:00Z");
    logFor(world, bo, "a 10%");
    await world.restart("2027-01-04T23:00:00Z");
    const text = "✅ Done today, Mon 4 Jan · 2 of 3\nAnn, Bo\n🎯 This week’s goal: 2 of 5 finished days.";
    expect(seenByAll("Done today")).toMatchObject([{ text, edits: 1 }]);

    await world.travelTo("2027-01-05T05:00:00Z");
    logFor(world, ann, "a 100%");
    await world.travelTo("2027-01-05T06:00:00Z");
    expect(seenByAll("Done today")).toHaveLength(1);
    await world.travelTo("2027-01-05T07:00:00Z");
    seenByAll("Done today")[1].isDeleted = true;
    logFor(world, bo, "a 10%");
    await world.travelTo("2027-01-05T08:00:00Z");
    expect(seenByAll("Done today")).toHaveLength(2);
    expect((await cy.send("/leaderboard today")).text).toContain("2 of 3\nAnn, Bo");

    await world.travelTo("2027-01-11T09:00:00Z");
    expect(seenByAll("Last week")[0].text).toContain("Goal met! Together you finished 8 days, and the goal was 5.");
    await admin.send("/group goal 100");
    logFor(world, ann, "a 10%");
    await world.travelTo("2027-01-18T09:00:00Z");
    expect(seenByAll("Last week")[1].text).toContain("you finished 1 day, 99 short");
  });

  test("a member west of the group is done for as long as their own day lasts", async () => {
    const { world, ann, bo } = await friends();
    for (const person of [bo, ann]) await person.send("/group join");
    await ann.alone.send("/settings timezone Los Angeles");
    await world.travelTo("2027-01-05T05:00:00Z");
    logFor(world, ann, "a 10%");
    expect((await bo.send(platform === "telegram" ? "/leaderboard hoy" : "/leaderboard today")).text).toContain(
      "1 of 2\nAnn",
    );
    await world.travelTo("2027-01-05T13:00:00Z");
    expect((await bo.send("/leaderboard today")).text).toContain("Nobody");
  });

  test("a reset starts the goal again, and a name is found without its accents", async () => {
    const { world, admin } = await friends();
    const jose = world.person(9, { name: "José", groupChat: GROUP_CHAT });
    await jose.send("/group join");
    logFor(world, jose, "a 10%");
    expect((await admin.send("/group goal 5")).text).toContain("1 of 5");
    await admin.press(labels(await admin.send("/group reset"))[0]);
    expect((await admin.send("/group goal")).text).toContain("0 of 5");
    expect((await admin.send("/group remove jose")).text).toContain("José");
    expect(world.count("members")).toBe(0);
  });

  test("a nudge reaches only those who asked and are not done, once a day, and never at night or in a pause", async () => {
    const { world, ann, bo, cy, admin } = await friends();
    for (const person of [ann, bo, cy, admin]) {
      await person.send("/group join");
      logFor(world, person, "a 10%");
      if (person !== admin) await person.send("/group nudge on");
    }
    await cy.send("/remind pause 5d");
    const nudgeAt = async (instant) => {
      await world.travelTo(instant);
      logFor(world, ann, "a 10%");
      await ann.send("/group nudge");
      await world.pass();
      return [ann, bo, cy, admin].map(
        (person) => person.inbox().filter(({ text }) => text.includes("cheering")).length,
      );
    };
    expect(await nudgeAt("2027-01-05T06:00:00Z")).toEqual([0, 0, 0, 0]);
    expect((await bo.send("/group nudge")).text).toContain("Finish your own list first");
    expect(await nudgeAt("2027-01-05T15:00:00Z")).toEqual([0, 1, 0, 0]);
    expect(await nudgeAt("2027-01-05T19:00:00Z")).toEqual([0, 1, 0, 0]);
    expect(await nudgeAt("2027-01-06T22:30:00Z")).toEqual([0, 1, 0, 0]);
    await bo.alone.press("No more nudges", { on: bo.inbox().at(-1) });
    expect(await nudgeAt("2027-01-07T15:00:00Z")).toEqual([0, 1, 0, 0]);
  });

  test("a bar outlasts /deletedata, which erases the name, until an admin lifts it", async () => {
    const { world, admin, ann, bo } = await friends();
    await ann.send("/group join");
    expect((await bo.send("/group bar Ann")).text).toContain("Only this group’s admins");
    await admin.send("/group bar an");
    expect((await admin.press("Ann")).text).toContain("can’t join again");
    expect(labels(await admin.send("/group unbar"))).toEqual(["Ann"]);
    await ann.alone.send("/deletedata");
    await ann.alone.press("Delete everything");
    expect((await ann.send("/group join")).text).toContain("banned you");
    expect(world.count("students")).toBe(0);
    await admin.send("/group unbar");
    await admin.press("Someone");
    expect((await ann.send("/group join")).text).toContain("You’re on the board");
  });

  test("a day of 300 active members adds one post, edited within the limits, and shows nobody's marks", {
    timeout: 120_000,
  }, async () => {
    const { world, admin, seenByAll, enrol } = await friends();
    world.services.db.$client.pragma("synchronous = off");
    await admin.send("/group post daily");
    const members = enrol(300);
    const writesByMinute = [];
    const publicWrites = () => seenByAll().reduce((count, { edits }) => count + 1 + edits, 0);
    for (let minute = 0; minute < 60; minute++) {
      const before = publicWrites();
      await Promise.all(members.slice(5 * minute, 5 * minute + 5).map((member) => member.send("/log secrets 3/20")));
      world.now += MINUTE_MS;
      await world.pass();
      writesByMinute.push(publicWrites() - before);
    }
    await world.travelTo("2027-01-04T14:00:00Z");
    expect(Math.max(...writesByMinute)).toBe(1);
    expect(seenByAll()).toMatchObject([{ text: expect.stringMatching(/300 of 300\n.* and 260 more\n🎉/) }]);
    expect(seenByAll()[0].edits).toBeLessThanOrEqual(20);
    expect(JSON.stringify(seenByAll())).not.toMatch(/secrets|3\/20/);
  });
});

test.each([
  ["groups", "accounts"],
  ["accounts", "groups"],
])("a barred student does not get back on by linking %s and then %s", async (...order) => {
  const world = await World.open(["telegram", "discord"]);
  const on = (platform, id, name, isAdmin) => world.person(id, { platform, name, groupChat: { id: "700", isAdmin } });
  const [admin, otherAdmin] = [on("discord", 1, "Teacher", true), on("telegram", 2, "Teacher", true)];
  const [here, there] = ["discord", "telegram"].map((platform) => world.person(3, { platform }));
  const codeIn = ({ text }) => /\w{4}-\w{4}-\w{4}/.exec(text)[0];
  for (const platform of BOT_PLATFORMS) await on(platform, 3, "Ann", false).send("/group join");
  await admin.send("/group bar Ann");
  const link = {
    groups: async () => otherAdmin.send(`/group link ${codeIn(await admin.send("/group link"))}`),
    accounts: async () => {
      await there.send(`/link ${codeIn(await here.send("/link"))}`);
      await there.press("Yes, that is me");
    },
  };
  await link[order[0]]();
  expect(world.count("members")).toBe(1);
  await link[order[1]]();
  expect(world.count("members")).toBe(0);
});
