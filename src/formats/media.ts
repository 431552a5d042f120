import { hash } from "node:crypto";
import { LIMITS } from "../core/limits.js";
import { refusal } from "../core/refusal.js";
import type { MediaKind } from "../parsing/sides.js";
import type { CleanMedia } from "../study/questions/media.js";
import { isGzip, isZip, startsWith } from "./import/archives.js";

/** Where a file came from. A deck's may be drawings too, and those of our own export have been cleaned before. */
export type MediaOrigin = "sent" | "deck" | "export";

const LONGEST_SIDE = 1_280;
/** Telegram refuses a photo that is over 20 times as long as it is wide. */
const THINNEST_RATIO = 18;
const MOST_PIXELS = 5e7;
const LARGEST_PNG_BYTES = 200_000;
const LARGEST_DRAWING_BYTES = 1_000_000;
const PICTURES = new Set(["jpg", "png", "apng", "webp", "gif", "avif"]);
const SOUNDS: Record<string, string> = {
  mp3: "mp3",
  m4a: "m4a",
  ogg: "ogg",
  oga: "ogg",
  opus: "ogg",
  wav: "wav",
  flac: "flac",
};

export const hashMedia = (bytes: Uint8Array): string => hash("sha256", bytes).slice(0, 32);

const cleaned = (kind: MediaKind, extension: string, bytes: Uint8Array): CleanMedia => ({
  kind,
  extension,
  hash: hashMedia(bytes),
  bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
});

/** A player shows an MP3's title, which is often the answer. */
function withoutId3(bytes: Uint8Array): Uint8Array {
  const start = startsWith(bytes, "ID3") ? 10 + bytes.subarray(6, 10).reduce((size, byte) => (size << 7) | byte, 0) : 0;
  return bytes.subarray(start, startsWith(bytes.subarray(-128), "TAG") ? -128 : undefined);
}

async function cleanPicture(bytes: Uint8Array, extension: string, origin: MediaOrigin): Promise<CleanMedia> {
  const { default: sharp } = await import("sharp");
  sharp.cache(false);
  sharp.concurrency(1);
  const source = sharp(bytes, { limitInputPixels: MOST_PIXELS }).timeout({ seconds: 10 });
  const { exif, xmp, iptc, comments } = await source.metadata();
  const { data, info } = await source
    .rotate()
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: extension !== "svg" })
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  const [right = 0, bottom = 0] = [height / THINNEST_RATIO - width, width / THINNEST_RATIO - height].map((lack) =>
    Math.max(Math.ceil(lack), 0),
  );
  // Encoding it again would blur it, and give it another hash than its questions name.
  const isClean = origin === "export" && /^(jpg|png)$/.test(extension) && !(exif || xmp || iptc || comments?.length);
  if (isClean) return cleaned("picture", extension, bytes);
  const pixels = () => sharp(data, { raw: { width, height, channels } }).extend({ right, bottom, background: "white" });
  const png = /jpg|webp|avif/.test(extension) ? undefined : await pixels().png().toBuffer();
  return png && png.length <= LARGEST_PNG_BYTES
    ? cleaned("picture", "png", png)
    : cleaned("picture", "jpg", await pixels().jpeg({ quality: 82 }).toBuffer());
}

/** Refuses whatever is no sound or whole picture. It is slow, and belongs in a lane. */
export async function cleanMedia(bytes: Uint8Array, origin: MediaOrigin): Promise<CleanMedia> {
  const { fileTypeFromBuffer } = await import("file-type");
  // file-type would look inside an archive.
  const { ext = "" } = (isZip(bytes) || isGzip(bytes) ? undefined : await fileTypeFromBuffer(bytes)) ?? {};
  const sound = SOUNDS[ext];
  if (sound) {
    const bare = sound === "mp3" ? withoutId3(bytes) : bytes;
    if (bare.length > LIMITS.soundBytes)
      throw refusal("media.soundTooLarge", { megabytes: LIMITS.soundBytes / 2 ** 20 });
    return cleaned("sound", sound, bare);
  }
  const isDrawing =
    origin === "deck" && bytes.length < LARGEST_DRAWING_BYTES && Buffer.from(bytes.subarray(0, 2_000)).includes("<svg");
  if (!PICTURES.has(ext) && !isDrawing) throw refusal("media.unknown");
  return cleanPicture(bytes, PICTURES.has(ext) ? ext : "svg", origin).catch((error) => {
    throw refusal(/pixel limit/.test(Object(error).message) ? "media.tooManyPixels" : "media.damaged");
  });
}
