import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Line, ReplyFile } from "../../chat/reply.js";
import type { Attachment } from "../../chat/request.js";
import type { Translator } from "../../language/translator.js";

/** Undefined unless `typed` is a file's path. A terminal quotes a path that is dragged into it. */
export function attachmentAt(typed: string): Attachment | undefined {
  const path = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  try {
    const stats = statSync(path);
    return stats.isFile()
      ? { name: basename(path), size: stats.size, locate: async () => pathToFileURL(path).href }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Says where it went, or why it could not. */
export function saveFile(folder: string, { name, bytes }: ReplyFile, t: Translator): Line {
  const path = resolve(folder, name);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, bytes);
    return t("terminal.saved", { path });
  } catch (error) {
    return t("terminal.notSaved", { path, cause: (error as Error).message });
  }
}
