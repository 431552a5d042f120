import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Sender, SendOutcome } from "../chat/sender.js";
import type { Log } from "../core/log.js";
import { OperatorError } from "../core/operator-error.js";
import type { Dispatcher } from "../dispatch/dispatcher.js";
import { countWaiting } from "../store/outbox.js";
import type { Services } from "../study/core/services.js";

/** Watches from outside, by wrapping, so that the rest of the code knows nothing of metrics. */
export interface Monitor {
  log: Log;
  watchCommands: (dispatcher: Dispatcher) => Dispatcher;
  watchSends: (sender: Sender) => Sender;
  /** With no cause, the platform is connected. */
  setOutage: (platform: string, cause: string | undefined) => void;
  close: () => void;
}

/** Serves `/healthz` and `/metrics`. */
export async function startMonitor(
  { host, port }: { host: string; port: number },
  platforms: readonly string[],
  { db, clock }: Services,
  log: Log,
): Promise<Monitor> {
  const register = new Registry();
  const about = (name: string, help: string, ...labelNames: string[]) => ({
    name: `ebbing_${name}`,
    help,
    labelNames,
    registers: [register],
  });
  const commands = new Histogram({
    ...about("command_seconds", "Time from a request to its reply being ready", "platform"),
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
  });
  const sends = new Counter(about("sends_total", "Attempts to send a reminder or a post", "platform", "outcome"));
  const errors = new Counter(about("errors_total", "Errors logged"));
  const waiting = new Gauge(about("outbox_waiting", "Messages waiting to be sent", "platform"));
  const up = new Gauge(about("platform_up", "Whether the platform is connected", "platform"));
  const since = (): string => new Date(clock()).toISOString();
  const outages = new Map(platforms.map((platform) => [platform, { cause: "Not connected yet", since: since() }]));
  collectDefaultMetrics({ register });

  async function answer(path: string | undefined): Promise<[status: number, type: string, body: string]> {
    if (path !== "/metrics" && path !== "/healthz") return [404, "text/plain", "Try /healthz or /metrics\n"];
    // This read is the database's health check too.
    for (const platform of platforms) {
      waiting.set({ platform }, countWaiting(db, platform));
      up.set({ platform }, Number(!outages.has(platform)));
    }
    if (path === "/metrics") return [200, register.contentType, await register.metrics()];
    const isHealthy = outages.size === 0;
    const health = {
      isHealthy,
      connected: Object.fromEntries(platforms.map((platform) => [platform, !outages.has(platform)])),
      ...(isHealthy ? {} : { outages: Object.fromEntries(outages) }),
    };
    return [isHealthy ? 200 : 503, "application/json", `${JSON.stringify(health)}\n`];
  }

  const server = createServer((request, response) =>
    answer(request.url?.split("?")[0]).then(
      ([status, type, body]) => response.writeHead(status, { "content-type": type }).end(body),
      () => response.writeHead(503).end("The database cannot be read\n"),
    ),
  );
  await once(server.listen(port, host), "listening").catch((error) => {
    throw new OperatorError(`Cannot listen on ${host}:${port} (${error.code}). Change METRICS_PORT or METRICS_HOST.`);
  });
  log.info({ host, port: (server.address() as AddressInfo).port }, "Serving /healthz and /metrics");

  return {
    log: {
      info: (fields, message) => log.info(fields, message),
      warn: (fields, message) => log.warn(fields, message),
      error: (fields, message) => {
        errors.inc();
        log.error(fields, message);
      },
    },
    watchCommands: (dispatcher) => ({
      ...dispatcher,
      handle: (request) => {
        const stopTimer = commands.startTimer({ platform: request.caller.platform });
        return dispatcher.handle(request).finally(stopTimer);
      },
    }),
    watchSends: (sender) => {
      const count = (outcome: SendOutcome): SendOutcome => {
        sends.inc({ platform: sender.platform, outcome: outcome.kind });
        return outcome;
      };
      return {
        ...sender,
        send: (...args) => sender.send(...args).then(count),
        post: (...args) => sender.post(...args).then(count),
      };
    },
    setOutage: (platform, cause) =>
      cause
        ? outages.set(platform, { cause, since: outages.get(platform)?.since ?? since() })
        : outages.delete(platform),
    close: () => server.close().closeAllConnections(),
  };
}
