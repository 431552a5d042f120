import type { Picture } from "../charts/canvas.js";
import type { Reply } from "../chat/reply.js";
import { BLANK } from "../chat/reply.js";
import { clip } from "../core/text.js";
import type { Translator } from "../language/translator.js";

/** Adds the picture, and the key to any label that it could only number. */
export function withPicture(reply: Reply, { name, bytes, numbered }: Picture, t: Translator): Reply {
  const key = numbered.map((label, index) => `[${index + 1}] ${clip(label, 30)}`).join("  ");
  return {
    ...reply,
    lines: key ? [...reply.lines, BLANK, t("common.pictureKey", { key })] : reply.lines,
    file: { kind: "picture", name, bytes },
  };
}
