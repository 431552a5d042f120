import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "grammy";
import type { Reply } from "../../chat/reply.js";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import { createAcknowledger } from "./acknowledgements.js";
import type { Incoming } from "./incoming.js";
import { startUrlOf } from "./incoming.js";
import type { Messenger } from "./messenger.js";
import { isUnreachable } from "./outcome.js";
import { plainText } from "./render.js";
import { retrying } from "./retry.js";

export interface ResponderDependencies {
  api: Api;
  botUsername: string;
  messenger: Messenger;
  dispatcher: Dispatcher;
  /** The bot is stopping. */
  signal: AbortSignal;
}

export type Respond = (incoming: Incoming, reply: Reply | undefined) => Promise<void>;

const LONGEST_TOAST = 200;
/** A press spins until it is answered, and after some seconds cannot be. */
const PRESS_PATIENCE_MS = 2_000;

/** Takes each reply to where its audience allows. */
export function createResponder({ api, botUsername, messenger, dispatcher, signal }: ResponderDependencies): Respond {
  const { t } = dispatcher;
  const startLink = (word: string): string => startUrlOf(botUsername) + word;
  const acknowledge = createAcknowledger({ messenger, t, sharedUrl: startLink(dispatcher.deferredWord), signal });

  /** It takes no place in any chat's queue, and its failure must not stop the reply. */
  async function answerPress({ press }: Incoming, answer: { text?: string; url?: string } = {}): Promise<void> {
    if (!press) return;
    await retrying(() => api.answerCallbackQuery(press.queryId, answer), { forMs: PRESS_PATIENCE_MS }).catch(
      () => undefined,
    );
  }

  /** A bot cannot open a private chat. Where there is none, the reply waits behind the link that this returns. */
  async function sendOrDefer({ request: { caller } }: Incoming, reply: Reply): Promise<{ url?: string }> {
    try {
      await messenger.send({ chatId: Number(caller.userId) }, reply);
      return {};
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      return { url: startLink(await dispatcher.defer(caller, reply)) };
    }
  }

  async function sendPrivately(incoming: Incoming, reply: Reply): Promise<void> {
    const textWith = (where: string): string => [reply.acknowledgement, where].join(" ").trim();
    const sending = sendOrDefer(incoming, reply);
    if (incoming.press) {
      const sent = await Promise.race([sending, sleep(PRESS_PATIENCE_MS)]);
      const text = textWith(t.text(sent ? "telegram.answeredPrivately" : "telegram.answerComing"));
      await answerPress(incoming, sent?.url ? sent : { text });
      if (sent || !(await sending).url) return;
    }
    const { url } = await sending;
    const text = textWith(t.text(url ? "telegram.answerWaits" : "telegram.answeredPrivately"));
    await acknowledge({ to: incoming.origin, text, url });
  }

  return async (incoming, reply) => {
    const { origin, request, press } = incoming;
    if (!reply) return answerPress(incoming);
    if (request.groupChat && reply.audience === "private") return sendPrivately(incoming, reply);
    // Its buttons would not work outside the group.
    if (request.groupChat && reply.acknowledgement && !request.groupChat.isAnonymous && messenger.isBusy(origin.chatId))
      return sendPrivately(incoming, { ...reply, buttons: undefined });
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
