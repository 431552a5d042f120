import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";

test("the demo shows a board, a due list and a reminder, and leaves nothing behind", async () => {
  const folder = scratchFolder();
  const { code, stdout, stderr } = await ebbing(folder, ["demo", "--now", "2027-01-20T10:00:00Z"], "/skip\n/skip 5\n", {
    TMPDIR: folder,
  });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(
    /first minute.*What are you working on.*1 of 5.*2 of 5.*Otter \(sample\) · \d+ points.*topics for today.*🔔 Reminder.*Last week/s,
  );
  expect(readdirSync(folder)).toEqual([]);
});
