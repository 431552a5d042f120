import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BOT_PLATFORMS, PLATFORMS, student, World } from "../support/world.js";

const own = (history: string) => `{"format":"ebbing","version":1,"topics":[{"history":${history}}]}`;
const gzipped = (text: string) => ({ name: "ebbing.json.gz", bytes: gzipSync(text) });

test("hostile JSON is refused by its cause", async () => {
  const { me } = await student("discord");
  for (const [history, cause] of [
    [`[${"{},".repeat(7_000_000)}{}]`, "too many entries"],
    [`[${"{},".repeat(510_000)}{}]`, "too many entries"],
    [`[${"0,".repeat(7_000_000)}0]`, "too many entries"],
    ["[".repeat(7_000_000), "nested over 32 levels"],
  ])
    expect((await me.send("/import", gzipped(own(history)))).text).toContain(cause);
});

test("brackets inside a name are not counted", async () => {
  const { me } = await student();
  await me.send(`/log ${'\\"['.repeat(33)} 17/20`);
  const { file } = await me.send("/export");
  expect((await me.send("/import", file)).text).toMatch(/already/);
});

test.each(PLATFORMS)("on %s a file can be sent from the import's button", async (platform) => {
  const { me } = await student(platform);
  await me.send("/import");
  await me.press("Send a file", { answer: { name: "marks.csv", bytes: Buffer.from("Topic,Mark\nacids,17/20") } });
  expect((await me.press("Import")).text).toContain("1 mark");
});

test.each(BOT_PLATFORMS)("on %s a student with much data has the same conversation", async (platform) => {
  const world = await World.open(platform);
  const me = world.person();
  const rows = Array.from({ length: 600 }, (_, index) => `Unit ${index}x,17/20`);
  await me.send("/import", { name: "marks.csv", bytes: Buffer.from(`Topic,Mark\n${rows.join("\n")}`) });
  await me.press("Import");
  expect((await me.send("/stats")).file.bytes.length).toBeGreaterThan(5_000);
  await me.send("/topics rename Unit 7x");
  await (platform === "discord" ? me.press("Type your answer", { answer: "Acids" }) : me.send("Acids"));
  expect((await me.send("/log Acids 3/20")).text).toContain("Acids 3/20");
  expect((await me.press("Undo")).text).toContain("Undone");
  await me.send("/remind test");
  await world[platform].until(() => me.inbox().some(({ text }) => text.includes("Test reminder")));
  expect((await world.person(1, { groupChat: { id: "7" } }).send("/group join")).text).toContain("board");
});
