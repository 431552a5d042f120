import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";

// A folder for each release that changed a format. Its files are never made again.
const RELEASES = fileURLToPath(new URL("../fixtures/releases", import.meta.url));

const CHATS = {
  "0.1.0": ["/leaderboard all\n/undo\n", /me · \d+ points.*Undone: the mark 17\/20 for Supply/s],
  e5e0498: ["/paper list\n/undo\n", /June Paper 1.*Undone: adding a question to la gata/s],
};

test.each(readdirSync(RELEASES))("the database and the export of %s open whole", async (release) => {
  const folder = scratchFolder();
  const fixture = (name) => join(RELEASES, release, name);
  const run = async (db, args, input) =>
    (await ebbing(folder, [...args, "--db", db, "--now", "2026-12-03"], input)).stdout;
  const parse = (name) => JSON.parse(readFileSync(fixture(name)));
  const { exportedAt: _, version: __, ...everything } = parse("export.json");
  // A release counted a note as a question, and the tests of its upgrade check the counts.
  const report = JSON.parse(readFileSync(fixture("report.json")), (key, value) =>
    key === "question_count" || key === "calculated_at" ? undefined : value,
  );
  writeFileSync(join(folder, "old.db"), gunzipSync(readFileSync(fixture("ebbing.db.gz"))));

  const [exported] = await Promise.all([run("old.db", ["export"]), run("new.db", ["import", fixture("export.json")])]);
  expect(JSON.parse(exported)).toMatchObject(everything);
  for (const printed of await Promise.all(["old.db", "new.db"].map((db) => run(db, ["report"])))) {
    expect(JSON.parse(printed)).toMatchObject(report);
  }
  expect(await run("old.db", ["doctor"])).toContain("Stored state equals replay");
  expect(await run("old.db", ["chat"], CHATS[release][0])).toMatch(CHATS[release][1]);
});
