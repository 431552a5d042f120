import { readFile } from "node:fs/promises";
import type { Attachment } from "../../chat/request.js";
import { isMediaFile } from "../../chat/request.js";
import { LIMITS, tooLargeRefusal } from "../../core/limits.js";
import { refusal, textRefusal } from "../../core/refusal.js";
import { mayBeQuestionBank } from "../../parsing/question-words.js";

/** The bytes of an attachment, or else of pasted text. */
export async function bytesOf(file: Attachment | undefined, pasted: string): Promise<Uint8Array> {
  if (!file) {
    if (/^\S*\.(csv|tsv|txt|xlsx|json|gz|md|docx|xml|gift|pdf|apkg|colpkg|anki2)["']?$/i.test(pasted.trim()))
      throw textRefusal("file.onlyName", pasted);
    return Buffer.from(pasted);
  }
  checkFileSize(file);
  // A file that a platform holds has been downloaded by now.
  return readFile(new URL(await file.locate())).catch(() => Promise.reject(refusal("platform.downloadFailed")));
}

/** Only our own export, Anki's and Word's files, and pictures may be larger. The name spares a download, and the content then decides. */
export function checkFileSize({ name, size }: Pick<Attachment, "name" | "size">): void {
  const isMedia = isMediaFile({ name });
  if (isMedia && size > LIMITS.pictureBytes)
    throw refusal("media.tooLarge", { megabytes: LIMITS.pictureBytes / 2 ** 20 });
  if (
    !isMedia &&
    size > (/\.(json|gz|docx|apkg|colpkg|anki2\w*)$/i.test(name) ? LIMITS.unpackedBytes : LIMITS.fileBytes)
  )
    throw tooLargeRefusal();
}

/** What stood between two messages that a platform has cut out of one paste. It cuts at a line's end if one is near. */
export function findJoint(before: string, after: string): string {
  const isMidSentence =
    /[\p{L},]$/u.test(before) &&
    /^\p{Ll}\S*[\p{L}?.] ?/u.test(after) &&
    !/^\p{L}[).] /u.test(after) &&
    mayBeQuestionBank(before);
  return isMidSentence ? " " : /^(\d+[.)] |#)/.test(after) && mayBeQuestionBank(before) ? "\n\n" : "\n";
}
