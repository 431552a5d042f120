import { Api, Bot, GrammyError } from "grammy";
import type { Update, UserFromGetMe } from "grammy/types";
import type { Log } from "../../chat/log.js";
import { aside } from "../../chat/reply.js";
import type { Sender } from "../../chat/sender.js";
import { Refusal } from "../../parsing/refusal.js";
import { createPacer, type Pacer } from "../pacer.js";
import type { Connect } from "../platform.js";
import { incomingOf, PLATFORM } from "./incoming.js";
import { createMessenger, NO_PREVIEW } from "./messenger.js";
import { BLOCKED_ADVICE, floodWaitMs, isUnreachable, outcomeOf } from "./outcome.js";
import { renderMessage } from "./render.js";
import { createResponder } from "./responder.js";

/** Just under Telegram's 30 messages a second. */
const SEND_GAP_MS = 34;
const CALL_TIMEOUT_SECONDS = 15;
/** Above the 30 seconds that a poll is held open. */
const POLL_TIMEOUT_SECONDS = 45;
const BAD_TOKEN = "Telegram refused TELEGRAM_TOKEN. Copy the token again from @BotFather into .env.";
const SECOND_INSTANCE = "Another program is using TELEGRAM_TOKEN. Stop it, or make a separate bot for this one.";
const ANONYMOUS = aside("You are posting anonymously, so I cannot tell whose marks are whose. Message me privately.");

export const connectTelegram: Connect = async ({ token, apiRoot, dispatcher, log, onLost }) => {
  const api = new Api(token, { apiRoot, timeoutSeconds: CALL_TIMEOUT_SECONDS });
  const me = await identify(api);
  await api.setMyCommands(dispatcher.features.map(({ name, description }) => ({ command: name, description })));

  const pacer = createPacer(SEND_GAP_MS);
  const messenger = createMessenger(api, me.username, pacer);
  const respond = createResponder({ api, botUsername: me.username, messenger, dispatcher });
  const isOurs = (command: string): boolean => dispatcher.features.some(({ name }) => name === command);
  const replying = new Map<string, Promise<void>>();

  /** Returns once the command is stored. Each user's replies then go out in order, and delay nobody else. */
  function onUpdate(update: Update): void {
    const membership = update.my_chat_member;
    if (membership?.chat.type === "private") {
      const advice = membership.new_chat_member.status === "kicked" ? BLOCKED_ADVICE : null;
      dispatcher.setReachability({ platform: PLATFORM, userId: String(membership.chat.id) }, advice);
    }
    const incoming = incomingOf(update, me, isOurs);
    if (!incoming) return;
    const { userId } = incoming.request.caller;
    const reply = incoming.isAnonymous ? ANONYMOUS : dispatcher.handle(incoming.request);
    const sent: Promise<void> = Promise.all([reply, replying.get(userId)])
      .then(([ready]) => respond(incoming, ready))
      .catch((err) => log.warn({ err, platform: PLATFORM }, "Could not send a reply"))
      .finally(() => replying.get(userId) === sent && replying.delete(userId));
    replying.set(userId, sent);
  }

  const bot = new Bot(token, { botInfo: me, client: { apiRoot, timeoutSeconds: POLL_TIMEOUT_SECONDS } });
  bot.use(({ update }) => onUpdate(update));
  bot.catch(({ error }) => log.error({ err: error, platform: PLATFORM }, "Could not handle an update"));
  const polling = bot
    .start({ allowed_updates: ["message", "callback_query", "my_chat_member"] })
    .catch((error) => error instanceof GrammyError && onLost(error.error_code === 409 ? SECOND_INSTANCE : BAD_TOKEN));
  log.info({ platform: PLATFORM, link: `https://t.me/${me.username}` }, "Connected. Students start at this link");

  return {
    sender: createSender(api, pacer, log),
    close: async () => {
      await bot.stop().catch(() => undefined);
      await polling;
      await Promise.all(replying.values());
    },
  };
};

async function identify(api: Api): Promise<UserFromGetMe> {
  try {
    return await api.getMe();
  } catch (error) {
    // A token of the wrong shape makes a path that does not exist.
    throw error instanceof GrammyError && [401, 404].includes(error.error_code) ? new Refusal(BAD_TOKEN) : error;
  }
}

function createSender(api: Api, pacer: Pacer, log: Log): Sender {
  return {
    platform: PLATFORM,
    turn: pacer.reminderTurn,
    send: async ({ userId }, reply) => {
      const { text, ...options } = renderMessage(reply);
      try {
        await api.sendMessage(Number(userId), text, { ...options, ...NO_PREVIEW });
        return { kind: "sent" };
      } catch (err) {
        if (!isUnreachable(err)) log.warn({ err, platform: PLATFORM }, "Could not send a reminder");
        pacer.holdReminders(floodWaitMs(err) ?? 0);
        return outcomeOf(err);
      }
    },
  };
}
