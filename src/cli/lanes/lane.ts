import type { Reply } from "../../chat/reply.js";
import type { Platforms } from "../../commands/define.js";
import type { GroupChat } from "../../core/group-chat.js";
import type { Log } from "../../core/log.js";
import type { Clock } from "../../scheduling/study-day.js";
import type { Attempt } from "./process.js";
import { ProcessEnded, startQueuedProcess } from "./process.js";
import type { BotFunctions, Job, WorkerFunctions } from "./worker.js";

export interface RunningLane {
  run: (job: Omit<Job, "now">, isAdmin: GroupChat["isAdmin"] | undefined) => Promise<Reply>;
  stop: () => Promise<void>;
}

const LONGEST_JOB_MS = 120_000;
const MOST_TRIES = 8;

export function startLane(clock: Clock, log: Log, platforms: Platforms): RunningLane {
  let askIsAdmin: GroupChat["isAdmin"] | undefined;
  const functions: BotFunctions = {
    ...platforms,
    isAdmin: async () => (await askIsAdmin?.()) ?? false,
    log: (level, fields, text) => log[level](fields, text),
  };
  const { add, stop } = startQueuedProcess<WorkerFunctions>("worker.js", LONGEST_JOB_MS, functions);

  /** A job that is killed from outside runs again. One that runs out of time or memory is only cleared up after. */
  async function run(attempt: Attempt<WorkerFunctions>, job: Omit<Job, "now">, tries = 1): Promise<Reply> {
    try {
      return (await attempt((rpc) => rpc.run({ ...job, now: clock() }))).reply;
    } catch (error) {
      log.warn({ cause: Object(error).message }, "A lane's process ended early");
      if (tries > MOST_TRIES) throw error;
      const mayRunAgain =
        error instanceof ProcessEnded &&
        error.wasKilledFromOutside &&
        job.after !== "the last try" &&
        tries < MOST_TRIES;
      return run(attempt, { ...job, after: mayRunAgain ? "a kill" : "the last try" }, tries + 1);
    }
  }

  return {
    run: (job, isAdmin) =>
      add((attempt) => {
        askIsAdmin = isAdmin;
        return run(attempt, job);
      }),
    stop,
  };
}
