// Measures the built program at 100,000 students: npm run bench [-- commands reminders imports memory]
// The script in package.json gives Node the heap flags that src/main.ts sets.
import { join } from "node:path";
import { runCleanups, scratchFolder } from "../test/support/cleanup.js";
import { commandTimes } from "./commands.js";
import type { Result } from "./measure.js";
import { populate } from "./population.js";
import { bigImports, memoryOverCommands, reminderRush } from "./served.js";
import { printTable } from "./table.js";

const STUDENTS = 100_000;

const folder = scratchFolder();
const [large, small] = [join(folder, "large.db"), join(folder, "small.db")];
const PARTS: Record<string, () => Promise<Result[]>> = {
  commands: () => commandTimes(large, small, STUDENTS),
  reminders: () => reminderRush(large),
  imports: () => bigImports(large),
  memory: () => memoryOverCommands(large, STUDENTS),
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const results: Result[] = [];
try {
  const unknown = wanted.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`There is no part ${unknown}. The parts are: ${Object.keys(PARTS).join(", ")}`);
  console.error("Building the students…");
  populate(large, STUDENTS);
  populate(small, STUDENTS / 10);
  for (const name of wanted) {
    console.error(`Measuring ${name}…`);
    results.push(...(await PARTS[name]()));
  }
} finally {
  printTable(
    ["Work", "Measured", "Beside", "Target", "Met"],
    results.map(({ work, figure, floor, target, isMet }) => [work, figure, floor, target, isMet ? "yes" : "**no**"]),
  );
  await runCleanups();
}
process.exit(results.every(({ isMet }) => isMet) ? 0 : 1);
