import type { Reply } from "../chat/reply.js";
import { draftsOf } from "../study/drafts.js";
import type { Visit } from "../study/visit.js";

const held = draftsOf<Reply>("held reply");
const NO_BYTES = new Uint8Array();

/** Keeps a private reply for someone who cannot be messaged yet. `/start` with the returned word shows it. */
export function holdReply(visit: Visit, reply: Reply): string {
  const file = reply.file && { ...reply.file, bytes: NO_BYTES };
  return `held${held.keep(visit, { ...reply, file }, reply.file?.bytes)}`;
}

export function releaseReply(visit: Visit, word: string): Reply | undefined {
  const id = Number(/^held(\d{1,15})$/.exec(word)?.[1]);
  const draft = id ? held.take(visit, id) : undefined;
  if (!draft) return undefined;
  const { file, buttons } = draft.content;
  return {
    ...draft.content,
    file: file && { ...file, bytes: draft.bytes ?? NO_BYTES },
    // Its buttons were addressed once already.
    buttons: buttons?.map((row) => row.map(({ label, data }) => ({ label, data: data.slice(data.indexOf("|") + 1) }))),
  };
}
