import { describe, expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../src/scheduling/day.js";
import { listToday } from "../../src/study/today/list.js";
import { createRandom } from "../support/random.js";
import { student } from "../support/world.js";

async function reminded(time = "18:00", ...commands: string[]) {
  const { world, me } = await student();
  for (const command of [...commands, "/log acids 17/20", `/remind ${time}`]) await me.send(command);
  const reminders = () => me.inbox().filter(({ text }) => text.startsWith("🔔"));
  return { world, me, reminders };
}

/** Runs the pass every `stepMs` until `end`, and returns when reminders came. */
async function arrivals({ world, reminders }, end: string, stepMs = HOUR_MS) {
  const times = [];
  while (world.now < Date.parse(end)) {
    const before = reminders().length;
    world.now += stepMs;
    await world.pass();
    times.push(
      ...reminders()
        .slice(before)
        .map(() => new Date(world.now).toISOString().slice(5, 16)),
    );
  }
  return times;
}

test("nobody is reminded who did not choose a time, or who has nothing to do", async () => {
  const { world, reminders } = await reminded();
  const other = world.person(2);
  await other.send("/log moles 4/20");
  await world.travelTo("2027-01-04T18:00:00Z");
  expect([reminders().length, other.inbox().length]).toEqual([0, 1]);
});

test("the alarm names two listed topics at most, none twice in a week, and none for a near miss", async () => {
  const { world, me, reminders } = await reminded();
  await me.send("/settings limit 4");
  await me.send("/log salts 12/20, moles 1/20, rates 2/20, gases 3/20");
  for (const day of [5, 6, 7]) await world.travelTo(`2027-01-0${day}T18:00:00Z`);
  expect(reminders().map(({ text }) => /critical.*/.exec(text)?.[0])).toEqual([
    "critical: moles, rates",
    "critical: gases",
    undefined,
  ]);
});

test("a middling student who skips four days in ten is seldom told of a critical topic, and never of a debt", {
  timeout: 90_000,
}, async () => {
  const { world, me, reminders } = await reminded();
  const random = createRandom(25);
  for (const subject of ["Biology", "Chemistry", "Psychology"])
    await me.send(
      `/topics add ${subject} > ${Array.from({ length: 19 }, (_, index) => `${subject} ${index}x`).join("; ")}`,
    );
  await me.send("/exam add Mocks 15 February");
  await world.travelTo("2027-01-04T18:00:00Z");
  for (let day = 0; day < 56; day++) {
    if (random() >= 0.4) {
      const marks = listToday(world.contextOf(me)).required.map(
        ({ topic }) => `${topic.name} ${55 + Math.floor(21 * random())}%`,
      );
      if (marks.length > 0) await me.send(`/log ${marks.join(", ")}`);
    }
    await world.skipDays(1);
  }
  const texts = reminders().map(({ text }) => text);
  expect(texts.length).toBeGreaterThan(40);
  expect(texts.filter((text) => text.includes("critical")).length).toBeLessThan(texts.length / 4);
  expect(texts.join("\n")).not.toMatch(/critical.*%|can wait/);
});

test("a student is welcomed back after a gap, but not after days with nothing due", async () => {
  const { world, me, reminders } = await reminded();
  await me.send("/log acids 17/20 27 Dec, acids 17/20 28 Dec");
  await world.travelTo("2027-01-19T18:00:00Z");
  await world.travelTo("2027-02-10T18:00:00Z");
  expect(reminders().map(({ text }) => text.includes("no need to catch up"))).toEqual([false, true]);
});

test("three days of downtime give one reminder", async () => {
  const { world, reminders } = await reminded();
  await world.restart("2027-01-08T19:00:00Z");
  await world.pass();
  expect(reminders()).toHaveLength(1);
});

test("a reminder over two hours late is not sent at night", async () => {
  const late = await reminded();
  await late.world.restart("2027-01-05T22:30:00Z");
  expect(await arrivals(late, "2027-01-06T19:00:00Z", 30 * MINUTE_MS)).toEqual(["01-06T18:00"]);

  const early = await reminded("04:15");
  await early.world.restart("2027-01-05T06:30:00Z");
  expect(await arrivals(early, "2027-01-05T09:00:00Z", 30 * MINUTE_MS)).toEqual(["01-05T07:00"]);
});

describe.each([
  ["02:30", "2027-03-13T00:00:00Z", "2027-03-15T14:00:00Z", ["03-13T07:30", "03-14T07:30", "03-15T06:30"]],
  ["08:00", "2027-03-13T00:00:00Z", "2027-03-15T14:00:00Z", ["03-13T13:00", "03-14T12:00", "03-15T12:00"]],
  ["01:30", "2027-11-06T00:00:00Z", "2027-11-08T14:00:00Z", ["11-06T05:30", "11-07T05:30", "11-08T06:30"]],
  ["02:30", "2027-11-06T00:00:00Z", "2027-11-08T14:00:00Z", ["11-06T06:30", "11-07T07:30", "11-08T07:30"]],
  ["08:00", "2027-11-06T00:00:00Z", "2027-11-08T14:00:00Z", ["11-06T12:00", "11-07T13:00", "11-08T13:00"]],
])("when New York's clocks change", (time, from, to, expected) => {
  test(`${time} from ${from} comes once a day`, async () => {
    const setup = await reminded(time, "/settings timezone New York");
    setup.world.now = Date.parse(from);
    for (const command of ["/remind off", "/remind on"]) await setup.me.send(command);
    expect(await arrivals(setup, to, 30 * MINUTE_MS)).toEqual(expected);
  });
});

test("/remind off silences critical topics, and a snooze too", async () => {
  const setup = await reminded();
  await setup.me.send("/log moles 1/20");
  await setup.world.travelTo("2027-01-04T18:00:00Z");
  await setup.me.press("Not now", { on: setup.reminders()[0] });
  await setup.me.press(/in an hour/);
  await setup.me.send("/remind off");
  expect(await arrivals(setup, "2027-01-08T00:00:00Z")).toEqual([]);
});

test("a snooze comes once, however often it is pressed", async () => {
  const setup = await reminded();
  await setup.world.travelTo("2027-01-05T18:00:00Z");
  for (let tap = 0; tap < 3; tap++) {
    expect(
      (await setup.me.press(/in an hour/, { on: await setup.me.press("Not now", { on: setup.reminders()[0] }) })).text,
    ).toContain("19:00");
    setup.world.now += 10 * MINUTE_MS;
  }
  expect(await arrivals(setup, "2027-01-06T00:00:00Z", 10 * MINUTE_MS)).toEqual(["01-05T19:00"]);
});

test("a time typed under a reminder is that day's snooze, in place of an earlier one", async () => {
  const setup = await reminded();
  const { world, me } = setup;
  await world.travelTo("2027-01-05T18:00:00Z");
  await me.send("7pm");
  expect((await me.send("8.30pm")).text).toContain("remind you at 20:30");
  expect((await me.send("/remind show")).text).toContain("Next: today at 20:30");
  expect(await arrivals(setup, "2027-01-06T19:00:00Z", 30 * MINUTE_MS)).toEqual(["01-05T20:30", "01-06T18:00"]);
});

test("chosen days, rest days and a pause each hold reminders back", async () => {
  const setup = await reminded("18:00", "/remind days mon-fri", "/settings restdays thu", "/remind pause 2d");
  expect(await arrivals(setup, "2027-01-12T00:00:00Z")).toEqual(["01-06T18:00", "01-08T18:00", "01-11T18:00"]);
  await setup.me.send("/remind pause until 1 Feb");
  expect((await setup.me.press("Resume now")).text).toContain("Next: today at 18:00");
});

test("moving the time later does not bring a second reminder that day", async () => {
  const setup = await reminded();
  await setup.world.travelTo("2027-01-05T18:00:00Z");
  expect((await setup.me.send("/remind 20:00")).text).toContain("Next: tomorrow at 20:00");
  expect(await arrivals(setup, "2027-01-06T21:00:00Z")).toEqual(["01-06T20:00"]);
});

test("unanswered reminders thin to weekly, stop after two months, and come back on any use", async () => {
  const setup = await reminded();
  setup.world.now += 6 * HOUR_MS;
  const days = (await arrivals(setup, "2027-04-01T00:00:00Z", 24 * HOUR_MS)).map((time) => time.slice(0, 5));
  expect(days.slice(5, 9)).toEqual(["01-10", "01-11", "01-18", "01-25"]);
  expect(days.at(-1)).toBe("03-06");
  expect(setup.reminders().at(-1).text).toContain("my last reminder");
  await setup.me.send("/help");
  expect(await arrivals(setup, "2027-04-03T00:00:00Z", 24 * HOUR_MS)).toHaveLength(2);
});

test("a reminder's buttons work days later", async () => {
  const { world, me, reminders } = await reminded();
  await world.travelTo("2027-01-05T18:00:00Z");
  await world.restart("2027-01-09T12:00:00Z");
  await me.press("Good", { on: reminders()[0] });
  expect(world.topic(me, "acids").last_reviewed).toBe("2027-01-09");
});

test("a time that came with nothing due can be moved later the same day", async () => {
  const { world, me } = await student();
  await me.send("/remind 13:00");
  await world.travelTo("2027-01-04T13:00:00Z");
  await me.send("/topics add acids");
  await me.send("/remind 18:00");
  await world.travelTo("2027-01-04T18:00:00Z");
  expect(me.inbox().at(-1).text).toContain("Today: 1 topic");
});
