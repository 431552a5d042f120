import { type Api, InputFile } from "grammy";
import type { EphemeralMessageParameters, Message, ReplyParameters } from "grammy/types";
import type { Reply } from "../../chat/reply.js";
import type { Log } from "../../core/log.js";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import type { Pacer } from "../pacer.js";
import { plainText, type TelegramMessage } from "./render.js";

/** What the parts that answer and send have in common. */
export interface Bot {
  api: Api;
  botUsername: string;
  pacer: Pacer;
  dispatcher: Dispatcher;
  log: Log;
}

const LONGEST_CAPTION = 1_024;

/** Where in a chat a message goes, and who sees it. */
export interface Placement {
  message_thread_id?: number;
  reply_parameters?: ReplyParameters;
  ephemeral_message_parameters?: EphemeralMessageParameters;
}

/** The calls that send a reply: one, or two where its text is too long to be its file's caption. */
export function callsToSend(
  api: Api,
  chatId: number,
  reply: Reply,
  { text, link_preview_options, ...format }: TelegramMessage,
  place: Placement,
): (() => Promise<Message>)[] {
  const sendText = () => api.sendMessage(chatId, text, { ...place, link_preview_options, ...format });
  const { file } = reply;
  if (!file) return [sendText];
  const fitsCaption = plainText(reply).length <= LONGEST_CAPTION;
  const options = fitsCaption ? { ...place, caption: text, ...format } : place;
  const sendFile = () =>
    api[file.kind === "picture" ? "sendPhoto" : "sendDocument"](chatId, new InputFile(file.bytes, file.name), options);
  return fitsCaption ? [sendFile] : [sendFile, sendText];
}
