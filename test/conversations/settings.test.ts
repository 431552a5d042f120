import { expect, test } from "vitest";
import { student } from "../support/world.js";

test.each([
  ["/settings timezone Narnia", /time zone of “Narnia”/],
  ["/settings limit 0", /from 1 to 200/],
  ["/settings limit 2.5", /whole number/],
  ["/settings target 99", /from 50 to 95/],
  ["/settings pass 29", /from 30 to 90/],
  ["/settings rules anki", /isn’t one of: standard/],
  ["/settings ease 1", /from 1.3 to 4/],
  ["/settings daystart 7", /from 0 to 6/],
  ["/settings restdays mon-sun", /no days to study/],
  ["/settings colour blue", /isn’t one of: show/],
  ["/remind 25:00", /isn’t a time of day/],
  ["/remind days someday", /isn’t a day of the week/],
  ["/remind pause 999d", /one day to a year/],
  ["/due soon", /subject or section called “soon”/],
  ["/settings pass 50 Latin", /subject or section called “Latin”/],
  ["/settings weekend 0", /restdays sat sun/],
  ["/remind pause 9 April to 29 March", /comes before/],
  ["/remind pause 20 Dec to 15 Dec", /comes before/],
  ["/remind pause from 10 Jan", /no last day/],
  ["/frobnicate", /don’t know/],
  [`/topics add ${Array.from({ length: 20_001 }, (_, index) => index).join(";")}`, /20,000 topics/],
])("%#: a bad value gets its cause, and stores nothing", async (command, cause) => {
  const { world, me } = await student();
  expect((await me.send(command)).text).toMatch(cause);
  expect(world.count("students")).toBe(0);
});

test("a change of rules regrades the history, and changing back restores it", async () => {
  const { world, me } = await student();
  await me.send("/log acids 65%");
  const standard = world.report(me);
  await me.send("/settings rules fluent");
  expect(world.topic(me, "acids")).toMatchObject({ repetition_count: 1, easiness_factor: 2.36 });
  await me.send("/settings rules standard");
  expect(world.report(me)).toEqual(standard);
});

test("too many topics for the daily limit offer one that fits", async () => {
  const { world, me } = await student();
  await me.send(`/topics add ${Array.from({ length: 60 }, (_, index) => `Unit ${index}`).join("; ")}`);
  await me.press("Make it 7 a day");
  expect(world.contextOf(me).student.dailyLimit).toBe(7);
});

test("topics past the daily limit are one button away", async () => {
  const { me } = await student();
  await me.send("/settings limit 1");
  await me.send("/log acids 17/20 yesterday, moles 17/20 yesterday");
  await me.send("/review");
  await me.press("Good");
  expect((await me.press("One more round")).text).toContain("moles · 85%");
});

test("a break says that the streak will wait, and it does", async () => {
  const { world, me } = await student("terminal");
  for (let day = 0; day < 3; day++) {
    if (day > 0) await world.skipDays(1);
    await me.send("/log acids 12/20");
  }
  expect((await me.send("/remind pause 14d")).text).toContain("Your 3-day streak will wait");
  await world.skipDays(14);
  await me.send("/log acids 12/20");
  expect((await me.send("/stats calendar")).text).toMatch(/4 study days since Mon 4 Jan.*Streak: [45] days/s);
});
