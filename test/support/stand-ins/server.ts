import { EventEmitter } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

// biome-ignore lint/suspicious/noExplicitAny: a stand-in's job is to check JSON that may be anything
export type Json = any;

/** A message as its reader sees it. */
export interface Message {
  id: string;
  chatId: string;
  text: string;
  /** As it was sent, markup and all. */
  raw: string;
  buttons: { label: string; data?: string; url?: string }[];
  edits: number;
  /** Shown to the caller alone: an ephemeral reply, or a toast. */
  isEphemeral?: boolean;
  /** Who that is, on Telegram. */
  receiverId?: number;
  isDeleted?: boolean;
  threadId?: number;
  file?: Upload;
  sounds?: Upload[];
}

export interface Upload {
  name: string;
  bytes: Buffer;
}

export interface Call {
  route: string;
  body: Json;
  upload?: Upload;
  sounds?: Upload[];
}

export interface Answer {
  status: number;
  json?: Json;
  bytes?: Buffer;
  headers?: Record<string, string>;
}

/** Answers in the platform's place. `hang` never answers, and `reset` and `close` end the connection, roughly or in good order. */
export type Fault = (call: Call) => Answer | "hang" | "reset" | "close" | undefined;

/** What a proxy says when the platform behind it is down. */
export const BAD_GATEWAY_PAGE: Answer = {
  status: 502,
  bytes: Buffer.from("<html><body><h1>502 Bad Gateway</h1></body></html>"),
  headers: { "content-type": "text/html" },
};

/** What the platform would refuse, or what no student should be sent. */
export class Violation extends Error {}

export function demand(condition: unknown, rule: string): asserts condition {
  if (!condition) throw new Violation(rule);
}

/** A loopback server that keeps every call, and every rule that the bot broke. */
export abstract class StandIn {
  readonly calls: Call[] = [];
  readonly messages: Message[] = [];
  readonly violations: string[] = [];
  fault: Fault | undefined;
  longestWaitMs = 20_000;
  latencyMs = 0;
  /** How long a file takes to arrive. */
  uploadMs = 0;
  enforcesRates = false;
  rateLimitedCount = 0;
  protected readonly server = createServer((request, response) => void this.serve(request, response));
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly recent = new Map<string, number[]>();

  protected abstract answer(call: Call, request: IncomingMessage, response: ServerResponse): Answer | Promise<Answer>;
  protected abstract routeOf(request: IncomingMessage): string;
  protected abstract refusal(rule: string): Answer;

  get root() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async listen() {
    await new Promise<void>((resolve) => this.server.listen(0, "127.0.0.1", 4096, resolve));
    return this;
  }

  cutConnections() {
    this.server.closeAllConnections();
  }

  async close() {
    this.cutConnections();
    await new Promise((resolve) => this.server.close(resolve));
  }

  /** Resolves with the first truthy value of `probe`, which is tried again after every call. */
  until<T>(probe: () => T, timeoutMs = this.longestWaitMs): Promise<NonNullable<T>> {
    return new Promise((resolve, reject) => {
      const finish = (settle: () => void) => {
        clearTimeout(timer);
        this.events.off("change", check);
        settle();
      };
      const check = () => {
        const value = probe();
        if (value) finish(() => resolve(value));
      };
      const timer = setTimeout(
        () => finish(() => reject(new Error(`Never came: ${probe} ${this.violations}`))),
        timeoutMs,
      );
      this.events.on("change", check);
      check();
    });
  }

  protected changed() {
    this.events.emit("change");
  }

  /** Counts one call against a sliding window. If it is over, returns the seconds until it would not be. */
  protected secondsOverRate(key: string, most: number, windowMs = 1000) {
    if (!this.enforcesRates) return 0;
    const now = performance.now();
    const times = (this.recent.get(key) ?? []).filter((time) => now - time < windowMs);
    const isOver = times.length >= most;
    this.recent.set(key, isOver ? times : [...times, now]);
    if (isOver) this.rateLimitedCount++;
    return isOver ? Math.ceil((times[0] + windowMs - now) / 1000) : 0;
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    const call = { route: this.routeOf(request), ...readBody(bytes, request.headers["content-type"] ?? "") };
    this.calls.push(call);
    if (this.latencyMs) await sleep(this.latencyMs / 2);
    if (call.upload && this.uploadMs) await sleep(this.uploadMs);
    let answer = this.fault?.(call);
    if (answer === "reset") return void request.socket.resetAndDestroy();
    if (answer === "close") return void request.socket.end();
    try {
      answer ??= await this.answer(call, request, response);
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      this.violations.push(`${call.route}: ${error.message}`);
      answer = this.refusal(error.message);
    }
    this.changed();
    if (answer === "hang") return;
    if (this.latencyMs) await sleep(this.latencyMs / 2);
    const type = answer.json === undefined ? {} : { "content-type": "application/json" };
    response.writeHead(answer.status, { ...type, ...answer.headers }).end(answer.bytes ?? JSON.stringify(answer.json));
  }
}

/** Node's own form parser cannot read grammY's uploads. */
function readBody(bytes: Buffer, contentType: string): Omit<Call, "route"> {
  const boundary = /boundary=(.+)$/.exec(contentType)?.[1];
  if (!boundary) return { body: bytes.length > 0 ? JSON.parse(bytes.toString()) : {} };
  const read: Omit<Call, "route"> = { body: {} };
  for (const part of bytes.toString("latin1").split(`--${boundary}`).slice(1, -1)) {
    const head = part.slice(0, part.indexOf("\r\n\r\n"));
    const content = Buffer.from(part.slice(head.length + 4, -2), "latin1");
    const name = /[ ;]name="([^"]+)"/.exec(head)?.[1] ?? "";
    const filename = /filename="?([^"\r]+)/.exec(head)?.[1];
    if (filename && /^sound\./.test(filename) && name.startsWith("files"))
      read.sounds = [...(read.sounds ?? []), { name: filename, bytes: content }];
    else if (filename) read.upload = { name: filename, bytes: content };
    else if (name === "payload_json") read.body = JSON.parse(content.toString());
    else
      read.body[name] = /^reply_|^ephemeral_|_id$|^media$/.test(name)
        ? JSON.parse(content.toString())
        : content.toString();
  }
  return read;
}
