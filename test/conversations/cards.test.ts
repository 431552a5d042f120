import { describe, expect, test } from "vitest";
import { apkg, CREATED_AT } from "../support/anki.js";
import { importFor } from "../support/files.js";
import { labels, PLATFORMS, student } from "../support/world.js";

async function withCards(cards, platform?) {
  const { world, me } = await student(platform);
  await importFor(world, me, apkg(cards));
  return { world, me };
}

describe.each(PLATFORMS)("on %s", (platform) => {
  test("a long back is shown whole, in pages", async () => {
    const sentences = Array.from({ length: 250 }, (_, index) => `Step ${index} comes next.`);
    const { me } = await withCards([{ fields: ["The steps", sentences.join(" ")] }], platform);
    await me.send("/review");
    let shown = (await me.press("Show answer")).text;
    while (labels(me.last).includes("Next ›")) shown += (await me.press("Next ›")).text;
    expect(sentences.filter((sentence) => !shown.includes(sentence))).toEqual([]);
    expect((await me.press("Good")).text).toContain("today done");
  });

  test("code keeps its indent", async () => {
    const { me } = await withCards(
      [{ fields: ["Print each", "<pre>for a in b:<br>&nbsp;&nbsp;&nbsp;&nbsp;print(a)</pre>"] }],
      platform,
    );
    await me.send("/review");
    expect((await me.press("Show answer")).text).toContain("for a in b:\n    print(a)");
  });

  test("a card is edited and suspended from the round, and a card with no back is a prompt", async () => {
    const { world, me } = await withCards([{ fields: ["pero", "dog"] }, { fields: ["Play a scale", ""] }], platform);
    await me.send("/review");
    await me.press("Show answer");
    expect((await me.press("Edit card", { answer: "perro -> dog" })).text).toMatch(/Saved.*perro/s);
    await me.press("Show answer");
    const prompt = await me.press("Suspend");
    expect([prompt.text, labels(prompt)]).toEqual([
      expect.stringContaining("Play a scale"),
      expect.not.arrayContaining(["Show answer"]),
    ]);
    await me.press("Good");
    await world.skipDays(1);
    expect((await me.send("/due")).text).toContain("1 card");
  });
});

test("a typed cloze makes a card for each gap, which is typed and is marked in the answer", async () => {
  const { world, me } = await student("telegram");
  expect((await me.send("The {{nucleus}} holds {{DNA}}")).text).toContain("2 cards");
  expect((await me.send("/review")).text).toContain("The [...] holds DNA");
  expect((await me.send("nucleus")).text).toContain("Right");
  await world.skipDays(1);
  await me.send("/review");
  expect((await me.press("Show answer")).raw).toContain("The <b>nucleus</b> holds DNA");
});

describe("figures", () => {
  const TODAY = Math.floor((Date.parse("2027-01-04T12:00Z") - CREATED_AT) / 86_400_000);
  const reviewed = (index, due, last = 3) => ({
    fields: [`word ${index}`, "meaning"],
    type: 2,
    due: TODAY + due,
    ivl: 10,
    factor: 2_500,
    reviews: [
      ["2026-12-01", 3],
      ["2026-12-02", 3],
      ["2026-12-30", last],
    ],
  });
  const fresh = (count) => Array.from({ length: count }, (_, index) => ({ fields: [`new ${index}`, "meaning"] }));

  test("count what is learned, recalled and coming", async () => {
    const { me } = await withCards(Array.from({ length: 20 }, (_, index) => reviewed(index, 3, index < 5 ? 1 : 3)));
    expect((await me.send("/stats Deck")).text).toMatch(/20 cards.*learned.*remembered 75%.*this week: 20/s);
    expect((await me.press("Workload")).text).toMatch(/[2-9]\d reviews in the next 30 days/);
  });

  test("say when a backlog stops new cards, and spreading it lets them in", async () => {
    const { world, me } = await withCards([
      ...Array.from({ length: 30 }, (_, index) => reviewed(index, -1)),
      ...fresh(5),
    ]);
    await me.send("/settings cards 10");
    expect((await me.send("/due")).text).toContain("New cards are on hold");
    expect((await me.press("Spread the old ones out")).text).toContain("until Fri 8 Jan");
    expect((await me.send("/stats")).text).toContain("Left today: 12");
    await me.send("/undo");
    expect([(await me.send("/due")).text.includes("on hold"), world.count("topics")]).toEqual([true, 35]);
  });

  test("say what pace gets a deck through before its exam", async () => {
    const { me } = await withCards(fresh(300));
    await me.send("/exam add Deck 14 Jan");
    expect((await me.send("/plan")).text).toContain("won’t get through 300 new cards before Deck. 30 a day");
    await me.press("30 new cards a day");
    expect((await me.send("/plan")).text).toContain("get through 300 new cards in time");
  });
});
