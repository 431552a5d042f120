import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { type BirpcReturn, createBirpc } from "birpc";
import PQueue from "p-queue";
import { packageFile } from "../../package-file.js";
import { MOST_KEPT_BYTES } from "./resident-size.js";

/** One try at a job. It rejects with a `ProcessEnded` if the process does not live to answer. */
export type Attempt<Remote extends object> = <T extends { residentBytes: number }>(
  call: (rpc: BirpcReturn<Remote, object>) => Promise<T>,
) => Promise<T>;

export interface QueuedProcess<Remote extends object> {
  add: <T>(job: (attempt: Attempt<Remote>) => Promise<T>) => Promise<T>;
  stop: () => Promise<void>;
}

export class ProcessEnded extends Error {
  constructor(
    cause: unknown,
    readonly wasKilledFromOutside: boolean,
  ) {
    super(Object(cause).message);
  }
}

/** A thread would not do: one large allocation past its heap limit ends the whole process. */
const NODE_FLAGS = [
  "--max-old-space-size=256",
  "--semi-space-growth-factor=1",
  "--heap-growing-percent=25",
  "--expose-gc",
];
const LONGEST_IDLE_MS = 120_000;

/** Runs one job at a time, so that no job's failure is another's. Its process lives only while there is work. */
export function startQueuedProcess<Remote extends object>(
  script: string,
  longestJobMs: number,
  functions: object = {},
): QueuedProcess<Remote> {
  const entry = packageFile(`dist/${script}`);
  const queue = new PQueue({ concurrency: 1 });
  let worker: { child: ChildProcess; rpc: BirpcReturn<Remote, object> } | undefined;
  let idleTimer: NodeJS.Timeout | undefined;

  function start(): NonNullable<typeof worker> {
    const child = fork(entry, { execArgv: NODE_FLAGS, serialization: "advanced", stdio: "ignore" });
    const rpc = createBirpc<Remote, object>(functions, {
      post: (data) => child.send(data, () => undefined),
      on: (listener) => child.on("message", listener),
      timeout: -1,
    });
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

  const attempt: Attempt<Remote> = async (call) => {
    clearTimeout(idleTimer);
    worker ??= start();
    const { child, rpc } = worker;
    const watchdog = setTimeout(() => child.kill("SIGKILL"), longestJobMs);
    const result = await call(rpc)
      .catch((error) => Promise.reject(new ProcessEnded(error, child.signalCode === "SIGKILL" && !child.killed)))
      .finally(() => clearTimeout(watchdog));
    if (result.residentBytes > MOST_KEPT_BYTES) {
      await end();
      // A process takes half a second to start, and a large preview is soon followed by its import.
      worker = start();
    }
    return result;
  };

  queue.on("idle", () => {
    idleTimer = setTimeout(end, LONGEST_IDLE_MS).unref();
  });
  return { add: (job) => queue.add(() => job(attempt)), stop: () => queue.onIdle().then(end) };
}
