import { LRUCache } from "lru-cache";
import type { DrawSheet, Sheet, SheetPiece } from "../../charts/sheet.js";
import { drawSheet } from "../../charts/sheet.js";
import type { Line, Reply, ReplyFile, Span } from "../../chat/reply.js";
import { mergedSpans, textOf } from "../../chat/reply.js";
import { concatenate, present } from "../../core/lists.js";
import type { Log } from "../../core/log.js";
import { clip } from "../../core/text.js";
import type { MediaKind } from "../../parsing/sides.js";
import { MEDIA_SIGNS } from "../../parsing/sides.js";
import { writeFormula } from "../../parsing/tex.js";
import type { StoredMedia } from "../../study/questions/media.js";

export { type DrawSheet, drawSheet };

/** Moves a reply's pictures, formulas and sounds from its lines into its files. It never rejects. */
export type Illustrate = (reply: Reply) => Promise<Reply>;

interface Sources {
  findMedia: (hash: string) => StoredMedia | undefined;
  hashText: (text: string) => string;
  drawSheet: DrawSheet;
  log: Log;
}

const MOST_SOUNDS = 9;
const MOST_PICTURES = 12;
const KEPT_SHEET_BYTES = 12 * 2 ** 20;

const isDrawn = (span: Span): boolean =>
  typeof span !== "string" && (span.kind === "formula" || span.kind === "picture");
const isMedia = (span: Span): boolean => typeof span !== "string" && ("hash" in span || "tex" in span);

export const needsDrawing = (lines: readonly Line[]): boolean => lines.some((line) => line.some(isDrawn));

export function createIllustrator({ findMedia, hashText, drawSheet, log }: Sources): Illustrate {
  const sheets = new LRUCache<string, Sheet, Line[]>({
    maxSize: KEPT_SHEET_BYTES,
    sizeCalculation: ({ picture }) => (picture?.bytes.length ?? 0) + 1_000,
    ignoreFetchAbort: true,
    fetchMethod: (_, __, { context: lines }) => {
      let pictureCount = 0;
      const pieceOf = (span: Span): SheetPiece[] => {
        if (typeof span !== "string" && span.kind === "formula") return [span];
        if (typeof span === "string" || !("hash" in span))
          return [
            {
              kind: "words",
              text: textOf(span).replace(/\p{Extended_Pictographic}\ufe0f? ?/gu, ""),
              isBold: typeof span !== "string",
            },
          ];
        const stored = span.kind === "picture" && ++pictureCount <= MOST_PICTURES ? findMedia(span.hash) : undefined;
        return stored ? [{ kind: "picture", bytes: stored.bytes, masks: span.masks }] : [];
      };
      return drawSheet(lines.map((line) => line.flatMap(pieceOf)));
    },
  });

  /** Its name gives nothing away. */
  function fileOf(kind: MediaKind, hash: string): ReplyFile | undefined {
    const stored = findMedia(hash);
    return stored && { kind, name: `${kind}.${stored.extension}`, bytes: stored.bytes, key: hash };
  }

  async function draw(lines: Line[]): Promise<{ file?: ReplyFile; undrawnTex: string[] }> {
    const [only, another] = lines.flat().filter(isDrawn);
    if (typeof only === "object" && "hash" in only && !only.masks && !another)
      return { file: fileOf("picture", only.hash), undrawnTex: [] };
    const key = hashText(JSON.stringify(lines));
    const sheet = await sheets
      .fetch(key, { context: lines })
      .catch((err) => void log.warn({ err }, "Could not draw a question"));
    const { picture, undrawnTex = [] } = sheet ?? {};
    return { file: picture && { kind: "picture", ...picture, key }, undrawnTex };
  }

  return async (reply) => {
    const spans = concatenate(reply.lines).filter(isMedia);
    if (spans.length === 0) return reply;
    const drawable = reply.file ? [] : reply.lines.filter((line) => line.some(isDrawn));
    const { file = undefined, undrawnTex = [] } = drawable.length > 0 ? await draw(drawable) : {};
    const wordsFor = (span: Span): Span => {
      if (typeof span === "string" || !isMedia(span)) return span;
      if (span.kind !== "formula") return span.text;
      return reply.file
        ? clip(writeFormula(span.tex).text, span.text.length)
        : file && !undrawnTex.includes(span.tex)
          ? MEDIA_SIGNS.picture
          : span.text;
    };
    const lines = reply.lines.map((line) => mergedSpans(line.map(wordsFor)));
    const hashes = new Set(
      spans.flatMap((span) => (typeof span !== "string" && span.kind === "sound" ? span.hash : [])),
    );
    return {
      ...reply,
      lines: file ? lines.filter((line) => line.map(textOf).join("").trim() !== MEDIA_SIGNS.picture) : lines,
      file: reply.file ?? file,
      sounds: present([...hashes].slice(0, MOST_SOUNDS).map((hash) => fileOf("sound", hash))),
    };
  };
}
