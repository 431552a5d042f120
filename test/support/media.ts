import sharp from "sharp";

/** A picture of one colour, so that two of different colours can be told apart. */
export const picture = (background: string, width = 400, height = 300) =>
  sharp({ create: { width, height, channels: 3, background } });

export const png = (background: string) => picture(background).png().toBuffer();

/** The colour at a point, given as fractions of the picture's size. */
export async function colourAt({ bytes }: { bytes: Buffer }, across = 0.5, down = 0.5) {
  const { data, info } = await sharp(bytes).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const at = 3 * (Math.floor(down * info.height) * info.width + Math.floor(across * info.width));
  const names = { "1,0,0": "red", "0,0,1": "blue", "0,1,0": "lime", "1,1,1": "white", "0,0,0": "black" };
  return names[[...data.subarray(at, at + 3)].map((value) => (value > 235 ? 1 : value < 20 ? 0 : 2)).join()] ?? "other";
}

const FRAME = Buffer.concat([Buffer.from("fffb9000", "hex"), Buffer.alloc(413)]);

/** An MP3 of silence, with a title in its tag. */
export function mp3(title: string) {
  const text = Buffer.from(`TIT2\0\0\0${String.fromCharCode(title.length + 1)}\0\0\0${title}`, "latin1");
  return Buffer.concat([
    Buffer.from(`ID3\x03\0\0\0\0\0${String.fromCharCode(text.length)}`, "latin1"),
    text,
    FRAME,
    FRAME,
  ]);
}

export const VOICE_NOTE = Buffer.concat([
  Buffer.from("OggS"),
  Buffer.alloc(24),
  Buffer.from("OpusHead"),
  Buffer.alloc(200),
]);
