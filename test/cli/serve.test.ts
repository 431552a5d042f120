import { expect, test } from "vitest";
import { ebbing } from "../support/cli.js";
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
