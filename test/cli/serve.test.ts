import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ebbing, launch } from "../support/cli.js";
import { DiscordPerson, TelegramPerson } from "../support/people.js";
import { deployment } from "../support/served.js";

test("a token in .env serves both platforms, reminds at start-up, and stops cleanly", async () => {
  const { discord, telegram, serve } = await deployment();
  const people = [new DiscordPerson(discord, 1), new TelegramPerson(telegram, 1)];
  const first = await serve(["--now", "2027-01-04T12:00:00Z"]);
  for (const person of people) {
    await person.send("/log acids 17/20");
    await person.press("Remind me at 18:00");
  }
  first.child.kill("SIGTERM");
  const { code, stdout, stderr } = await first.exited;
  expect({ code, stdout }).toEqual({ code: 0, stdout: "" });
  expect(stderr).not.toMatch(/secret|acids/);

  await serve(["serve", "--now", "2027-01-05T18:10:00Z"]);
  expect((await discord.until(() => people[0].inbox()[2])).text).toContain("acids");
  expect((await telegram.until(() => people[1].inbox()[2])).text).toContain("acids");
});

test.each([
  ["discord", /DISCORD_TOKEN.*Reset Token/],
  ["telegram", /TELEGRAM_TOKEN.*@BotFather/],
])("a token that %s refuses stops start-up with one line, which does not hold it", async (platform, fix) => {
  const deployed = await deployment([platform]);
  deployed[platform].token = "another";
  const { code, stdout, stderr } = await ebbing(deployed.folder, ["serve"]);
  expect({ code, stdout, lines: stderr.trim().split("\n") }).toEqual({
    code: 1,
    stdout: "",
    lines: [expect.stringMatching(fix)],
  });
  expect(stderr).not.toContain("secret");
});

test("a platform that is down at start-up is tried again", async () => {
  const { telegram, serve } = await deployment(["telegram"]);
  let failuresLeft = 1;
  telegram.fault = () => (failuresLeft-- > 0 ? { status: 502, json: { ok: false, error_code: 502 } } : undefined);
  const { output } = await serve(["serve"]);
  expect(output.stderr).toMatch(/Could not connect.*Connected/s);
});

test("a second Ctrl+C does not cut short a reply that is under way", async () => {
  const { telegram, serve } = await deployment(["telegram"]);
  const { child, exited, output } = await serve();
  let isDown = true;
  telegram.fault = ({ route }) => (route === "sendMessage" && isDown ? "reset" : undefined);
  telegram.push({ message: new TelegramPerson(telegram, 1).message("acids 17/20") });
  await telegram.drained();
  child.kill("SIGINT");
  await expect.poll(() => output.stderr, { timeout: 10_000 }).toContain("Stopping");
  child.kill("SIGINT");
  isDown = false;
  expect([(await exited).code, telegram.messages.length]).toEqual([0, 1]);
});

test("/healthz shows an outage with its cause, and its end", async () => {
  const { telegram, serve } = await deployment(["telegram"]);
  const { output } = await serve([], { METRICS_PORT: "0" });
  const health = async () => (await fetch(`http://127.0.0.1:${/"port":(\d+)/.exec(output.stderr)[1]}/healthz`)).json();
  telegram.fault = () => ({ status: 409, json: { ok: false, error_code: 409, description: "Conflict" } });
  telegram.push({});
  await expect
    .poll(async () => (await health()).outages?.telegram.cause, { timeout: 10_000 })
    .toContain("Another program");
  telegram.fault = undefined;
  await expect.poll(health, { timeout: 10_000 }).toEqual({ isHealthy: true, connected: { telegram: true } });
});

test("/privacy names the operator, who can erase a student by the id that it gives", async () => {
  const { folder, telegram, serve } = await deployment(["telegram"]);
  await serve([], { OPERATOR_CONTACT: "science@school.example", PRIVACY_URL: "https://school.example/privacy" });
  const me = new TelegramPerson(telegram, 7);
  await me.send("Supersecret 17/20");
  expect((await me.send("/privacy")).text).toMatch(/science@school.example.*telegram:7.*school.example\/privacy/s);

  expect(await ebbing(folder, ["erase"])).toMatchObject({ code: 1, stderr: expect.stringContaining("--user") });
  expect((await ebbing(folder, ["erase", "--user", "telegram:7"])).stdout).toContain("Erased telegram:7, with 1 topic");
  for (const name of ["ebbing.db", "ebbing.db-wal"])
    expect(readFileSync(join(folder, "data", name), "latin1")).not.toContain("Supersecret");
  expect((await me.send("/deletedata")).text).toContain("I hold nothing");
  expect((await ebbing(folder, ["erase", "--user", "telegram:7"])).stderr).toContain("holds nothing about");
});

test("an operator who lists only themself is shown a group's id, and doctor catches its lost minus sign", async () => {
  const { folder, telegram, serve } = await deployment(["telegram"]);
  await serve([], { ALLOWED_USERS: "telegram:7" });
  expect((await new TelegramPerson(telegram, 7, "Ada", { id: "100" }).send("/group show")).text).toContain(
    "lists telegram:-100",
  );
  appendFileSync(join(folder, ".env"), "\nALLOWED_GROUPS=telegram:100");
  expect(await ebbing(folder, ["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Did you mean telegram:-100?"),
  });
});

test("an event that discord.js cannot parse stops neither platform", async () => {
  const { discord, telegram, serve } = await deployment();
  const { output } = await serve();
  discord.interact({ type: 2, data: null, user: null });
  await expect.poll(() => output.stderr, { timeout: 10_000 }).toContain("Could not handle an event");
  for (const person of [new DiscordPerson(discord, 1), new TelegramPerson(telegram, 1)])
    expect((await person.send("/log acids 17/20")).text).toContain("acids");
});

test("a bot that has nearly used up the day's Discord logins waits, so that its token is not reset", async () => {
  const { folder, discord } = await deployment(["discord"]);
  discord.loginsLeft = 40;
  const { output } = launch(folder, ["serve"]);
  await expect.poll(() => output.stderr, { timeout: 10_000 }).toContain("Only 40 of today's Discord logins");
  expect(discord.identifies).toEqual([]);
  discord.loginsLeft = 1_000;
  await discord.until(() => discord.identifies.length === 1);
});
