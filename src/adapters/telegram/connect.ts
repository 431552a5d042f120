import { Api, Bot, GrammyError } from "grammy";
import type { Update, UserFromGetMe } from "grammy/types";
import { OperatorError } from "../../core/operator-error.js";
import { download } from "../download.js";
import { createPacer } from "../pacer.js";
import type { Adapter, Connect } from "../platform.js";
import { noteEvents } from "./events.js";
import { incomingOf, PLATFORM, type Reader } from "./incoming.js";
import { createMessenger } from "./messenger.js";
import { createResponder } from "./responder.js";
import { createSender } from "./sender.js";

/** Just under Telegram's 30 messages a second. */
const SEND_GAP_MS = 34;
const CALL_TIMEOUT_SECONDS = 15;
/** Above the 30 seconds that a poll is held open. */
const POLL_TIMEOUT_SECONDS = 45;
const BAD_TOKEN = "Telegram refused TELEGRAM_TOKEN. Copy the token again from @BotFather into .env.";
const SECOND_INSTANCE = "Another program is using TELEGRAM_TOKEN. Stop it, or make a separate bot for this one.";
const DEFAULT_API_ROOT = "https://api.telegram.org";

const connect: Connect = async ({ token, apiRoot, dispatcher, log, onLost }) => {
  const api = new Api(token, { apiRoot, timeoutSeconds: CALL_TIMEOUT_SECONDS });
  const me = await identify(api);
  await api.setMyCommands(dispatcher.menu.map(({ name, description }) => ({ command: name, description })));

  const pacer = createPacer(SEND_GAP_MS);
  const messenger = createMessenger(api, me.username, pacer);
  const respond = createResponder({ api, botUsername: me.username, messenger, dispatcher });
  const reader: Reader = {
    me,
    isOurs: (command) => dispatcher.menu.some(({ name }) => name === command),
    isAdmin: async (chatId, userId) => /creator|administrator/.test((await api.getChatMember(chatId, userId)).status),
    download: async (fileId) =>
      download(`${apiRoot ?? DEFAULT_API_ROOT}/file/bot${token}/${(await api.getFile(fileId)).file_path}`),
  };
  const replying = new Map<string, Promise<void>>();

  /**
   * An ordinary command is stored before this returns, and so before Telegram is told that it came. One that must wait,
   * as for a download, goes on alone. Each user's replies go out in order, and delay nobody else.
   */
  function onUpdate(update: Update): void {
    noteEvents(update, dispatcher);
    const incoming = incomingOf(update, reader);
    if (!incoming) return;
    const { userId } = incoming.request.caller;
    const reply = dispatcher.handle(incoming.request);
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
    sender: createSender({ api, botUsername: me.username, pacer, dispatcher, log }),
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
    throw error instanceof GrammyError && [401, 404].includes(error.error_code) ? new OperatorError(BAD_TOKEN) : error;
  }
}

export const telegram: Adapter = {
  connect,
  checkToken: async (token, apiRoot) =>
    `@${(await identify(new Api(token, { apiRoot, timeoutSeconds: CALL_TIMEOUT_SECONDS }))).username}`,
};
