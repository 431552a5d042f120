import { type Api, InputFile } from "grammy";
import type { EphemeralMessageParameters, Message, ReplyParameters } from "grammy/types";
import type { LRUCache } from "lru-cache";
import type { Reply, ReplyFile } from "../../chat/reply.js";
import type { Log } from "../../core/log.js";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import type { Pacer } from "../pacer.js";
import { refusedFor } from "./outcome.js";
import type { TelegramMessage } from "./render.js";

/** What the parts that answer and send have in common. */
export interface Bot {
  api: Api;
  botUsername: string;
  pacer: Pacer;
  dispatcher: Dispatcher;
  log: Log;
  /** Telegram's id for each picture and sound that it has been sent, by the file's key. */
  fileIds: LRUCache<string, string>;
}

const LONGEST_CAPTION = 1_024;

/** Where in a chat a message goes, and who sees it. */
export interface Placement {
  message_thread_id?: number;
  reply_parameters?: ReplyParameters;
  ephemeral_message_parameters?: EphemeralMessageParameters;
}

/** Telegram counts what is shown, with the bot's name and the direction marks that rendering adds. */
export const fitsCaption = ({ text }: Pick<TelegramMessage, "text">): boolean =>
  text.replace(/<[^>]*>/g, "").replace(/&\w+;/g, "&").length <= LONGEST_CAPTION;

/** Sends a file by its id where Telegram has it already, and uploads it otherwise or if that id is refused. */
async function withUpload<T extends Message | true>(
  { fileIds }: Bot,
  { key, bytes, name }: ReplyFile,
  call: (file: string | InputFile) => Promise<T>,
): Promise<T> {
  const known = key && fileIds.get(key);
  const resent =
    known && (await call(known).catch((error) => (refusedFor(error, /file/i) ? undefined : Promise.reject(error))));
  if (resent) return resent;
  const sent = await call(new InputFile(bytes, name));
  const id = sent === true ? undefined : (sent.photo?.at(-1) ?? sent.voice ?? sent.document)?.file_id;
  if (key && id) fileIds.set(key, id);
  return sent;
}

/** The calls that send a reply: one for each sound, and one more, or two where its text is too long for a caption. */
export function callsToSend(
  bot: Bot,
  chatId: number,
  reply: Reply,
  { text, link_preview_options, ...format }: TelegramMessage,
  place: Placement,
): (() => Promise<Message>)[] {
  const { api } = bot;
  const sendText = () => api.sendMessage(chatId, text, { ...place, link_preview_options, ...format });
  const sending =
    (file: ReplyFile, options: object = place) =>
    () => {
      const method =
        file.kind === "picture" ? "sendPhoto" : /\.(ogg|mp3|m4a)$/.test(file.name) ? "sendVoice" : "sendDocument";
      return withUpload<Message>(bot, file, (given) =>
        api[method](chatId, given, options).catch((error) =>
          // A user can forbid voice notes, and still takes a file.
          refusedFor(error, /VOICE_MESSAGES_FORBIDDEN/)
            ? api.sendDocument(chatId, new InputFile(file.bytes, file.name), options)
            : Promise.reject(error),
        ),
      );
    };
  const { file, sounds = [] } = reply;
  const rest = !file
    ? [sendText]
    : fitsCaption({ text })
      ? [sending(file, { ...place, caption: text, ...format })]
      : [sending(file), sendText];
  return [...sounds.map((sound) => sending(sound)), ...rest];
}

/** A text can become a picture, and one picture another. */
export function editMessage(
  bot: Bot,
  chatId: number,
  messageId: number,
  { file }: Reply,
  { text, link_preview_options, reply_markup, parse_mode }: TelegramMessage,
): Promise<unknown> {
  return file
    ? withUpload(bot, file, (media) =>
        bot.api.editMessageMedia(
          chatId,
          messageId,
          { type: "photo", media, caption: text, parse_mode },
          { reply_markup },
        ),
      )
    : bot.api.editMessageText(chatId, messageId, text, { link_preview_options, reply_markup, parse_mode });
}
