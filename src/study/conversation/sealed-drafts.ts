import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import type { StudentContext } from "../core/context.js";
import { draftsOf } from "./drafts.js";

export type Seal = { draftId: number; key: string };

/** Drafts about other people. The key travels in the buttons, so neither the database nor a backup can be read for them. */
export interface SealedDrafts<T> {
  keep: (context: StudentContext, content: T) => Seal;
  find: (context: StudentContext, seal: Seal) => T | undefined;
  revise: (context: StudentContext, seal: Seal, content: T) => void;
  drop: (context: StudentContext, seal: Seal) => void;
}

const CIPHER = "aes-128-gcm";
const [KEY_BYTES, NONCE_BYTES, TAG_BYTES] = [16, 12, 16];

function sealed(content: unknown, key: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, "base64url"), nonce);
  const body = Buffer.concat([cipher.update(JSON.stringify(content)), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
}

function opened<T>(text: string, key: string): T | undefined {
  const bytes = Buffer.from(text, "base64");
  try {
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, "base64url"), bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    return JSON.parse(
      Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString(),
    );
  } catch {
    return undefined;
  }
}

export function sealedDraftsOf<T>(kind: string, most: number): SealedDrafts<T> {
  const drafts = draftsOf<string>(kind, most);
  return {
    keep: (context, content) => {
      const key = randomBytes(KEY_BYTES).toString("base64url");
      return { draftId: drafts.keep(context, sealed(content, key)), key };
    },
    find: (context, { draftId, key }) => opened(drafts.find(context, draftId)?.content ?? "", key),
    revise: (context, { draftId, key }, content) => drafts.revise(context, draftId, sealed(content, key)),
    drop: (context, { draftId }) => void drafts.take(context, draftId),
  };
}
