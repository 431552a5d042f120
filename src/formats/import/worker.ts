import { parentPort, workerData } from "node:worker_threads";
import { Refusal } from "../../core/refusal.js";
import type { Job, Report } from "./offload.js";
import { readFile } from "./read.js";
import { Ambiguity } from "./reading.js";

const { bytes, context } = workerData as Job;
const report = (news: Report): void => parentPort?.postMessage(news);

try {
  report({ reading: await readFile(bytes, { ...context, onProgress: (rows) => report({ rows }) }) });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  report({
    reason: error.reason,
    question: error instanceof Ambiguity ? error.question : undefined,
  });
}
