import type { Reply } from "../chat/reply.js";
import { draftsOf } from "../study/conversation/drafts.js";
import type { StudentContext } from "../study/core/context.js";

// The kind is stored and the word is in links already sent, so both keep saying "held".
const deferredReplies = draftsOf<Reply>("held reply");
export const DEFERRED_WORD: string = "held";
const NO_BYTES = new Uint8Array();

/** Keeps a private reply for someone who cannot be messaged yet. `/start` with the returned word shows it. */
export function deferReply(context: StudentContext, reply: Reply): string {
  const file = reply.file && { ...reply.file, bytes: NO_BYTES };
  return `${DEFERRED_WORD}${deferredReplies.keep(context, { ...reply, file, sounds: undefined }, reply.file?.bytes)}`;
}

export function takeDeferredReply(context: StudentContext, word: string): Reply | undefined {
  const id = word === DEFERRED_WORD ? deferredReplies.latestId(context) : Number(/^held(\d{1,15})$/.exec(word)?.[1]);
  const draft = id ? deferredReplies.find(context, id) : undefined;
  if (!draft) return undefined;
  const bytes = deferredReplies.readBytes(context, draft);
  deferredReplies.take(context, draft.id);
  const { file, buttons } = draft.content;
  return {
    ...draft.content,
    file: file && { ...file, bytes: bytes },
    // Its buttons were addressed once already.
    buttons: buttons?.map((row) => row.map(({ label, data }) => ({ label, data: data.slice(data.indexOf("|") + 1) }))),
  };
}
