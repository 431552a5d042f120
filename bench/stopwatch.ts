import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { allLanguages, translatorFor } from "../src/language/languages.js";
import type { Message } from "../test/support/stand-ins/server.js";

export interface Timing {
  what: string;
  handler: string;
  time: number;
  hold: number;
}

const FAILURE_CODES = [
  "failed",
  "storageBusy",
  "storageFull",
  "replyLost",
  "tooMuchWork",
  "tooFast",
  "notYours",
  "repeated",
];
/** These are how each language begins those replies, which are quick, and must not be timed in place of the real one. */
const FAILURES = allLanguages().flatMap((language) =>
  FAILURE_CODES.map((code) =>
    translatorFor(language).text(`dispatch.${code}`, { errorId: "", limit: 60 }).slice(0, 25),
  ),
);

export const isFailure = (text: string): boolean => FAILURES.some((failure) => text.includes(failure));

/** Times one request through an adapter in this process, and the longest hold on the event loop meanwhile. */
export async function timeRequest(
  what: string,
  handler: string,
  act: () => Promise<Message>,
): Promise<Timing & { reply: Message }> {
  // The pause lets the last request's garbage and Telegram's pace for one chat pass.
  await sleep(40);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(3);
  const began = performance.now();
  const reply = await act();
  const time = performance.now() - began;
  delay.disable();
  if (isFailure(reply.text)) throw new Error(`${what} gave: ${reply.text}`);
  return { what, handler, time, hold: delay.max / 1e6, reply };
}
