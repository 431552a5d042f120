// The long run of the kill test: npm run bench:faults -- --kills 200 --seed 1
import { parseArgs } from "node:util";
import { runCleanups } from "../test/support/cleanup.js";
import { killRepeatedly } from "../test/support/kills.js";

const { values } = parseArgs({
  options: { kills: { type: "string", default: "200" }, seed: { type: "string", default: "1" } },
});
const result = await killRepeatedly(Number(values.kills), Number(values.seed)).finally(runCleanups);
console.log(result);
process.exit(result.problems.length > 0 ? 1 : 0);
