import type { Api } from "grammy";
import { type Reply, say } from "../../chat/reply.js";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import type { Incoming } from "./incoming.js";
import type { Messenger } from "./messenger.js";
import { isUnreachable } from "./outcome.js";
import { plainText } from "./render.js";

export interface ResponderDependencies {
  api: Api;
  botUsername: string;
  messenger: Messenger;
  dispatcher: Dispatcher;
}

export type Respond = (incoming: Incoming, reply: Reply | undefined) => Promise<void>;

const LONGEST_TOAST = 200;

/** Takes each reply to where its audience allows. */
export function createResponder({ api, botUsername, messenger, dispatcher }: ResponderDependencies): Respond {
  /** A press spins until it is answered, but a late answer must not stop the reply. */
  async function answerPress({ press }: Incoming, answer: { text?: string; url?: string } = {}): Promise<void> {
    if (press) await api.answerCallbackQuery(press.queryId, answer).catch(() => undefined);
  }

  async function sendPrivately(incoming: Incoming, reply: Reply): Promise<void> {
    const { caller } = incoming.request;
    const { t } = dispatcher;
    let url: string | undefined;
    try {
      await messenger.send({ chatId: Number(caller.userId) }, reply);
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      // A bot cannot open a private chat, so the reply waits behind a link that does.
      url = `https://t.me/${botUsername}?start=${dispatcher.defer(caller, reply)}`;
    }
    const text = [reply.acknowledgement, t.text(url ? "telegram.answerWaits" : "telegram.answeredPrivately")]
      .join(" ")
      .trim();
    if (incoming.press) return answerPress(incoming, url ? { url } : { text });
    return messenger.send(
      incoming.origin,
      say(text),
      url ? { inline_keyboard: [[{ text: t.text("telegram.openPrivateChat"), url }]] } : undefined,
    );
  }

  return async (incoming, reply) => {
    const { origin, request, press } = incoming;
    if (!reply) return answerPress(incoming);
    if (request.groupChat && reply.audience === "private") return sendPrivately(incoming, reply);
    const text = plainText(reply);
    const isRemark = reply.audience === "caller" && !reply.replaces && !reply.buttons?.length;
    if (press && isRemark && text.length <= LONGEST_TOAST) {
      return answerPress(incoming, { text });
    }
    const editableId = reply.replaces && !reply.file ? press?.editableId : undefined;
    await Promise.all([
      answerPress(incoming),
      editableId ? messenger.edit(origin, editableId, reply) : messenger.send(origin, reply),
    ]);
  };
}
