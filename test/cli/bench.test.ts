import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

// The compiler does not read bench/, so a renamed export would otherwise go unnoticed until the next measurement.
test("the benchmark finds everything that it imports", () => {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const { stderr } = spawnSync(process.execPath, ["--import", "tsx", "bench/scale.ts", "none"], {
    cwd,
    encoding: "utf8",
  });
  expect(stderr).toContain("There’s no part none");
});
