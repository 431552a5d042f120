import type { Sender } from "../chat/sender.js";
import type { Log } from "../core/log.js";
import type { Services } from "../study/core/services.js";
import type { CheckChannel } from "../study/games/hosting.js";
import type { CheckRoles, CreateRole } from "../study/groups/roles.js";
import { createRollCall, type RollCall } from "../study/groups/roll-call.js";
import { startBeat } from "./beat.js";
import { createPlatformQueue, type PlatformQueue } from "./platform-queue.js";

export interface Delivery {
  /** Starts sending to a platform, with a pass for whatever came due while it was down. */
  add: (sender: Sender) => Promise<void>;
  remove: (platform: string) => Promise<void>;
  pass: () => Promise<void>;
  /** By platform: those that are being sent to. */
  senders: ReadonlyMap<string, Sender>;
  /** What handlers may ask of whichever platforms are being sent to. */
  platforms: {
    wakeDelivery: () => void;
    rollCall: RollCall;
    checkRoles: CheckRoles;
    createRole: CreateRole;
    checkChannel: CheckChannel;
  };
  stop: () => Promise<void>;
}

/** node-cron only wakes the pass each minute. Who is due is in the database, so no time zone or downtime can skip it. */
export function startDelivery(services: Services, log: Log, beforePass?: () => Promise<void>): Delivery {
  const queues = new Map<string, PlatformQueue>();
  const senders = new Map<string, Sender>();
  const rollCall = createRollCall(
    services,
    async ({ platform, chatId, userId }) => senders.get(platform)?.findMember(chatId, userId) ?? { kind: "unknown" },
  );
  const inEveryQueue = async (act: (queue: PlatformQueue) => Promise<void>): Promise<void> => {
    await Promise.all([...queues.values()].map(act));
  };
  const pass = async (): Promise<void> => {
    await beforePass?.();
    await inEveryQueue((queue) => queue.pass());
  };
  const stopBeat = startBeat(() => void pass());

  return {
    pass,
    senders,
    platforms: {
      wakeDelivery: () => void setImmediate(pass),
      rollCall,
      checkChannel: async ({ platform, userId }, name) =>
        senders.get(platform)?.checkChannel?.(name, userId) ?? "unknown",
      createRole: async ({ platform, chatId }, name) => senders.get(platform)?.roles?.create(chatId, name),
      checkRoles: async ({ platform, chatId }, roleIds) => senders.get(platform)?.roles?.check(chatId, roleIds),
    },
    add: (sender) => {
      const queue = createPlatformQueue(services, sender, rollCall, log);
      senders.set(sender.platform, sender);
      queues.set(sender.platform, queue);
      return Promise.resolve(beforePass?.()).then(queue.pass);
    },
    remove: async (platform) => {
      const queue = queues.get(platform);
      queues.delete(platform);
      senders.delete(platform);
      await queue?.stop();
    },
    stop: async () => {
      stopBeat();
      await inEveryQueue((queue) => queue.stop());
    },
  };
}
