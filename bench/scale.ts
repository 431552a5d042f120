// Measures the built program: npm run bench [-- commands reminders imports cards media questions courses games decks crowds stalls rushes everything refusals memory --students 100000]
// The script in package.json gives Node the heap flags that src/main.ts sets.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { runCleanups, scratchFolder } from "../test/support/cleanup.js";
import { bigDeck } from "./cards.js";
import { commandTimes } from "./commands.js";
import { bigCourse } from "./courses.js";
import { crowds } from "./crowds.js";
import { hugeDecks } from "./decks.js";
import { everything } from "./everything.js";
import { liveRounds } from "./games.js";
import { bigImports } from "./imports.js";
import type { Result } from "./measure.js";
import { mediaDeck } from "./media.js";
import { memoryOverCommands } from "./memory.js";
import { populate } from "./population.js";
import { bigBanks } from "./questions.js";
import { refusals } from "./refusals.js";
import { reminderRush } from "./reminders.js";
import { rushes } from "./rushes.js";
import { stalls } from "./stalls.js";
import { printTable } from "./table.js";

const { values, positionals } = parseArgs({
  options: { students: { type: "string", default: "100000" } },
  allowPositionals: true,
});
// Every part takes its own size as a share of this.
const STUDENTS = Number(values.students);
if (!(STUDENTS > 0 && STUDENTS % 2_000 === 0)) throw new Error("--students must be a multiple of 2000.");

const folder = scratchFolder();
const [large, small] = [join(folder, "large.db"), join(folder, "small.db")];
const PARTS: Record<string, () => Promise<Result[]>> = {
  commands: () => commandTimes(large, small, STUDENTS),
  reminders: () => reminderRush(large, STUDENTS),
  imports: () => bigImports(large, STUDENTS),
  cards: () => bigDeck(large, STUDENTS),
  media: () => mediaDeck(large, STUDENTS),
  questions: () => bigBanks(large, STUDENTS),
  courses: () => bigCourse(large, STUDENTS),
  games: () => liveRounds(large, STUDENTS),
  decks: () => hugeDecks(large, STUDENTS),
  crowds: () => crowds(large, STUDENTS),
  stalls: () => stalls(large, STUDENTS),
  rushes: () => rushes(large, STUDENTS),
  everything: () => everything(STUDENTS),
  refusals: () => refusals(large),
  // On students of its own, as it changes their languages and expects their first topics.
  memory: () => {
    const fresh = join(folder, "fresh.db");
    populate(fresh, STUDENTS);
    return memoryOverCommands(fresh, STUDENTS);
  },
};
const wanted = positionals.length > 0 ? positionals : Object.keys(PARTS);
const results: Result[] = [];
try {
  const unknown = wanted.find((name) => !(name in PARTS));
  if (unknown) throw new Error(`There’s no part ${unknown}. The parts are: ${Object.keys(PARTS).join(", ")}`);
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
