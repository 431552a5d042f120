import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { rehearseImport } from "../../src/study/import/apply.js";
import { onCleanup } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";
import { DiscordPerson, TelegramPerson } from "../support/people.js";
import { deployment, workersOf } from "../support/served.js";
import { student } from "../support/world.js";

const [TOPICS, MARKS] = [3_000, 12_000];
const rows = Array.from(
  { length: MARKS },
  (_, n) => `Biology,Unit ${n % TOPICS}x,${n % 101}%,2026-0${1 + Math.floor(n / TOPICS)}-15`,
);
const FILE = { name: "marks.csv", bytes: Buffer.from(`Subject,Topic,Mark,Date\n${rows.join("\n")}`) };

async function served() {
  const { folder, discord, telegram, serve } = await deployment();
  const bot = { run: await serve() };
  const client = new Sqlite(join(folder, "data/ebbing.db"), { readonly: true });
  onCleanup(() => client.close());
  const count = (rest: string) => client.prepare(`select count(*) from ${rest}`).pluck().get();
  const marksOf = ({ caller }) =>
    count(
      `history join topics on topics.id = topic_id join accounts using (student_id) where user_id = '${caller.userId}'`,
    );
  const me = new DiscordPerson(discord, 2);
  await me.send("/log acids 17/20");
  await me.send("/import", FILE);

  /** Waits until a change has stored some of its marks and not all. */
  async function untilHalfway() {
    const before = count("history");
    while (!count("students where unsettled_change_id not null") || count("history") === before) await sleep(1);
  }
  const killWorkers = () => workersOf(bot.run).map((pid) => process.kill(pid, "SIGKILL"));
  async function killEverything() {
    killWorkers();
    bot.run.child.kill("SIGKILL");
    await bot.run.exited;
    bot.run = await serve();
  }
  const expectSound = async () => {
    expect(count("students where unsettled_change_id not null")).toBe(0);
    expect((await ebbing(folder, ["doctor"])).code).toBe(0);
  };
  return { me, telegram, count, marksOf, untilHalfway, killWorkers, killEverything, expectSound };
}

const ignored = (reply: Promise<unknown>) => void reply.catch(() => undefined);

describe.runIf(process.platform === "linux")("a large change", { timeout: 60_000 }, () => {
  test("lets another student's mark in before it ends", async () => {
    const { me, telegram, marksOf, untilHalfway, count } = await served();
    const importing = me.press("Import");
    await untilHalfway();
    expect((await new TelegramPerson(telegram, 1).send("/log moles 3/20")).text).toContain("3/20 (15%)");
    await importing;
    expect(marksOf(me)).toBe(MARKS + 1);
    expect(count("history where id > (select id from history where value = '3/20')")).toBeGreaterThan(0);
  });

  test("runs again when its process is killed, and so does what waited behind it, with nothing doubled", async () => {
    const { me, telegram, marksOf, untilHalfway, killWorkers, expectSound } = await served();
    const other = new TelegramPerson(telegram, 1);
    const importing = me.press("Import");
    await untilHalfway();
    const logging = other.send(`/log ${Array.from({ length: 20 }, (_, n) => `Part ${n}x 9/20`).join(", ")}`);
    killWorkers();
    expect((await importing).text).toContain("Imported 3,000 topics and 12,000 marks");
    expect((await logging).text).toMatch(/9\/20|That’s saved/);
    expect([marksOf(me), marksOf(other)]).toEqual([MARKS + 1, 20]);
    await expectSound();
  });

  test("leaves nothing of an import when the bot is killed, and the file can still be confirmed", async () => {
    const { me, marksOf, count, untilHalfway, killEverything, expectSound } = await served();
    const preview = me.last;
    ignored(me.press("Import"));
    await untilHalfway();
    await killEverything();
    expect([marksOf(me), count("topics")]).toEqual([1, 1]);
    await expectSound();
    expect((await me.press("Import", { on: preview })).text).toContain("12,000 marks");
  });

  test.each([
    ["a deletion is taken back", "/topics delete Biology", MARKS + 1],
    ["an undo is finished", "/undo", 1],
  ])("is whole after a kill: %s", async (_, command, expected) => {
    const { me, marksOf, untilHalfway, killEverything, expectSound } = await served();
    await me.press("Import");
    ignored(me.send(command));
    await untilHalfway();
    await killEverything();
    expect(marksOf(me)).toBe(expected);
    await expectSound();
  });

  test("leaves two accounts apart when the bot is killed while it links them", async () => {
    const { me, telegram, marksOf, untilHalfway, killEverything, expectSound } = await served();
    const other = new TelegramPerson(telegram, 1);
    await me.press("Import");
    await other.send("/log moles 3/20");
    await me.send(/\/link \S+/.exec((await other.send("/link")).text)[0]);
    ignored(me.press(/Yes/));
    await untilHalfway();
    await killEverything();
    expect([marksOf(me), marksOf(other)]).toEqual([MARKS + 1, 1]);
    await expectSound();
  });
});

test("a preview is worked out while another program holds the write lock", async () => {
  const { world, me } = await student();
  await me.send("/log acids 17/20");
  const other = new Sqlite(join(world.folder, "ebbing.db"));
  onCleanup(() => other.close());
  other.exec("begin immediate");
  const topics = [
    { subject: "", section: "", name: "acids", entries: [] },
    { subject: "", section: "", name: "moles", entries: [] },
  ];
  expect(rehearseImport(world.contextOf(me), [{ topics }])).toMatchObject({ newTopics: 1, repeatedTopics: 1 });
  other.exec("rollback");
  expect(world.count("topics")).toBe(1);
});
