import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";

// A folder for each release that changed a format. Its files are never made again.
const RELEASES = fileURLToPath(new URL("../fixtures/releases", import.meta.url));

test.each(readdirSync(RELEASES))("the database and the export of %s open whole", async (release) => {
  const folder = scratchFolder();
  const fixture = (name) => join(RELEASES, release, name);
  const run = async (db, args, input) =>
    (await ebbing(folder, [...args, "--db", db, "--now", "2026-12-03"], input)).stdout;
  const [report, { exportedAt: _, version: __, ...everything }] = ["report.json", "export.json"].map((name) =>
    JSON.parse(readFileSync(fixture(name))),
  );
  writeFileSync(join(folder, "old.db"), gunzipSync(readFileSync(fixture("ebbing.db.gz"))));

  const [exported] = await Promise.all([run("old.db", ["export"]), run("new.db", ["import", fixture("export.json")])]);
  expect(JSON.parse(exported)).toMatchObject(everything);
  for (const printed of await Promise.all(["old.db", "new.db"].map((db) => run(db, ["report"])))) {
    expect(JSON.parse(printed)).toMatchObject(report);
  }
  expect(await run("old.db", ["doctor"])).toContain("Stored state equals replay");
  expect(await run("old.db", ["chat"], "/leaderboard all\n/group adopt\n/undo\n")).toMatch(
    /me · \d+ points.*already.*Undone: the mark 17\/20 for Supply/s,
  );
});
