import { setMaxListeners } from "node:events";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { Api } from "grammy";
import type { Update, UserFromGetMe } from "grammy/types";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { OperatorError } from "../../core/operator-error.js";
import { refusal } from "../../core/refusal.js";
import type { PlatformEvents } from "../../dispatch/platform-events.js";
import { createPacer } from "../pacer.js";
import type { Adapter, Connect } from "../platform.js";
import { registerCommands } from "../platform.js";
import { botUrlOf, callerOf, eventIdOf, incomingOf, PLATFORM, type Reader } from "./incoming.js";
import { startIntake } from "./intake.js";
import { hasLeft, isAdmin } from "./members.js";
import { createMessenger } from "./messenger.js";
import { BLOCKED_ADVICE, floodWaitMs, refusedFor, statusOf } from "./outcome.js";
import { POLL_SECONDS, poll } from "./poller.js";
import { lacksEphemerals, registerMenus } from "./registration.js";
import { createResponder } from "./responder.js";
import { retrying } from "./retry.js";
import { createSender } from "./sender.js";
import type { Bot } from "./sending.js";
import { createWhisperer } from "./whisperer.js";

/** Just under Telegram's 30 messages a second. */
const SEND_GAP_MS = 34;
const MOST_FILE_IDS = 20_000;
const CALL_TIMEOUT_SECONDS = 15;
/** For a question that a command is waiting on. */
const QUESTION_PATIENCE = { forMs: 5_000 };
/** How long replies may go on waiting for a busy chat or a failing network, once the bot is stopping. */
const CLOSING_GRACE_MS = 5_000;
const LARGEST_DOWNLOAD_MEGABYTES = 20;
const BAD_TOKEN = "Telegram refused TELEGRAM_TOKEN. Copy the token again from @BotFather.";
const DEFAULT_API_ROOT = "https://api.telegram.org";

const createApi = (token: string, apiRoot: string | undefined, heldSeconds = 0): Api =>
  new Api(token, { apiRoot, timeoutSeconds: heldSeconds + CALL_TIMEOUT_SECONDS });

const connect: Connect = async ({ token, apiRoot, dispatcher, log, onLost, onOutage }) => {
  const api = createApi(token, apiRoot);
  const [closing, closed] = [new AbortController(), new AbortController()];
  setMaxListeners(0, closing.signal, closed.signal);
  const me = await identify(api);
  await registerCommands(PLATFORM, () => registerMenus(api, dispatcher.menu), log, closing.signal, floodWaitMs);

  const bot: Bot = {
    api,
    botUsername: me.username,
    pacer: createPacer(SEND_GAP_MS),
    dispatcher,
    log,
    fileIds: new LRUCache({ max: MOST_FILE_IDS }),
  };
  const whisper = createWhisperer(bot, !(await lacksEphemerals(api)));
  const respond = createResponder(bot, createMessenger(bot, closed.signal), whisper);
  let latestAlbumId: string | undefined;
  const reader: Reader = {
    me,
    opensAlbum: (albumId) => {
      const isNew = albumId !== latestAlbumId;
      latestAlbumId = albumId;
      return isNew;
    },
    isOurs: (command) => dispatcher.menu.some(({ name }) => name === command),
    isAdmin: async (chatId, userId) =>
      isAdmin(await retrying(() => api.getChatMember(chatId, userId), QUESTION_PATIENCE)),
    locate: (fileId) => locateFile(api, fileId, apiRoot),
  };
  const replying = new PQueue();

  /** Resolves once the update has had its effect. Its reply goes on alone. */
  async function handle(update: Update): Promise<void> {
    try {
      const incoming = incomingOf(update, reader);
      const [, reply] = await Promise.all([
        noteEvents(update, dispatcher.events),
        incoming && dispatcher.handle(incoming.request),
      ]);
      if (!incoming) return;
      void replying.add(() =>
        respond(incoming, reply).catch((err) => log.warn({ err, platform: PLATFORM }, "Could not send a reply")),
      );
    } catch (err) {
      log.error({ err, platform: PLATFORM }, "Could not handle an update");
    }
  }

  const intake = startIntake(dispatcher.inbox, (update) => eventIdOf(update, me), handle);
  const polling = poll({
    api: createApi(token, apiRoot, POLL_SECONDS),
    signal: closing.signal,
    onUpdates: intake.take,
    onOutage,
  }).catch(() => onLost(BAD_TOKEN));
  log.info({ platform: PLATFORM, link: botUrlOf(me.username) }, "Connected. Students start at this link");

  return {
    sender: createSender(bot),
    close: async () => {
      closing.abort();
      const grace = setTimeout(() => closed.abort(), CLOSING_GRACE_MS);
      await polling;
      await intake.idle();
      await replying.onIdle();
      clearTimeout(grace);
    },
  };
};

async function locateFile(api: Api, fileId: string, apiRoot: string | undefined): Promise<string> {
  const { file_path: path = "" } = await retrying(() => api.getFile(fileId), QUESTION_PATIENCE).catch((error) => {
    throw refusedFor(error, /file is too big/)
      ? refusal("telegram.fileTooBig", { megabytes: LARGEST_DOWNLOAD_MEGABYTES })
      : refusal("platform.downloadFailed");
  });
  // A self-hosted server in local mode gives a path on its disk, and serves nothing.
  if (apiRoot !== undefined && isAbsolute(path)) return pathToFileURL(path).href;
  return `${apiRoot ?? DEFAULT_API_ROOT}/file/bot${api.token}/${path}`;
}

function identify(api: Api): Promise<UserFromGetMe> {
  return api.getMe().catch((error) => {
    // A token of the wrong shape makes a path that does not exist.
    throw [401, 404].includes(statusOf(error)) ? new OperatorError(BAD_TOKEN) : error;
  });
}

export const telegram: Adapter = {
  connect,
  checkToken: async (token, apiRoot) => {
    const { username } = await identify(createApi(token, apiRoot));
    return { name: `@${username}`, link: botUrlOf(username) };
  },
};

/** Passes on what an update says of chats and their members. */
async function noteEvents({ my_chat_member: bot, message }: Update, events: PlatformEvents): Promise<void> {
  if (bot) {
    const isGone = hasLeft(bot.new_chat_member);
    if (bot.chat.type === "private") await events.setReachability(callerOf(bot.chat), isGone ? BLOCKED_ADVICE : null);
    else await events.setBotPresence(PLATFORM, String(bot.chat.id), !isGone);
  }
  if (!message) return;

  const chatId = String(message.chat.id);
  if (message.migrate_to_chat_id) await events.groupMoved(PLATFORM, chatId, String(message.migrate_to_chat_id));
  else if (message.migrate_from_chat_id)
    await events.groupMoved(PLATFORM, String(message.migrate_from_chat_id), chatId);
  else if (message.left_chat_member) await events.memberLeft(callerOf(message.left_chat_member), chatId);
  // The news that the bot was added again is lost if it was down for over a day.
  else if (message.text && message.chat.type !== "private") await events.setBotPresence(PLATFORM, chatId, true);
}
