import { gunzipSync } from "node:zlib";
import { Unzip, UnzipInflate } from "fflate";
import { LIMITS, unpacksTooLargeRefusal } from "../../core/limits.js";
import { Refusal, refusal } from "../../core/refusal.js";

export type ZipEntries = Record<string, Uint8Array>;

/** Small enough that one step cannot unpack to much: deflate gains a thousandfold at most. */
const STEP_BYTES = 4_096;

/** Anki numbers its pictures and sounds, and Word keeps them in a folder. */
const MEDIA_ENTRY = /^\d+$|^word\/media\//;

export const startsWith = (bytes: Uint8Array, signature: string): boolean =>
  Buffer.from(bytes.subarray(0, signature.length)).toString("latin1") === signature;

// file-type would look inside an archive, and unpacking is done only where its size is limited.
export const isZip = (bytes: Uint8Array): boolean => startsWith(bytes, "PK\x03\x04");
export const isGzip = (bytes: Uint8Array): boolean => startsWith(bytes, "\x1f\x8b");

export function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    // In one chunk, whose pages cost nothing until they are written, as joining many would hold it all twice.
    return gunzipSync(bytes, { maxOutputLength: LIMITS.unpackedBytes, chunkSize: LIMITS.unpackedBytes + 1 });
  } catch (error) {
    throw error instanceof RangeError ? unpacksTooLargeRefusal() : refusal("file.damagedGzip");
  }
}

/** Every entry by name, empty unless it is `wanted`. Counts what really comes out, as an archive's own sizes can lie. */
export function unzip(bytes: Uint8Array, wanted: RegExp): ZipEntries {
  const entries: ZipEntries = Object.create(null);
  const room = { media: LIMITS.unpackedMediaBytes, rest: LIMITS.unpackedBytes };
  const stream = new Unzip((file) => {
    const chunks: Uint8Array[] = [];
    const kind = MEDIA_ENTRY.test(file.name) ? "media" : "rest";
    entries[file.name] = new Uint8Array();
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      room[kind] -= chunk.length;
      if (room[kind] < 0) throw unpacksTooLargeRefusal();
      chunks.push(chunk);
      if (isLast) entries[file.name] = Buffer.concat(chunks.splice(0));
    };
    if (kind === "media" || wanted.test(file.name)) file.start();
  });
  stream.register(UnzipInflate);
  try {
    if (!Buffer.from(bytes.subarray(-70_000)).includes("PK\x05\x06")) throw new Error("It has no end");
    for (let start = 0; start < bytes.length; start += STEP_BYTES)
      stream.push(bytes.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= bytes.length);
  } catch (error) {
    throw error instanceof Refusal ? error : refusal("file.damaged");
  }
  return entries;
}
