import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";
import { TelegramPerson } from "../support/people.js";
import { deployment } from "../support/served.js";

const topicsIn = async (folder, ...flags) =>
  JSON.parse((await ebbing(folder, ["report", ...flags])).stdout).summary.total_topics;

function execute(path, sql) {
  const client = new Sqlite(path);
  client.exec(sql);
  client.close();
}

test("a backup is made while the bot runs, and restored only once it has stopped", async () => {
  const { folder, telegram, serve } = await deployment(["telegram"]);
  const me = new TelegramPerson(telegram, 1);
  const run = await serve();
  await me.send("/log acids 17/20");
  expect((await ebbing(folder, ["backup", "copy.db"])).code).toBe(0);
  await me.send("/log moles 4/20");
  const refusals = await Promise.all([ebbing(folder, ["serve"]), ebbing(folder, ["restore", "copy.db"])]);
  for (const refusal of refusals)
    expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining("already serving") });

  run.child.kill("SIGKILL");
  await run.exited;
  writeFileSync(join(folder, "cut.db"), readFileSync(join(folder, "copy.db")).subarray(0, 30_000));
  expect((await ebbing(folder, ["restore", "cut.db"])).stderr).toContain("damaged");
  const { stdout } = await ebbing(folder, ["restore", "copy.db"]);
  const former = /replaces is (\S+),/.exec(stdout)[1];
  const user = ["--user", "telegram:1"];
  expect(await Promise.all([topicsIn(folder, ...user), topicsIn(folder, ...user, "--db", former)])).toEqual([1, 2]);
});

test("doctor checks the tokens, finds state that differs from replay, and rebuilds it", async () => {
  const { folder, discord } = await deployment();
  await ebbing(folder, ["chat"], "/log acids 17/20\n");
  execute(join(folder, "data/ebbing.db"), "update topics set ease = 999");
  expect(await ebbing(folder, ["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/ok .*Ebbing.*@ebbing_bot.*sound.*FAIL .*differs/s),
  });
  expect(await ebbing(folder, ["doctor", "--rebuild"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Rebuilt"),
  });
  discord.token = "another";
  const { code, stdout } = await ebbing(folder, ["doctor"]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL .*DISCORD_TOKEN.*equals replay/s)]);
  expect(stdout).not.toContain("secret");
});

test("health and metrics are served on loopback, and one lost platform leaves the other serving", async () => {
  const { discord, telegram, serve } = await deployment();
  const run = await serve([], { METRICS_PORT: "0" });
  const { host, port } = JSON.parse(run.output.stderr.split("\n")[0]);
  const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
  const me = new TelegramPerson(telegram, 1);
  await me.send("/log acids 17/20");
  expect([host, (await get("/healthz")).status]).toEqual(["127.0.0.1", 200]);
  expect(await (await get("/metrics")).text()).toContain('ebbing_command_seconds_count{platform="telegram"} 1');

  discord.dropGateway(4004);
  await expect.poll(async () => (await get("/healthz")).status, { timeout: 10_000 }).toBe(503);
  expect((await me.send("/due")).text).toContain("done");
});

test("SIGTERM waits for the send in flight, so a restart doubles nothing", async () => {
  const { folder, telegram, serve } = await deployment(["telegram"]);
  const me = new TelegramPerson(telegram, 1);
  await ebbing(folder, ["chat", "--user", "telegram:1", "--now", "2027-01-04"], "/log acids 17/20\n/remind 08:00\n");
  telegram.latencyMs = 300;
  const run = await serve(["--now", "2027-01-05"]);
  await telegram.until(() => me.inbox()[0]);
  run.child.kill("SIGTERM");
  expect((await run.exited).code).toBe(0);
  const client = new Sqlite(join(folder, "data/ebbing.db"));
  expect(client.prepare("select state from outbox").pluck().all()).toEqual(["sent"]);
  client.close();
});

test.each([
  ["from a newer version", "create table students (id); pragma user_version = 999", "newer Ebbing"],
  ["of another program", "create table recipes (id)", "another program"],
])("a database %s is refused, untouched", async (_, sql, cause) => {
  const folder = scratchFolder();
  execute(join(folder, "a.db"), sql);
  const before = readFileSync(join(folder, "a.db"));
  expect(await ebbing(folder, ["report", "--db", "a.db"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
  expect([readdirSync(folder), readFileSync(join(folder, "a.db"))]).toEqual([["a.db"], before]);
});

test("doctor gives a teacher to a course that has none, and says how to name one", async () => {
  const { folder } = await deployment();
  await ebbing(folder, ["chat"], "/course new Chemistry\n");
  execute(join(folder, "data/ebbing.db"), "delete from teachers");
  expect((await ebbing(folder, ["doctor", "--teacher", "1"])).stdout).toMatch(/FAIL .*and a user, such as 3=discord/);
  expect((await ebbing(folder, ["doctor", "--teacher", "1=me"])).stdout).toContain("me is now the teacher of course 1");
});
