import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import PQueue from "p-queue";
import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import type { Job, RunJob } from "../../dispatch/long-work.js";
import type { App } from "../app.js";
import type { Order, Report } from "./messages.js";

export interface LongWork {
  runJob: RunJob;
  stop: () => Promise<void>;
}

/** It runs built code, so this goes by way of the package's root, which is as far from `src` as from `dist`. */
const ENTRY = new URL("../../../dist/cli/long-work/process.js", import.meta.url);
/** A thread would not do: one large allocation past its heap limit ends the whole process. */
const NODE_FLAGS = [
  "--max-old-space-size=256",
  "--semi-space-growth-factor=1",
  "--heap-growing-percent=25",
  "--expose-gc",
];
/** More than one, so that a slow download does not hold up the rest. */
const JOBS_AT_ONCE = 3;
const MOST_WAITING = 250;
const LONGEST_JOB_MS = 60_000;
const LONGEST_IDLE_MS = 120_000;

/** Starts a second process when there is long work, and ends it when there has been none for a while. */
export function startLongWork({ config, services, log }: App, wakeDelivery: () => void): LongWork {
  const { databasePath, operator } = config;
  const queue = new PQueue({ concurrency: JOBS_AT_ONCE });
  let running: { child: ChildProcess; awaited: Map<number, (reply?: Reply) => void> } | undefined;
  let idleTimer: NodeJS.Timeout | undefined;
  let lastId = 0;

  function start(): NonNullable<typeof running> {
    const child = fork(ENTRY, { execArgv: NODE_FLAGS, serialization: "advanced", stdio: "ignore" });
    const awaited = new Map<number, (reply?: Reply) => void>();
    const onEnd = (cause: unknown): void => {
      if (running?.child === child) running = undefined;
      if (awaited.size > 0) log.warn({ cause: String(cause) }, "The long-work process ended early");
      for (const resolve of awaited.values()) resolve();
    };
    child.on("error", onEnd).on("exit", (code, signal) => onEnd(signal ?? code));
    child.on("message", (report: Report) => {
      if (report.kind === "reply") awaited.get(report.id)?.(report.reply);
      else if (report.kind === "log") log[report.level](report.fields, report.text);
      else wakeDelivery();
    });
    return { child, awaited };
  }

  async function run(job: Job): Promise<Reply> {
    clearTimeout(idleTimer);
    running ??= start();
    const { child, awaited } = running;
    const settings = { databasePath, defaultZone: services.defaultZone, operator };
    const order: Order = { id: ++lastId, job, now: services.clock(), settings };
    const watchdog = setTimeout(() => child.kill("SIGKILL"), LONGEST_JOB_MS);
    const reply = await new Promise<Reply | undefined>((resolve) => {
      awaited.set(order.id, resolve);
      child.send(order);
    });
    clearTimeout(watchdog);
    awaited.delete(order.id);
    if (!reply) throw new Refusal(message("dispatch.tooMuchWork"));
    return reply;
  }

  async function end(): Promise<void> {
    clearTimeout(idleTimer);
    const child = running?.child;
    running = undefined;
    if (!child?.connected) return;
    child.disconnect();
    await once(child, "exit");
  }

  queue.on("idle", () => {
    idleTimer = setTimeout(end, LONGEST_IDLE_MS).unref();
  });
  return {
    runJob: async (job) => {
      if (queue.size >= MOST_WAITING) throw new Refusal(message("dispatch.tooManyWaiting"));
      return queue.add(() => run(job));
    },
    stop: () => queue.onIdle().then(end),
  };
}
