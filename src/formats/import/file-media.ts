import PQueue from "p-queue";
import type { Refusal } from "../../core/refusal.js";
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
