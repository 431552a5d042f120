import { Decompress } from "fzstd";
import { PbfReader } from "pbf";
import { LIMITS, unpacksTooLargeRefusal } from "../../core/limits.js";
import type { ZipEntries } from "../import/archives.js";
import { normaliseMediaName } from "../import/html-media.js";
import { fieldsOf } from "./protobuf.js";

/** A window of 64 MB. The decoder allocates whatever the header asks for. */
const LARGEST_WINDOW_EXPONENT = 16;

/** A package's pictures and sounds, by their names. Each is unpacked only when it is read. */
export type PackedMedia = Map<string, () => Uint8Array>;

/** Anki's frame does not say its size, so what comes out is counted. */
export function unzstd(bytes: Uint8Array): Uint8Array {
  const [descriptor = 0, window = 0] = bytes.subarray(4, 6);
  const isOneSegment = (descriptor & 0x20) !== 0;
  const statedSize = descriptor >> 6 < 2 ? 0 : Buffer.from(bytes.subarray(0, 16)).readUInt32LE(5);
  if (isOneSegment ? statedSize > LIMITS.unpackedBytes : window >> 3 > LARGEST_WINDOW_EXPONENT)
    throw unpacksTooLargeRefusal();
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Decompress((chunk) => {
    size += chunk.length;
    if (size > LIMITS.unpackedBytes) throw unpacksTooLargeRefusal();
    chunks.push(chunk);
  });
  stream.push(bytes, true);
  return Buffer.concat(chunks);
}

/** The newest packages compress every entry, and list their files in order. Older ones list them by number, in JSON. */
export function listPackedMedia(entries: ZipEntries, isCompressed: boolean): PackedMedia {
  const { media: list } = entries;
  if (!list?.length) return new Map();
  const names: [entry: string, name: unknown][] = isCompressed
    ? []
    : Object.entries(JSON.parse(Buffer.from(list).toString()));
  if (isCompressed) {
    const reader = new PbfReader(unzstd(list));
    reader.readFields(() => names.push([String(names.length), fieldsOf(reader.readBytes())[1]]), names);
  }
  return new Map(
    names.flatMap(([entry, name]) => {
      const bytes = entries[entry];
      return bytes ? [[normaliseMediaName(String(name)), () => (isCompressed ? unzstd(bytes) : bytes)]] : [];
    }),
  );
}
