import { unescape as unescapeUrl } from "node:querystring";
import PQueue from "p-queue";
import type { Refusal } from "../../core/refusal.js";
import { textOfHtml } from "../html.js";
import type { MediaOrigin } from "../media.js";
import { PICTURE_MARK } from "./questions/file-question.js";
import type { MediaLoss, ReadContext } from "./reading.js";

/** The pictures and sounds that came inside a file, by name. */
export interface FileMedia {
  /** Gives the tag of one that has been stored. Any other is noted as lost, and gives `PICTURE_MARK`. */
  tagOf: (name: string) => string;
  lose: (name: string, loss: MediaLoss) => string;
  listLosses: () => MediaLoss[];
}

const VIDEO = /\.(mp4|webm|mov|avi|mkv|flv|ogv|mpe?g|wmv|swf)$/i;

/** Pictures are decoded on threads of their own, so two at a time keep two cores busy. */
export async function keepFileMedia(
  files: Iterable<[name: string, read: () => Uint8Array]>,
  { keepMedia }: Pick<ReadContext, "keepMedia">,
  origin: MediaOrigin = "deck",
): Promise<FileMedia> {
  const kept = new Map<string, string | Refusal>();
  const losses = new Map<string, MediaLoss>();
  const queue = new PQueue({ concurrency: 2 });
  if (keepMedia)
    await Promise.all(
      Array.from(files, ([name, read]) => queue.add(async () => kept.set(name, await keepMedia(read(), origin)))),
    ).finally(() => queue.clear());
  const lose: FileMedia["lose"] = (name, loss) => losses.set(name, loss) && PICTURE_MARK;
  return {
    lose,
    tagOf: (name) => {
      const tag = kept.get(name);
      return typeof tag === "string" ? tag : lose(name, VIDEO.test(name) ? "video" : tag ? "unreadable" : "missing");
    },
    listLosses: () => [...losses.values()],
  };
}

/** Those that a text holds as addresses of their own content, each named by its address. */
export function findInlineMedia(html: string): [name: string, read: () => Uint8Array][] {
  return Array.from(html.matchAll(/data:(?:image|audio)\/[\w+.-]+;base64,([\w+/=]+)/g), ([name, data = ""]) => [
    name,
    () => Buffer.from(data, "base64"),
  ]);
}

const SOURCE =
  /<(?:img|audio|video|source|object|embed)\b[^<>]*?\b(?:src|data)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))[^<>]*>|\[sound:([^\]]+)\]/gi;

/** Puts each picture's or sound's tag in place of its markup. */
export function replaceSources(html: string, tagOf: (name: string) => string): string {
  return html.replace(SOURCE, (markup: string, ...names: (string | undefined)[]) => {
    const name = names.slice(0, 4).find((own) => own !== undefined) ?? "";
    if (!name || /display: ?none/i.test(markup)) return "";
    const text = name.includes("&") ? textOfHtml(name) : name;
    return tagOf(name.startsWith("data:") ? name : normaliseMediaName(text));
  });
}

/** A program may or may not have escaped a name, and may have spelt its accents in either way. */
export function normaliseMediaName(name: string): string {
  return unescapeUrl(name.replace(/^@@PLUGINFILE@@\/|\?time=\d+$/g, "")).normalize("NFC");
}
