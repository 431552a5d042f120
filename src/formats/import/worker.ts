import { parentPort, workerData } from "node:worker_threads";
import { Refusal } from "../../core/refusal.js";
import { english } from "../../language/translator.js";
import type { Job, Report } from "./offload.js";
import { readFile } from "./read.js";
import { Ambiguity } from "./reading.js";

const { bytes, context } = workerData as Job;
const report = (message: Report): void => parentPort?.postMessage(message);

try {
  report({ reading: await readFile(bytes, { ...context, onProgress: (rows) => report({ rows }) }) });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  report({
    cause: error.message || english.textOf(error.reason),
    question: error instanceof Ambiguity ? error.question : undefined,
  });
}
