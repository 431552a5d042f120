import { join } from "node:path";
import { expect, test } from "vitest";
import { ebbing } from "../support/cli.js";
import { logFor, START, student } from "../support/world.js";

test.each(["while it runs", "across a restart"])("a moment with the clock a year ahead is mended %s", async (when) => {
  const { world, me } = await student("telegram");
  const idle = world.person(2);
  world.enrol([me, idle], "18:00");
  for (const text of ["/group join", "/group post here"])
    await world.person(1, { groupChat: { id: "7", isAdmin: true } }).send(text);
  await world.travelTo("2028-01-04T18:00:00Z");
  await me.send("/log moles 14/20");
  await me.send("/paper add Mock 1/2");

  await (when === "while it runs" ? world.travelTo("2027-01-05T12:00:00Z") : world.restart("2027-01-05T12:00:00Z"));
  await me.send("/log optics 14/20");
  const days = world.services.db.$client.prepare("select date(day * 86400, 'unixepoch') from history order by id");
  expect(days.pluck().all()).toEqual(["2027-01-04", "2027-01-04", "2027-01-05", "2027-01-05"]);
  expect(world.report(me).papers[0].date).toBe("2027-01-05");
  expect((await me.send("/stats")).text).toContain("Streak: 2 days");

  const before = [me, idle].map((person) => person.inbox().length);
  await world.travelTo("2027-01-05T18:00:00Z");
  expect([me, idle].map((person) => person.inbox().length)).toEqual(before.map((count) => count + 1));
  await world.travelTo("2027-01-11T09:00:00Z");
  expect(world.telegram.latest.get("-7").message.text).toMatch(/week/i);
});

test("a clock that is behind moves no mark, and doctor leaves the choice to the operator", async () => {
  const { world, me } = await student("telegram");
  logFor(world, me, "acids 17/20");
  logFor(world, me, "moles 17/20");
  await world.restart("2026-01-01T12:00:00Z");
  await world.stop();

  const doctor = (now, ...flags) =>
    ebbing(world.folder, ["doctor", "--db", join(world.folder, "ebbing.db"), "--now", now, ...flags]);
  expect((await doctor(START)).code).toBe(0);
  expect(await doctor("2026-01-01", "--rebuild")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAIL.*1 student.*future/),
  });
  expect((await doctor("2026-01-01", "--mend-dates")).stdout).toContain("Moved the future marks");
  expect((await doctor("2026-01-01")).code).toBe(0);
});
