import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { Message } from "../test/support/stand-ins/server.js";

export interface Timing {
  what: string;
  handler: string;
  time: number;
  hold: number;
}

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
  if (/went wrong/.test(reply.text)) throw new Error(`${what} gave: ${reply.text}`);
  return { what, handler, time, hold: delay.max / 1e6, reply };
}
