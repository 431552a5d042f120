import { describe, expect, test } from "vitest";
import { DAY_MS } from "../../src/scheduling/day.js";
import { pruneSome } from "../../src/store/pruning.js";
import { affiliationsOf } from "../../src/study/account/affiliations.js";
import { joinGroup } from "../../src/study/groups/membership.js";
import { BOT_PLATFORMS, labels, logFor, World } from "../support/world.js";

const GROUP_CHAT = { id: "700" };
const ADMIN = { ...GROUP_CHAT, isAdmin: true };

describe.each(BOT_PLATFORMS)("on %s", (platform) => {
  const chatId = platform === "discord" ? "700" : "-700";
  const publicMessages = (world) =>
    world[platform].messages.filter((message) => message.chatId.includes("700") && !message.isEphemeral);
  const leaveChat = (world, { caller }) =>
    (platform === "discord" ? world.discord.members : world.telegram.statuses).delete(`${chatId}:${caller.userId}`);

  async function classroom() {
    const world = await World.open(platform);
    const [admin, ann, bo] = [
      [1, "Teacher", ADMIN],
      [2, "Ann", GROUP_CHAT],
      [3, "Bo", GROUP_CHAT],
    ].map(([id, name, groupChat]) => world.person(id, { name, groupChat }));
    return { world, admin, ann, bo };
  }

  test("a board shows only those who joined this group, and no mark or topic", async () => {
    const { world, ann, bo } = await classroom();
    const stranger = world.person(4, { name: "Stranger", groupChat: { id: "800" } });
    await stranger.send("/group join");
    for (const person of [ann, bo, stranger]) logFor(world, person, "secrets 3/20");

    const empty = await ann.send("/leaderboard");
    expect(empty.text).toContain("Nobody is on this board yet");
    expect((await ann.press("Join")).text).toMatch(/Ann has joined.*🥇 Ann · 40 points · 1 day ◀/s);
    expect(labels(ann.last)).toContain("Remind me at 18:00");
    for (const board of ["week", "month", "all", "streak", "retention"]) {
      expect((await bo.send(`/leaderboard ${board}`)).text).not.toMatch(/Bo\b|Stranger/);
    }
    expect((await bo.press("Streaks")).text).toContain("Ann · 1 day");
    for (const command of ["/due", "/topics list", "/review"]) await ann.send(command);
    expect(JSON.stringify(publicMessages(world))).not.toMatch(/secrets|3\/20/);

    await ann.send("/group leave");
    expect((await bo.send("/leaderboard")).text).not.toContain("Ann");
    await ann.send("/group join");
    logFor(world, ann, "more 90%");
    expect((await bo.send("/leaderboard")).text).toContain("Ann · 40 points");
  });

  test("weeks, months and a reset count the right days, and a tie shares its rank", async () => {
    const { world, admin, ann, bo } = await classroom();
    await world.travelTo("2027-01-31T12:00:00Z");
    for (const person of [bo, ann]) await person.send("/group join");
    logFor(world, ann, "a 10%");
    await world.skipDays(1);
    for (const person of [bo, ann]) logFor(world, person, "a 10%");
    expect((await ann.send("/leaderboard")).text).toMatch(/🥇 Ann · 40 points · 1 day · 🔥 2 ◀\n🥇 Bo · 40 points/);
    expect((await ann.press("This month")).text).toContain("Ann · 40 points");
    expect((await ann.press("All time")).text).toContain("Ann · 80 points");

    await admin.send("/group reset");
    await admin.press("Reset the board");
    expect((await ann.send("/leaderboard all")).text).toContain("Ann · 0 points");
    await world.skipDays(1);
    logFor(world, ann, "a 10%");
    expect((await ann.send("/leaderboard all")).text).toMatch(/Ann · 40 points.*Bo · 0 points/s);
  });

  test("the freshness board needs consent and five topics, and follows new marks", async () => {
    const { world, ann, bo } = await classroom();
    for (const person of [ann, bo]) {
      await person.send("/group join");
      logFor(world, person, ...["a", "b", "c", "d"].map((name) => `${name} 85%`));
    }
    logFor(world, bo, "e 85%");
    expect(await ann.send("/group share")).toMatchObject({
      isEphemeral: true,
      text: expect.stringContaining("average freshness"),
    });
    await ann.press("Share");
    expect((await ann.send("/leaderboard retention")).text).toContain("Nobody yet");
    logFor(world, ann, "e 85%");
    const { text } = await ann.send("/leaderboard retention");
    expect(text).toContain("Ann · 6%");
    expect(text).not.toContain("Bo ·");
  });

  test("a non-admin's admin command or press changes nothing", async () => {
    const { world, admin, ann } = await classroom();
    await ann.send("/group join");
    const rows = () =>
      JSON.stringify(
        ["groups", "members", "codes"].map((table) =>
          world.services.db.$client.prepare(`select * from ${table}`).all(),
        ),
      );
    const before = rows();
    for (const command of ["timezone Karachi", "post here", "remove Ann", "reset", "link", "link off"]) {
      expect((await ann.send(`/group ${command}`)).text).toContain("Only this group’s admins");
    }
    expect((await ann.press("Reset the board", { on: await admin.send("/group reset") })).text).toContain("Only this");
    expect(rows()).toBe(before);

    expect((await admin.send("/group timezone Karachi")).text).toContain("Karachi");
    await admin.send("/group remove an");
    await admin.press("Ann");
    expect([world.count("members"), world.count("students")]).toEqual([0, 1]);
  });

  test("last week's results are posted once, across restarts, without those who left", async () => {
    const { world, admin, ann, bo } = await classroom();
    await admin.send("/group post here");
    for (const person of [ann, bo]) {
      await person.send("/group join");
      logFor(world, person, "a 85%");
    }
    leaveChat(world, bo);
    const posts = () => publicMessages(world).filter(({ text }) => text.includes("Last week,"));
    await world.travelTo("2027-01-11T08:59:00Z");
    expect(posts()).toEqual([]);
    await world.restart("2027-01-11T09:30:00Z");
    await world.restart("2027-01-12T09:30:00Z");
    await world.travelTo("2027-01-18T09:30:00Z");
    expect(posts().map(({ text }) => text)).toEqual([
      expect.stringMatching(/Mon 4 Jan to Sun 10 Jan\n🥇 Ann · 80 points · 1 day\n\n/),
    ]);
  });

  test("150 members with hostile names fit, and the caller sees their neighbours", async () => {
    const world = await World.open(platform);
    const names = [
      "@everyone <@1> *_`|".repeat(9),
      "عبد الرحمن ".repeat(9),
      "\u202eevil\n# big",
      "\u3164",
      "https://t.me/x",
      `Z${"\u0301".repeat(90)}`,
    ];
    const people = Array.from({ length: 150 }, (_, n) =>
      world.person(n + 1, { name: names[n % names.length], groupChat: GROUP_CHAT }),
    );
    for (const person of people) {
      joinGroup(world.contextOf(person), { platform, chatId, title: "Class" }, person.name);
      logFor(world, person, "a 85%");
    }
    world.services.db.$client.exec("update study_days set total_points = 10 * (151 - student_id)");
    expect((await people[99].send("/leaderboard all")).text).toMatch(
      /⋯\n99\. .*\n100\. .* · 510 points · 1 day ◀\n101\. .*day$/,
    );
    const { text } = await people[149].send("/leaderboard month");
    expect(text).toMatch(/page 1 of 10.*⋯\n149\. .*\n150\. .* · 10 points · 1 day ◀/s);
    expect(text).not.toMatch(/\u202e|\u3164|\u0301{4}/);
    expect((await people[0].press("Next ›", { on: people[149].last })).text).toContain("page 2 of 10");
  });

  test("a member or an exam with no name is stored without one, and is still called something", async () => {
    const { world, admin, ann } = await classroom();
    const blank = world.person(4, { name: "\u3164", groupChat: GROUP_CHAT });
    expect((await blank.send("/group join")).text).toContain("as Someone.");
    expect(affiliationsOf(world.contextOf(blank)).groups).toMatchObject([{ name: "" }]);
    expect((await ann.send("/leaderboard")).text).toContain("1. Someone · 0 points");
    expect(labels(await admin.send("/group remove"))).toEqual(["Someone"]);
    expect((await admin.send("/group remove someone")).text).toContain("Someone is off the board");
  });

  test("leavers drop off, names follow, and a group outlasts the bot's removal", async () => {
    const { world, admin, ann, bo } = await classroom();
    for (const person of [ann, bo]) await person.send("/group join");
    leaveChat(world, bo);
    world.person(2, { name: "Annie", groupChat: GROUP_CHAT });
    expect((await admin.send("/leaderboard")).text).toMatch(/Annie · 0 points\n\n/);

    async function setPresence(isPresent) {
      const guild = { id: chatId, name: "Class", channels: [], roles: [], members: [] };
      const new_chat_member = { status: isPresent ? "member" : "kicked" };
      if (platform === "discord")
        world.discord.dispatch(isPresent ? "GUILD_CREATE" : "GUILD_DELETE", isPresent ? guild : { id: chatId });
      else
        world.telegram.push({
          my_chat_member: { chat: ann.chat, from: ann.from, old_chat_member: { status: "member" }, new_chat_member },
        });
      await world.person(9).send("/help");
    }
    const countsAfter = (days) => {
      pruneSome(world.services.db, world.now + days * DAY_MS);
      return ["groups", "members", "students"].map((table) => world.count(table));
    };
    for (const isPresent of [true, false]) await setPresence(isPresent);
    expect(countsAfter(29)).toEqual([1, 1, 2]);
    await setPresence(true);
    // A server's outage is no removal.
    if (platform === "discord") world.discord.dispatch("GUILD_DELETE", { id: chatId, unavailable: true });
    await world.person(9).send("/help");
    expect(countsAfter(31)).toEqual([1, 1, 2]);
    for (const isPresent of [true, false]) await setPresence(isPresent);
    expect(countsAfter(31)).toEqual([0, 0, 2]);
  });

  test("/deletedata leaves no row about the student", async () => {
    const { world, ann } = await classroom();
    const me = world.person(2);
    await ann.send("/group join");
    for (const command of ["/log secrets 17/20", "/remind at 18:00", "/remind pause 3d", "/log moles 8"])
      await me.send(command);
    const question = await me.send("/deletedata");
    expect((await me.press("Delete everything")).text).toContain("Deleted");
    const tables = world.services.db.$client
      .prepare("select name from sqlite_master where type = 'table'")
      .pluck()
      .all();
    expect(tables.filter((table) => world.count(table) > 0).sort()).toEqual(["events", "groups", "sqlite_sequence"]);
    expect(world.databaseBytes()).not.toContain("secrets");

    await me.send("/log fresh 17/20");
    await me.press("Delete everything", { on: question });
    expect(world.count("topics")).toBe(1);
  });
});

describe("a Telegram group", () => {
  test("keeps its board and its weekly post when it becomes a supergroup", async () => {
    const world = await World.open("telegram");
    const before = world.person(1, { name: "Ann", groupChat: ADMIN });
    await before.send("/group join");
    await before.send("/group post here");
    logFor(world, before, "a 85%");
    const after = world.person(1, { name: "Ann", groupChat: { id: "100700" } });
    await world.person(2, { name: "Bo", groupChat: after.groupChat }).send("/group join");

    world.telegram.fault = ({ route, body }) =>
      route === "sendMessage" && body.chat_id === -700
        ? {
            status: 400,
            json: { ok: false, error_code: 400, description: "upgraded", parameters: { migrate_to_chat_id: -100700 } },
          }
        : undefined;
    await world.travelTo("2027-01-11T09:00:00Z");
    expect(world.telegram.messages.at(-1)).toMatchObject({
      chatId: "-100700",
      text: expect.stringContaining("Last week"),
    });
    world.telegram.push({ message: { ...after.message(""), text: undefined, migrate_from_chat_id: -700 } });
    expect((await after.send("/leaderboard all")).text).toMatch(/Ann · 80.*Bo/s);
  });

  test("takes an anonymous admin's settings but not their marks, and posts to the forum topic", async () => {
    const world = await World.open("telegram");
    const ann = world.person(1, { name: "Ann", groupChat: { ...GROUP_CHAT, threadId: 5 } });
    const anonymously = (text, sender_chat) =>
      ann.deliver({ message: { ...ann.message(text), from: { id: 1087968824, first_name: "Group" }, sender_chat } });
    expect((await anonymously("/group join", ann.chat)).text).toContain("anonymously");
    expect((await anonymously("/group post here", { id: -9, type: "channel" })).text).toContain("Only this");
    expect((await anonymously("/group post here", ann.chat)).text).toContain("on Mondays");
    expect(labels(await anonymously("/group link", ann.chat))).toEqual(["Send it to me"]);
    expect(world.count("students")).toBe(0);

    await ann.send("/group join");
    logFor(world, ann, "a 85%");
    await world.travelTo("2027-01-11T09:00:00Z");
    expect(world.telegram.messages.at(-1)).toMatchObject({ threadId: 5, text: expect.stringContaining("Last week") });
  });
});

test("a link code is private, single-use and short-lived, and makes one board until the groups part", async () => {
  const world = await World.open(["telegram", "discord"]);
  const [ann, bo] = BOT_PLATFORMS.map((platform, n) =>
    world.person(n + 1, { platform, name: ["Ann", "Bo"][n], groupChat: ADMIN }),
  );
  for (const person of [ann, bo]) await person.send("/group join");
  const newCode = async () => {
    expect((await bo.send("/group link")).isEphemeral).toBe(true);
    return /\w{4}-\w{4}-\w{4}/.exec(bo.last.text)[0];
  };

  const expired = await newCode();
  world.now += 10 * 60_000;
  expect((await ann.send(`/group link ${expired}`)).text).toContain("wrong, used, or over 10 minutes");
  const code = await newCode();
  expect(world.databaseBytes()).not.toContain(code);
  expect((await ann.send("/group link AAAA-AAAA-AAAA")).text).toContain("wrong");
  expect(await ann.send(`/group link ${code.toLowerCase()}`)).toMatchObject({
    isEphemeral: false,
    text: expect.stringContaining("will see your name"),
  });
  await world.telegram.until(() =>
    world.telegram.messages.some(({ chatId, text }) => chatId === "-700" && text.includes("will see your name")),
  );
  for (const person of [ann, bo])
    expect((await person.send("/leaderboard")).text).toMatch(/(?=.*Ann)(?=.*Bo).*shared with/s);

  await ann.send("/group share on");
  expect((await ann.send("/group show")).text).toContain("and sharing");
  await bo.send("/group link off");
  expect((await ann.send("/leaderboard")).text).not.toContain("Bo ·");
  expect((await ann.send(`/group link ${code}`)).text).toContain("wrong, used");
});
