import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { ReplyFile } from "../../chat/reply.js";
import type { Attachment } from "../../chat/request.js";

/** Undefined unless `typed` is a file's path. A terminal quotes a path that is dragged into it. */
export function attachmentAt(typed: string): Attachment | undefined {
  const path = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  try {
    const stats = statSync(path);
    return stats.isFile() ? { name: basename(path), size: stats.size, read: () => readFile(path) } : undefined;
  } catch {
    return undefined;
  }
}

/** Says where it went, or why it could not. */
export function saveFile(folder: string, { name, bytes }: ReplyFile): string {
  const path = resolve(folder, name);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, bytes);
    return `Saved: ${path}`;
  } catch (error) {
    return `Could not save ${path}: ${(error as Error).message}`;
  }
}
