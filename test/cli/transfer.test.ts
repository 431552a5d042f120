import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";

test("ebbing import stores nothing until the file is settled, and export gives it back", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "a.csv"), "Topic,Mark,Date\nacids,17,03/04/2026\nmoles,x,03/04/2026");
  const run = (...flags) => ebbing(folder, ["import", "a.csv", "--now", "2027-01-04", ...flags]);
  const settled = ["--dates", "dmy", "--out-of", "20"];
  const [unsure, bad] = await Promise.all([run(), run(...settled)]);
  expect(unsure).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("--dates dmy") });
  expect(bad).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/Row 3.*--skip-bad/s) });
  expect((await run(...settled, "--skip-bad", "--dry-run")).stdout).toContain("Nothing was stored");
  expect((await run(...settled, "--skip-bad")).stdout).toContain("Imported 1 topic and 1 mark");
  expect((await ebbing(folder, ["export", "--format", "csv"])).stdout).toContain("2026-04-03,,,acids,17,20");
});
