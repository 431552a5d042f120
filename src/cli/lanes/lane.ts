import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { type BirpcReturn, createBirpc } from "birpc";
import PQueue from "p-queue";
import type { Reply } from "../../chat/reply.js";
import type { Platforms } from "../../commands/define.js";
import type { GroupChat } from "../../core/group-chat.js";
import type { Log } from "../../core/log.js";
import type { Clock } from "../../scheduling/study-day.js";
import type { BotFunctions, Job, WorkerFunctions } from "./worker.js";

export interface RunningLane {
  run: (job: Omit<Job, "now">, isAdmin: GroupChat["isAdmin"] | undefined) => Promise<Reply>;
  stop: () => Promise<void>;
}

/** It runs built code, so this goes by way of the package's root, which is as far from `src` as from `dist`. */
const ENTRY = new URL("../../../dist/cli/lanes/worker.js", import.meta.url);
/** A thread would not do: one large allocation past its heap limit ends the whole process. */
const NODE_FLAGS = ["--max-old-space-size=256", "--semi-space-growth-factor=1", "--heap-growing-percent=25"];
/** A process gives back little of the memory that it has used, so one that has grown past this is replaced. */
const MOST_KEPT_BYTES = 200 * 1024 * 1024;
const LONGEST_JOB_MS = 120_000;
const LONGEST_IDLE_MS = 120_000;
const MOST_TRIES = 8;

/** Runs one job at a time, so that no job's failure is another's. Its process lives only while there is work. */
export function startLane(clock: Clock, log: Log, platforms: Platforms): RunningLane {
  const queue = new PQueue({ concurrency: 1 });
  let worker: { child: ChildProcess; rpc: BirpcReturn<WorkerFunctions, BotFunctions> } | undefined;
  let askIsAdmin: GroupChat["isAdmin"] | undefined;
  let idleTimer: NodeJS.Timeout | undefined;

  function start(): NonNullable<typeof worker> {
    const child = fork(ENTRY, { execArgv: NODE_FLAGS, serialization: "advanced", stdio: "ignore" });
    const rpc = createBirpc<WorkerFunctions, BotFunctions>(
      {
        ...platforms,
        isAdmin: async () => (await askIsAdmin?.()) ?? false,
        log: (level, fields, text) => log[level](fields, text),
      },
      {
        post: (data) => child.send(data, () => undefined),
        on: (listener) => child.on("message", listener),
        timeout: -1,
      },
    );
    const onEnd = (cause: unknown): void => {
      if (worker?.child === child) worker = undefined;
      rpc.$close(new Error(String(cause)));
    };
    child.on("error", onEnd).on("close", (code, signal) => onEnd(signal ?? code));
    return { child, rpc };
  }

  async function end(): Promise<void> {
    clearTimeout(idleTimer);
    const child = worker?.child;
    worker = undefined;
    if (!child?.connected) return;
    child.disconnect();
    await once(child, "exit");
  }

  /** A job that is killed from outside runs again. One that runs out of time or memory is only cleared up after. */
  async function run(job: Omit<Job, "now">, tries = 1): Promise<Reply> {
    clearTimeout(idleTimer);
    worker ??= start();
    const { child, rpc } = worker;
    const watchdog = setTimeout(() => child.kill("SIGKILL"), LONGEST_JOB_MS);
    try {
      const { reply, residentBytes } = await rpc.run({ ...job, now: clock() }).finally(() => clearTimeout(watchdog));
      if (residentBytes > MOST_KEPT_BYTES) await end();
      return reply;
    } catch (error) {
      log.warn({ cause: Object(error).message }, "A lane's process ended early");
      if (tries > MOST_TRIES) throw error;
      const mayRunAgain =
        child.signalCode === "SIGKILL" && !child.killed && job.after !== "the last try" && tries < MOST_TRIES;
      return run({ ...job, after: mayRunAgain ? "a kill" : "the last try" }, tries + 1);
    }
  }

  queue.on("idle", () => {
    idleTimer = setTimeout(end, LONGEST_IDLE_MS).unref();
  });
  return {
    run: (job, isAdmin) =>
      queue.add(() => {
        askIsAdmin = isAdmin;
        return run(job);
      }),
    stop: () => queue.onIdle().then(end),
  };
}
