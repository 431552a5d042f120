import { LIMITS, tooLargeRefusal } from "../core/limits.js";
import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";

const TIMEOUT_MS = 30_000;

/** Stops at the size of our own largest export. The address may hold a token, so no error from here repeats it. */
export async function download(url: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    const { ok, body } = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!ok || !body) throw new Error("No file came");
    for await (const chunk of body) {
      size += chunk.length;
      if (size > LIMITS.unpackedBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw new Refusal(message("platform.downloadFailed"));
  }
  if (size > LIMITS.unpackedBytes) throw tooLargeRefusal();
  return Buffer.concat(chunks);
}
