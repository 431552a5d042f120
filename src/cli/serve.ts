import { setTimeout as sleep } from "node:timers/promises";
import type { Connect, Connection, PlatformDependencies } from "../adapters/platform.js";
import { createDispatcher } from "../commands/dispatcher.js";
import type { Config } from "../config.js";
import { type Delivery, startDelivery } from "../delivery/delivery.js";
import { LIMITS } from "../parsing/limits.js";
import { Refusal } from "../parsing/refusal.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { App } from "./app.js";

type PlatformName = "discord" | "telegram";

/** Loaded on demand, so that a bot on one platform does not carry the other's SDK. */
const ADAPTERS: Record<PlatformName, () => Promise<Connect>> = {
  discord: async () => (await import("../adapters/discord/connect.js")).connectDiscord,
  telegram: async () => (await import("../adapters/telegram/connect.js")).connectTelegram,
};

const FIRST_RECONNECT_MS = 1_000;
/** Discord resets the token of a bot that logs in 1,000 times a day. */
const LONGEST_RECONNECT_MS = 5 * MINUTE_MS;
const LONGEST_DRAIN_MS = 10_000;

export const HOW_TO_ADD_A_TOKEN: string = "Copy .env.example to .env and fill in DISCORD_TOKEN or TELEGRAM_TOKEN.";

export function platformsIn(config: Config): PlatformName[] {
  return (["discord", "telegram"] as const).filter((name) => config[name]);
}

export interface Bots {
  delivery: Delivery;
  /** Resolves once every platform is connected. */
  ready: Promise<void>;
  /** Rejects when a token is refused at start-up, or the last platform is lost. */
  failure: Promise<never>;
  stop: () => Promise<void>;
}

export function startBots({ config, study, log }: App): Bots {
  const delivery = startDelivery(study, log);
  const wakeDelivery = (): void => void setImmediate(delivery.pass);
  const dispatcher = createDispatcher({
    study,
    log,
    wakeDelivery,
    rollCall: delivery.rollCall,
    commandsPerMinute: LIMITS.commandsPerMinute,
  });
  const stopping = new AbortController();
  const connections: Connection[] = [];
  const living = new Set(platformsIn(config));
  let fail: (error: unknown) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });

  async function start(name: PlatformName): Promise<void> {
    const { token = "", apiRoot } = config[name] ?? {};
    const onLost = (cause: string): void => {
      living.delete(name);
      if (living.size === 0) fail(new Refusal(cause));
      else log.error({ platform: name }, `${cause} The other platform carries on.`);
      void delivery.remove(name);
    };
    const connection = await connectPatiently(name, { token, apiRoot, dispatcher, log, onLost }, stopping.signal);
    if (stopping.signal.aborted) return connection.close();
    connections.push(connection);
    void delivery.add(connection.sender);
  }

  return {
    delivery,
    failure,
    ready: Promise.all([...living].map(start)).then(
      () => undefined,
      (error) => (stopping.signal.aborted ? undefined : fail(error)),
    ),
    stop: async () => {
      stopping.abort();
      await delivery.stop();
      await Promise.all(connections.map((connection) => connection.close()));
    },
  };
}

/** A platform that is down at start-up is waited for, while the other gets on. */
async function connectPatiently(
  name: PlatformName,
  dependencies: PlatformDependencies,
  signal: AbortSignal,
): Promise<Connection> {
  const connect = await ADAPTERS[name]();
  for (let waitMs = FIRST_RECONNECT_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_RECONNECT_MS)) {
    try {
      return await connect(dependencies);
    } catch (err) {
      if (err instanceof Refusal) throw err;
      dependencies.log.warn({ platform: name, cause: String(err), retryInSeconds: waitMs / 1000 }, "Could not connect");
      await sleep(waitMs, undefined, { signal });
    }
  }
}

/** Runs until a signal, and then lets the work in hand finish. */
export async function serve(app: App): Promise<void> {
  const signalled = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  const bots = startBots(app);
  try {
    await Promise.race([signalled, bots.failure]);
    app.log.info({}, "Stopping");
  } finally {
    await Promise.race([bots.stop(), sleep(LONGEST_DRAIN_MS)]);
  }
}
