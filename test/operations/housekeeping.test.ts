import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startHousekeeping } from "../../src/operations/housekeeping.js";
import { onCleanup } from "../support/cleanup.js";
import { student } from "../support/world.js";

test("old rows are pruned, marks are kept, and only the latest daily backups stay", async () => {
  const { world, me } = await student("telegram");
  for (const text of ["/log acids 17/20", "/remind test", "/log moles 8", "/link"]) await me.send(text);
  const fail = ({ err }) => expect.unreachable(err);
  const housekeeping = startHousekeeping(world.services, 2, { info: () => undefined, warn: fail, error: fail });
  onCleanup(housekeeping.stop);
  const counts = () => ["events", "outbox", "changes", "drafts", "codes", "history"].map((table) => world.count(table));
  await housekeeping.round();
  expect(counts()).toEqual([4, 1, 1, 1, 1, 1]);

  writeFileSync(join(world.folder, "backups/ebbing-mine.db"), "");
  for (const days of [4, 27]) {
    world.now += days * 86_400_000;
    await housekeeping.round();
  }
  expect(counts()).toEqual([0, 0, 0, 0, 0, 1]);
  expect(readdirSync(join(world.folder, "backups"))).toEqual([
    "ebbing-2027-01-08.db",
    "ebbing-2027-02-04.db",
    "ebbing-mine.db",
  ]);
});
