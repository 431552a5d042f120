import cron from "node-cron";
import type { Log } from "../chat/log.js";
import type { Sender } from "../chat/sender.js";
import { createRollCall, type RollCall } from "../commands/group/roll-call.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { Study } from "../study/visit.js";
import { createLane, type Lane } from "./lane.js";

export interface Delivery {
  /** Starts sending to a platform, with a pass for whatever came due while it was down. */
  add: (sender: Sender) => Promise<void>;
  remove: (platform: string) => Promise<void>;
  pass: () => Promise<void>;
  /** By platform: those that are being sent to. */
  senders: ReadonlyMap<string, Sender>;
  /** Asks whichever platforms are being sent to. */
  rollCall: RollCall;
  stop: () => Promise<void>;
}

/** Cron only wakes the pass each minute. Who is due is in the database, so no time zone or downtime can skip it. */
export function startDelivery(study: Study, log: Log): Delivery {
  const lanes = new Map<string, Lane>();
  const senders = new Map<string, Sender>();
  const rollCall = createRollCall(study, senders);
  const inEveryLane = async (act: (lane: Lane) => Promise<void>): Promise<void> => {
    await Promise.all([...lanes.values()].map(act));
  };
  const pass = (): Promise<void> => inEveryLane((lane) => lane.pass());
  // By default a tick is dropped when the event loop was busy for a second.
  const task = cron.schedule("* * * * *", () => void pass(), {
    timezone: "UTC",
    missedExecutionTolerance: MINUTE_MS / 2,
  });

  return {
    pass,
    senders,
    rollCall,
    add: (sender) => {
      const lane = createLane(study, sender, rollCall, log);
      senders.set(sender.platform, sender);
      lanes.set(sender.platform, lane);
      return lane.pass();
    },
    remove: async (platform) => {
      const lane = lanes.get(platform);
      lanes.delete(platform);
      senders.delete(platform);
      await lane?.stop();
    },
    stop: async () => {
      await task.destroy();
      await inEveryLane((lane) => lane.stop());
    },
  };
}
