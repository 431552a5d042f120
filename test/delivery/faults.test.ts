import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { onCleanup } from "../support/cleanup.js";
import { killRepeatedly } from "../support/kills.js";
import { discordError } from "../support/stand-ins/discord.js";
import { telegramError } from "../support/stand-ins/telegram.js";
import { BOT_PLATFORMS, student, World } from "../support/world.js";

const isSend = ({ route }) => route === "sendMessage" || route.endsWith("/messages");

describe.each(BOT_PLATFORMS)("when %s fails", (platform) => {
  const other = platform === "discord" ? "telegram" : "discord";

  async function outage(begin) {
    const world = await World.open([platform, other]);
    const people = [1, 2].map((id) => world.person(id));
    const bystander = world.person(3, { platform: other });
    world.enrol([...people, bystander], "18:00");
    begin(world[platform]);
    // Enough passes for a message to use up its tries, if an outage could.
    for (const minute of ["00", "10", "20", "30"]) await world.travelTo(`2027-01-05T18:${minute}:00Z`);
    expect(bystander.inbox()).toHaveLength(1);
    world[platform].fault = undefined;
    await world.travelTo("2027-01-05T18:40:00Z");
    expect(people.map((person) => person.inbox().length)).toEqual([1, 1]);
  }

  test("with 5xx, the other carries on and delivery resumes", () =>
    outage((standIn) => {
      standIn.fault = (call) =>
        isSend(call)
          ? platform === "discord"
            ? discordError(502, 0, "Bad Gateway")
            : telegramError(502, "Bad Gateway")
          : undefined;
    }));

  test("by hanging until its connections are cut, no reminder is lost", () =>
    outage((standIn) => {
      standIn.fault = ({ route }) => {
        if (route === "getUpdates") return undefined;
        setTimeout(() => standIn.cutConnections(), 50);
        return "hang";
      };
    }));
});

test("Discord's 429 is waited out, and a dropped gateway is resumed", async () => {
  const { world, me } = await student("discord");
  world.enrol([me], "18:00");
  let refusals = 1;
  world.discord.fault = (call) =>
    isSend(call) && refusals-- > 0
      ? { status: 429, json: { retry_after: 0.1 }, headers: { "retry-after": "0.1" } }
      : undefined;
  world.discord.dropGateway(4000);
  await world.travelTo("2027-01-05T18:00:00Z");
  expect(me.inbox()).toHaveLength(1);
  await world.discord.until(() => world.discord.resumeCount === 1);
  expect((await me.send("/due")).text).toContain("acids");
});

test("when Telegram's token is revoked Discord carries on, and a new token brings the reminder", async () => {
  const world = await World.open(["telegram", "discord"]);
  const people = BOT_PLATFORMS.map((platform) => world.person(1, { platform }));
  world.enrol(people, "18:00");
  world.telegram.token = "4242:new";
  world.telegram.push({});
  await expect.poll(() => world.logs.some(({ msg }) => msg.includes("carries on")), { timeout: 10_000 }).toBe(true);
  await world.travelTo("2027-01-05T18:00:00Z");
  expect(people.map((person) => person.inbox().length)).toEqual([1, 0]);
  expect(world.takeErrors()).toHaveLength(1);
  world.environment = { TELEGRAM_TOKEN: "4242:new" };
  await world.restart();
  expect(people.map((person) => person.inbox().length)).toEqual([1, 1]);
});

test("a locked database gives an honest answer, still reads, and recovers", async () => {
  const { world, me } = await student("telegram");
  await me.send("/log acids 17/20");
  const rival = new Sqlite(join(world.folder, "ebbing.db"));
  onCleanup(() => rival.close());
  rival.exec("begin immediate");
  expect((await me.send("/log moles 4/20")).text).toMatch(/busy and that wasn’t saved/);
  expect((await me.send("/topics")).text).toContain("1 topic");

  // A lock that ends soon is waited for, and others are answered meanwhile.
  const waiting = me.send("/log moles 4/20");
  expect((await world.person(2).send("/help")).text).toContain("/log");
  rival.exec("rollback");
  expect((await waiting).text).toContain("4/20");
  expect([world.count("history"), world.takeErrors().length]).toEqual([2, 1]);
});

test("a full database stores no part of a change, says so, and recovers", async () => {
  const { world, me } = await student();
  const client = world.services.db.$client;
  const many = `/log ${Array.from({ length: 50 }, (_, n) => `${"long name ".repeat(9)}${n} 85%`).join(", ")}`;
  // The migrations leave free pages, which a change could use.
  client.exec("vacuum");
  client.pragma(`max_page_count = ${client.pragma("page_count", { simple: true })}`);
  expect((await me.send(many)).text).toMatch(/full and that wasn’t saved/);
  expect([world.count("topics"), world.takeErrors().length]).toEqual([0, 1]);
  client.pragma("max_page_count = 1000000");
  await me.send(many);
  expect(world.count("history")).toBe(50);
});

test("the limits on topics, marks and exams each refuse by name, and store nothing", async () => {
  const { world, me } = await student();
  await me.send(`/topics add ${Array.from({ length: 20_000 }, (_, n) => `t${n}`).join(";")}`);
  expect((await me.send("/log one more 85%")).text).toContain("20,000 topics");
  for (let n = 0; n < 50; n++) await me.send(`/exam add paper${n} 2027-05-14`);
  expect((await me.send("/exam add last 2027-05-14")).text).toContain("50 exams");
  await me.send("/log t1 85% yesterday");
  world.services.db.$client.exec("update topics set total_reviews = 500000 where ease is not null");
  expect((await me.send("/log t1 85%")).text).toContain("500,000 marks");
  expect(["topics", "exams", "history"].map((table) => world.count(table))).toEqual([20_000, 50, 1]);
});

test("kill -9 loses no acknowledged mark and no reminder", { timeout: 120_000 }, async () => {
  const { problems, acknowledgedMarks, reminders } = await killRepeatedly(2, 1);
  expect(problems).toEqual([]);
  expect(Math.min(acknowledgedMarks, reminders)).toBeGreaterThan(0);
});
