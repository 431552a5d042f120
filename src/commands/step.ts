import type { Line, Reply } from "../chat/reply.js";
import { BLANK } from "../chat/reply.js";
import type { Log } from "../core/log.js";
import { whenWritable } from "../study/core/services.js";
import type { Args, CommandCall, Handler } from "./define.js";
import { audienceOf } from "./define.js";

/** A request on its way to its handler. `t` is the caller's own translator. */
export interface Exchange extends CommandCall {
  invocation: Invocation;
  log: Log;
  /** This is what the request means if it is no answer to the open question. */
  resolveAfresh: () => Invocation | Reply;
}

export interface Invocation {
  /** The handler's full name, such as `remind at`. */
  target: string;
  handler: Handler;
  args: Args;
}

/** A step acts before the later ones, after them or in their place. `next` runs them, and then the handler. */
export type RequestStep = (exchange: Exchange, next: (exchange?: Exchange) => Promise<Reply>) => Promise<Reply> | Reply;

const LONGEST_BOOKKEEPING_WAIT_MS = 150;

/** Bookkeeping must neither stop a command that only reads, nor make one that was saved seem lost. */
export function keepBooks<T>(
  { context, log }: Exchange,
  note: () => T,
  waitMs = LONGEST_BOOKKEEPING_WAIT_MS,
): Promise<T | undefined> {
  return whenWritable(context, note, waitMs).catch(
    (err) => void log.warn({ err }, "Could not store a note about a student"),
  );
}

export const isPrivate = ({ invocation }: Exchange): boolean => audienceOf(invocation.handler) === "private";

export const withNote = (reply: Reply, note: Line): Reply => ({ ...reply, lines: [...reply.lines, BLANK, note] });
