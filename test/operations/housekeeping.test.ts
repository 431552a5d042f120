import { existsSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { startHousekeeping } from "../../src/operations/housekeeping.js";
import { DAY_MS } from "../../src/scheduling/day.js";
import { onCleanup } from "../support/cleanup.js";
import { student } from "../support/world.js";

async function keptHouse() {
  const { world, me } = await student("telegram");
  for (const text of ["/log acids 17/20", "/remind test", "/log moles 8", "/link"]) await me.send(text);
  const fail = ({ err }) => expect.unreachable(err);
  const housekeeping = startHousekeeping(world.services, 2, { info: () => undefined, warn: fail, error: fail });
  onCleanup(housekeeping.stop);
  await housekeeping.round();
  return {
    world,
    me,
    counts: () => ["events", "outbox", "changes", "drafts", "codes", "history"].map((table) => world.count(table)),
    backups: () => readdirSync(join(world.folder, "backups")),
    roundsAfter: async (...steps) => {
      for (const days of steps) {
        world.now += days * DAY_MS;
        await housekeeping.round();
      }
    },
  };
}

test("old rows are pruned, marks are kept, and only the latest daily backups stay", async () => {
  const { world, counts, backups, roundsAfter } = await keptHouse();
  expect(counts()).toEqual([4, 1, 1, 1, 1, 1]);
  writeFileSync(join(world.folder, "backups/ebbing-mine.db"), "");
  await roundsAfter(4, 27, 0);
  expect(counts()).toEqual([0, 0, 0, 0, 0, 1]);
  expect(backups()).toEqual(["ebbing-2027-01-08.db", "ebbing-2027-02-04.db", "ebbing-mine.db"]);
});

test("a round with the clock a year ahead prunes nothing, and its backup does not stay", async () => {
  const { counts, backups, roundsAfter } = await keptHouse();
  await roundsAfter(365, -365);
  expect(counts()).toEqual([4, 1, 1, 1, 1, 1]);
  await roundsAfter(1);
  expect(backups()).toEqual(["ebbing-2027-01-04.db", "ebbing-2027-01-05.db"]);
});

test("copies left by a restore, an upgrade or a crash go within 30 days", async () => {
  const { world, roundsAfter } = await keptHouse();
  const copies = ["ebbing.db.before-restore-20270104110000000", "backups/ebbing-before-upgrade-4.db"];
  const unfinished = [
    "ebbing.db.incoming.7.partial",
    "ebbing.db.incoming",
    "backups/ebbing-before-upgrade-4.db.7.partial",
  ];
  const all = [...copies, ...unfinished, "ebbing.db.before-restore-mine"];
  for (const name of all) {
    writeFileSync(join(world.folder, name), "");
    utimesSync(join(world.folder, name), new Date(world.now), new Date(world.now));
  }
  const left = () => all.filter((name) => existsSync(join(world.folder, name)));
  await roundsAfter(2, 0);
  expect(left()).toEqual([...copies, "ebbing.db.before-restore-mine"]);
  await roundsAfter(27.5, 0);
  expect(left()).toEqual(["ebbing.db.before-restore-mine"]);
});

test("what is erased while another connection reads leaves the file once that reader has gone", async () => {
  const { world, me } = await keptHouse();
  await me.send("/log Supersecret 17/20");
  const reader = new Sqlite(join(world.folder, "ebbing.db"));
  reader.exec("begin; select count(*) from topics");
  await me.send("/deletedata");
  await me.press("Delete everything");
  expect(world.databaseBytes()).toContain("Supersecret");
  reader.close();
  await expect.poll(() => world.databaseBytes().includes("Supersecret"), { timeout: 10_000 }).toBe(false);
});
