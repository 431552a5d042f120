import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import pRetry from "p-retry";
import { LIMITS, tooLargeRefusal } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";

const TIMEOUT_MS = 30_000;
const RETRIES = { retries: 2, minTimeout: 300 };

/** Stops at the size of our own largest export. The address may hold a token, so no error from here repeats it. */
export async function download(address: string, path: string): Promise<void> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let size = 0;
  async function* read(): AsyncGenerator<Uint8Array> {
    const { ok, status, body } = await fetch(address, { signal });
    if (!ok || !body) throw new Error(`Status ${status}`);
    size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      if (size > LIMITS.unpackedBytes) return;
      yield chunk;
    }
  }
  // p-retry gives up on most TypeErrors, and fetch throws one when a body is cut short.
  const attempt = (): Promise<void> =>
    pipeline(read, createWriteStream(path)).catch(() => Promise.reject(new Error("No file came")));
  await pRetry(attempt, { ...RETRIES, signal }).catch(() => {
    throw new Refusal(message("platform.downloadFailed"));
  });
  if (size > LIMITS.unpackedBytes) throw tooLargeRefusal();
}
