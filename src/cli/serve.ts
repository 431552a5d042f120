import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import pRetry, { AbortError } from "p-retry";
import type { Connection } from "../adapters/platform.js";
import { LIMITS } from "../core/limits.js";
import { OperatorError } from "../core/operator-error.js";
import { type Delivery, startDelivery } from "../delivery/delivery.js";
import { createAllowList } from "../dispatch/allow-list.js";
import { createDispatcher } from "../dispatch/dispatcher.js";
import { withIllustration } from "../dispatch/illustration.js";
import { watchClock } from "../operations/clock-watch.js";
import { startHousekeeping } from "../operations/housekeeping.js";
import type { Monitor } from "../operations/monitor.js";
import { MINUTE_MS } from "../scheduling/day.js";
import { neverBlockOnLocks } from "../store/write-lock.js";
import type { App } from "./app.js";
import { startLanes } from "./lanes/lanes.js";
import { withoutTokens } from "./logger.js";

import { ADAPTERS, type PlatformName, platformsIn } from "./platforms.js";

/** The wait doubles up to five minutes, as Discord resets the token of a bot that logs in 1,000 times a day. */
const BACK_OFF = { forever: true, minTimeout: 1_000, maxTimeout: 5 * MINUTE_MS };
const LONGEST_DRAIN_MS = 10_000;

export interface Bots {
  delivery: Delivery;
  /** Resolves once every platform is connected. */
  ready: Promise<void>;
  /** Rejects when a token is refused at start-up, or the last platform is lost. */
  failure: Promise<never>;
  stop: () => Promise<void>;
}

export function startBots(app: App, monitor?: Monitor): Bots {
  const { config, log } = app;
  const { services, mend } = watchClock(app.services, log);
  neverBlockOnLocks(services.db);
  const delivery = startDelivery(services, log, mend);
  const { platforms, senders } = delivery;
  const lanes = startLanes({ ...app, services }, platforms);
  const admits = config.allowList && createAllowList(config.allowList, services, senders);
  const plain = createDispatcher({
    services,
    log,
    platforms,
    admits,
    operator: config.operator,
    runInLane: lanes.runInLane,
    drawSheet: lanes.drawSheet,
    commandsPerMinute: LIMITS.commandsPerMinute,
  });
  const dispatcher = monitor?.watchCommands(plain) ?? plain;
  const stopping = new AbortController();
  const connections: Connection[] = [];
  const living = new Set(platformsIn(config));
  let fail: (error: unknown) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });

  async function start(name: PlatformName): Promise<void> {
    const { token = "", apiRoot } = config[name] ?? {};
    let outage: string | undefined;
    const onOutage = (given: string | undefined): void => {
      const cause = given && withoutTokens(given, config);
      if (cause && cause !== outage) log.warn({ platform: name, cause }, "Could not connect, and will keep trying");
      else if (!cause && outage) log.info({ platform: name }, "The outage is over");
      outage = cause;
      monitor?.setOutage(name, cause);
    };
    const onLost = (cause: string): void => {
      living.delete(name);
      monitor?.setOutage(name, cause);
      if (living.size === 0) fail(new OperatorError(cause));
      else log.error({ platform: name }, `${cause} The other platform carries on.`);
      void delivery.remove(name);
    };
    const { connect } = await ADAPTERS[name]();
    await keepTrying(onOutage, stopping.signal, async () => {
      const connection = await connect({ token, apiRoot, dispatcher, log, onLost, onOutage });
      if (stopping.signal.aborted) return connection.close();
      connections.push(connection);
      const sender = withIllustration(connection.sender, dispatcher.illustrate);
      void delivery.add(monitor?.watchSends(sender) ?? sender);
      onOutage(undefined);
    });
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
      await Promise.all([lanes.stop(), mend()]);
    },
  };
}

/** A platform that is down at start-up is waited for, while the other gets on. */
function keepTrying(
  onOutage: (cause: string) => void,
  signal: AbortSignal,
  connect: () => Promise<void>,
): Promise<void> {
  signal.throwIfAborted();
  const attempt = (): Promise<void> =>
    connect().catch((cause) => {
      if (cause instanceof OperatorError) throw new AbortError(cause);
      onOutage(String(cause));
      // p-retry gives up on a TypeError, which an SDK may throw when a proxy answers in the platform's place.
      throw new Error("Could not connect", { cause });
    });
  return pRetry(attempt, { ...BACK_OFF, signal });
}

/** Runs until a signal, and then lets the work in hand finish. */
export async function serve(app: App): Promise<void> {
  // With a small young generation, V8 mistakes a request's topics for lasting data and puts them straight among the old.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // The listeners stay, as npm and the terminal each pass on Ctrl+C, and a second signal would end the process at once.
  const signalled = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  const { config, services } = app;
  const monitor =
    config.monitoring &&
    (await (
      await import("../operations/monitor.js")
    ).startMonitor(config.monitoring, platformsIn(config), services, app.log));
  const log = monitor?.log ?? app.log;
  // discord.js rejects, out of our reach, on an event that it cannot parse. One such event must not stop the bot.
  process.on("unhandledRejection", (err) => log.error({ err }, "Could not handle an event"));
  const bots = startBots({ ...app, log }, monitor);
  const housekeeping = startHousekeeping(services, config.dailyBackups, log);
  void Promise.race([bots.failure, bots.ready]).then(housekeeping.round, () => undefined);
  try {
    await Promise.race([signalled, bots.failure]);
    log.info({}, "Stopping");
  } finally {
    await Promise.race([Promise.all([bots.stop(), housekeeping.stop()]), sleep(LONGEST_DRAIN_MS)]);
    monitor?.close();
  }
}
