import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Button, Reply } from "../../chat/reply.js";
import { say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import { MINUTE_MS } from "../../scheduling/day.js";
import type { Incoming } from "./incoming.js";
import { startUrlOf } from "./incoming.js";
import type { Destination, Messenger } from "./messenger.js";
import { isUnreachable } from "./outcome.js";
import { plainText } from "./render.js";
import { retrying } from "./retry.js";
import type { Bot } from "./sending.js";
import type { Whisper } from "./whisperer.js";
import { isLate, takesPressedPlace } from "./whisperer.js";

export type Respond = (incoming: Incoming, reply: Reply | undefined) => Promise<void>;

const LONGEST_TOAST = 200;
/** A press spins until it is answered, and after some seconds cannot be. */
const PRESS_PATIENCE_MS = 2_000;
/** One line saying where the answers are serves everyone who asks in this time. */
const SIGNPOST_LASTS_MS = 15 * MINUTE_MS;

const linkTo = (url: string, t: Translator): Button[][] => [[{ label: t.text("telegram.openPrivateChat"), data: url }]];

/** The group did not see what was asked, so it must not see the answer. Someone anonymous can be answered nowhere else. */
const isHidden = ({ ephemeralId, press, request: { groupChat } }: Incoming): boolean =>
  groupChat?.isBroadcast || ((ephemeralId ?? press?.ephemeralId) !== undefined && !groupChat?.isAnonymous);

/** Takes each reply to where its audience allows. */
export function createResponder(
  { api, botUsername, dispatcher }: Bot,
  messenger: Messenger,
  whisper: Whisper,
): Respond {
  const startLink = (word: string): string => startUrlOf(botUsername) + word;
  const signposted = new LRUCache<string, true>({ max: 10_000, ttl: SIGNPOST_LASTS_MS });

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
    const t = dispatcher.translatorFor(incoming.request);
    const textWith = (where: string): string => [reply.acknowledgement, where].join(" ").trim();
    const sending = sendOrDefer(incoming, reply);
    if (incoming.press) {
      const sent = await Promise.race([sending, sleep(PRESS_PATIENCE_MS)]);
      const text = textWith(t.text(sent ? "telegram.answeredPrivately" : "telegram.answerComing"));
      await answerPress(incoming, sent?.url ? sent : { text });
      if (sent || !(await sending).url) return;
    }
    const { url } = await sending;
    const note = say(textWith(t.text(url ? "telegram.answerWaits" : "telegram.answeredPrivately")));
    const canWhisper = incoming.press || incoming.ephemeralId !== undefined;
    if (canWhisper && (await whisper(incoming, { ...note, buttons: url ? linkTo(url, t) : undefined }))) return;
    if (incoming.request.groupChat?.isBroadcast) return;
    if (url || !(isHidden(incoming) || (await react(incoming.origin)))) await signpost(incoming);
  }

  /** It shows that a command was answered, and adds no line to the chat. A group may forbid it. */
  async function react({ chatId, quotedId }: Destination): Promise<boolean> {
    return !!quotedId && api.setMessageReaction(chatId, quotedId, [{ type: "emoji", emoji: "✍" }]).catch(() => false);
  }

  async function signpost({ origin: to, request }: Incoming): Promise<void> {
    const place = `${to.chatId} ${to.threadId}`;
    if (signposted.has(place)) return;
    signposted.set(place, true);
    const t = dispatcher.translatorFor(request, "group");
    await messenger.send(to, {
      lines: [t("telegram.answersArePrivate")],
      buttons: linkTo(startLink(dispatcher.deferredWord), t),
    });
  }

  return async (incoming, reply) => {
    const { origin, request, press } = incoming;
    if (!reply) return answerPress(incoming);
    const text = plainText(reply);
    const isRemark = reply.audience === "caller" && !reply.replaces && !reply.buttons?.length;
    if (press && isRemark && text.length <= LONGEST_TOAST) return answerPress(incoming, { text });

    const editable = takesPressedPlace(reply) ? press?.editable : undefined;
    const isPrivate = reply.audience === "private";
    if (request.groupChat && (isPrivate || (reply.audience === "caller" && !editable))) {
      // A typed answer would be typed in front of the group, and an ephemeral file can vanish.
      const needsPrivateChat = isPrivate && (reply.expects || reply.avoidsGroup || reply.file?.kind === "document");
      if (!needsPrivateChat && (await whisper(incoming, reply))) return answerPress(incoming);
      if (isPrivate || isHidden(incoming) || isLate({ dispatcher }, incoming)) return sendPrivately(incoming, reply);
      // Its buttons would not work outside the group.
      if (reply.acknowledgement && !request.groupChat.isAnonymous && messenger.isBusy(origin.chatId))
        return sendPrivately(incoming, { ...reply, buttons: undefined });
    }
    await Promise.all([
      answerPress(incoming),
      editable ? messenger.edit(origin, editable, reply) : messenger.send(origin, reply),
    ]);
  };
}
