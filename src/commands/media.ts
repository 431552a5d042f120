import type { Attachment } from "../chat/request.js";
import type { Operator } from "../core/operator.js";
import { Refusal } from "../core/refusal.js";
import type { KeepMedia } from "../formats/import/reading.js";
import { cleanMedia, hashMedia } from "../formats/media.js";
import { mediaTag } from "../parsing/sides.js";
import type { StudentContext } from "../study/core/context.js";
import { whenWritable } from "../study/core/services.js";
import { createUploader } from "../study/questions/media.js";
import type { CommandCall } from "./define.js";
import { bytesOf } from "./import/source.js";

/** `isTrial` checks each file and stores none. */
export function createKeeper(context: StudentContext, { mediaQuotaBytes }: Operator, isTrial = false): KeepMedia {
  const uploader = createUploader(context, mediaQuotaBytes);
  return async (bytes, origin) => {
    const sourceHash = hashMedia(bytes);
    const known = origin === "export" ? undefined : uploader.find(sourceHash);
    if (known) return known;
    const clean = await cleanMedia(bytes, origin).catch((error) =>
      error instanceof Refusal ? error : Promise.reject(error),
    );
    if (clean instanceof Refusal) return clean;
    return isTrial ? mediaTag(clean.kind, clean.hash) : whenWritable(context, () => uploader.add(sourceHash, clean));
  };
}

/** Stores the picture or sound that came with a request, and gives its tag. */
export async function keepAttachment({ context, operator }: CommandCall, file: Attachment): Promise<string> {
  const tag = await createKeeper(context, operator)(await bytesOf(file, ""), "sent");
  if (tag instanceof Refusal) throw tag;
  return tag;
}
