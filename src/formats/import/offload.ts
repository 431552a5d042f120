import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { Ambiguity, type FileQuestion, type FileReading, type ReadContext } from "./reading.js";

export interface Job {
  bytes: Uint8Array;
  context: ReadContext;
}

export type Report = { reading: FileReading } | { rows: number } | { reason: Message; question?: FileQuestion };

/** A worker runs built code, so this goes by way of the package's root, which is as far from `src` as from `dist`. */
const WORKER = new URL("../../../dist/formats/import/worker.js", import.meta.url);
const LONGEST_READ_MS = 30_000;
const MOST_HEAP_MB = 256;
const MOST_WAITING = 20;
/** Taking in a big reading holds up other students, and so does storing it. Nobody should wait for both. */
const BREATHER_MS = 50;
const TOO_MUCH = message("file.tooMuchWork");

/** One at a time bounds the memory, however many students import at once. */
const queue = new PQueue({ concurrency: 1 });

/** Reads a file on another thread, so that no file can stall or crash the bot. */
export function readInWorker(bytes: Uint8Array, whole: ReadContext): Promise<FileReading> {
  if (queue.size >= MOST_WAITING) throw new Refusal(message("file.tooManyWaiting"));
  const { now, today, calendarDay, zone, dayStartHour, dates, outOf, onProgress } = whole;
  const workerData: Job = { bytes, context: { now, today, calendarDay, zone, dayStartHour, dates, outOf } };
  return queue.add(async () => {
    const worker = new Worker(WORKER, {
      workerData,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MOST_HEAP_MB },
    });
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<FileReading>((resolve, reject) => {
        timer = setTimeout(reject, LONGEST_READ_MS, new Refusal(TOO_MUCH));
        worker.on("error", (error: NodeJS.ErrnoException) =>
          reject(error.code === "ERR_WORKER_OUT_OF_MEMORY" ? new Refusal(TOO_MUCH) : error),
        );
        worker.on("message", (report: Report) => {
          if ("rows" in report) onProgress?.(report.rows);
          else if ("reading" in report) resolve(report.reading);
          else reject(report.question ? new Ambiguity(report.reason, report.question) : new Refusal(report.reason));
        });
      });
    } finally {
      clearTimeout(timer);
      await Promise.all([worker.terminate(), sleep(BREATHER_MS)]);
    }
  });
}
