import { createReadStream } from "node:fs";
import pRetry from "p-retry";
import { LIMITS, tooLargeRefusal } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";

const TIMEOUT_MS = 30_000;
const RETRIES = { retries: 2, minTimeout: 300 };

/** Stops at the size of our own largest export. The address may hold a token, so no error from here repeats it. */
export async function download(address: string): Promise<Uint8Array> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const attempt = (): Promise<Uint8Array | undefined> =>
    // p-retry gives up on most TypeErrors, and fetch throws one when a body is cut short.
    readAll(new URL(address), signal).catch(() => Promise.reject(new Error("No file came")));
  const bytes = await pRetry(attempt, { ...RETRIES, signal }).catch(() => {
    throw new Refusal(message("platform.downloadFailed"));
  });
  if (!bytes) throw tooLargeRefusal();
  return bytes;
}

/** Undefined for a file that is too large. */
async function readAll(url: URL, signal: AbortSignal): Promise<Uint8Array | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of url.protocol === "file:" ? createReadStream(url) : await bodyAt(url, signal)) {
    size += chunk.length;
    if (size > LIMITS.unpackedBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function bodyAt(url: URL, signal: AbortSignal): Promise<AsyncIterable<Uint8Array>> {
  const { ok, status, body } = await fetch(url, { signal });
  if (!ok || !body) throw new Error(`Status ${status}`);
  return body;
}
