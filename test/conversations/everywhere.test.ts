import { describe, expect, test } from "vitest";
import { labels, PLATFORMS, student } from "../support/world.js";

const HOSTILE_NAMES = [
  "K_a <acids> & *bases*",
  "@everyone",
  "微分積分",
  "x".repeat(100),
  "<@123> `code` [a](https://example.com) ||b||",
  "# /start \\",
  "الجبر",
];

describe.each(PLATFORMS)("on %s", (platform) => {
  test("log, restart, one reminder the next day, a tap, and the schedule moves", async () => {
    const { world, me } = await student(platform);
    await me.send("/log acids 17/20");
    await me.press("Remind me at 18:00");
    await world.restart("2027-01-05T17:59:00Z");
    const before = me.inbox().length;

    await world.travelTo("2027-01-05T18:00:00Z");
    await world.restart("2027-01-05T18:05:00Z");
    const [reminder, ...others] = me.inbox().slice(before);
    expect(others).toEqual([]);
    expect(reminder.text).toContain("acids · 85%, yesterday");

    const updated = await me.press("Good", { on: reminder });
    expect(updated.text).toContain("That’s today done");
    if (platform !== "terminal") expect(updated).toMatchObject({ id: reminder.id, edits: 1 });
    expect(world.topic(me, "acids")).toMatchObject({ due_date: "2027-01-11", total_reviews: 2 });
  });

  test("ten taps on one button record once", async () => {
    const { world, me } = await student(platform);
    await me.send("/topics add acids; moles");
    const list = await me.send("/review");
    for (let tap = 0; tap < 10; tap++) await me.press("Good", { on: list });
    const question = await me.send("/log moles 8");
    for (let tap = 0; tap < 3; tap++) await me.press("8/10", { on: question });
    expect(world.count("history")).toBe(2);
  });

  test("another student's press records nothing", async () => {
    const { world, me } = await student(platform);
    await me.send("/topics add acids");
    const list = await me.send("/review");
    expect((await world.person(2).press("Good", { on: list })).text).toContain("someone else’s");
    expect([world.count("history"), world.count("students")]).toEqual([0, 1]);
  });

  test("/review goes one topic at a time, ends with a summary, and offers one further round", async () => {
    const { world, me } = await student(platform);
    await me.send("/settings limit 4");
    await me.send("/log acids 17/20 yesterday, moles 17/20 yesterday, waves 17/20 yesterday, forces 17/20 yesterday");
    const card = await me.send("/review");
    expect(labels(card)).toEqual(["Forgot", "Hard", "Good", "Easy", "Enter mark", "Skip", "Later", "Done for now"]);
    expect((await me.press(/Forgot/)).text).toContain("moles · 85%, yesterday");
    await me.press("Enter mark", { answer: "19/20" });
    expect((await me.press("Later")).text).toContain("leave waves until Mon 11 Jan");
    expect((await me.press("Skip")).text).toMatch(
      /Done for now. Your marks averaged 95%.*moles 85% → 95%.*another look:\n• acids/s,
    );
    await me.press("Keep going");
    expect((await me.press(/Easy/)).text).toContain("That’s today done");
    expect(labels(me.last)).toEqual(expect.arrayContaining(["Try the misses again"]));
    await me.press("Undo");
    expect(world.topic(me, "forces").total_reviews).toBe(1);
  });

  test("awkward names arrive intact in every message", async () => {
    const { world, me } = await student(platform);
    await me.send("/settings limit 8");
    await me.send("/remind at 18:00");
    for (const name of HOSTILE_NAMES) expect((await me.send(`/log ${name} 17/20`)).text).toContain(name);
    await world.travelTo("2027-01-05T18:00:00Z");
    expect(me.inbox().at(-1).text).toContain(HOSTILE_NAMES[0]);
    for (const command of ["/due", "/due all", "/topics list"]) {
      const { text } = await me.send(command);
      for (const name of HOSTILE_NAMES) expect(text).toContain(name);
    }
    expect((await me.send("/log @everyone 17/20 @here")).text).toContain("@everyone 17/20");
  });

  test("500 due topics with the longest names fit in every message", async () => {
    const { world, me } = await student(platform);
    await me.send("/settings limit 200");
    await me.send("/remind at 18:00");
    for (let batch = 0; batch < 10; batch++) {
      const marks = Array.from({ length: 50 }, (_, index) => `${String(batch * 50 + index).padEnd(100, "*")} 17/20`);
      expect((await me.send(`/log ${marks.join("\n")}`)).text).toMatch(/more marks, all logged/);
    }
    await world.travelTo("2027-01-09T18:00:00Z");
    expect(me.inbox().at(-1).text).toMatch(/Today: 200 topics.*1 of 10/s);
    expect((await me.send("/due")).text).not.toContain("300");
    expect((await me.send("/review")).text).toContain("1 of 10");
    for (const command of ["/due all", "/topics list"]) {
      await me.send(command);
      expect((await me.press(/Next/)).text).toContain("page 2 of");
    }
  });

  test("every setting can be changed from its button", async () => {
    const { world, me } = await student(platform);
    await me.send("/settings show");
    const menu = await me.press("More");
    const answers = {
      "Time zone": "Tokyo",
      "Daily limit": "12",
      "Pass mark": "55%",
      "Rest days": "sun",
      "Freshness target": "0.8",
      "Day starts": "02:00",
      "Starting ease": "2,3",
    };
    for (const [label, answer] of Object.entries(answers)) await me.press(label, { on: menu, answer });
    await me.press("Rules", { on: menu });
    await me.press("exam");
    expect(world.contextOf(me).student).toMatchObject({
      zone: "Asia/Tokyo",
      dailyLimit: 12,
      passMark: 55,
      restDays: 64,
      target: 0.8,
      dayStartHour: 2,
      startingEase: 230,
      ruleSet: "exam",
    });
  });

  test("/help lists the commands, and explains each", async () => {
    const { me } = await student(platform);
    const names = [...(await me.send("/help all")).text.matchAll(/^\/(\w+)/gm)].map(([, name]) => name);
    expect(names).toEqual(
      expect.arrayContaining(["log", "due", "review", "undo", "topics", "remind", "settings", "start"]),
    );
    for (const name of names) expect((await me.send(`/help ${name}`)).text).toContain(`/${name}`);
  });
});
