import { createHash } from "node:crypto";
import type { CallbackQuery, Chat, ChatMemberUpdated, Message, Update, User, UserFromGetMe } from "grammy/types";
import type { Input } from "../../chat/request.js";
import { ARRIVAL, type Attachment, type Caller, inputOf, isMediaFile, type Request } from "../../chat/request.js";
import type { GroupChat } from "../../core/group-chat.js";
import { translationFor } from "../../language/languages.js";
import { hasLeft } from "./members.js";
import type { Destination, PressedMessage } from "./messenger.js";
import { readWords } from "./rich-text.js";

export const PLATFORM: string = "telegram";

/** Telegram writes these itself, so in a private chat they alone go unanswered. */
const NOTICES =
  /^(pinned_message|message_auto_delete_timer_changed|chat_background_set|write_access_allowed|connected_website|forum_topic_\w+|checklist_tasks_\w+|poll_option_\w+|\w+_payment)$/;

/** A request, and where its reply belongs. */
export interface Incoming {
  request: Request;
  origin: Destination;
  /** The caller's own message, if only they and the bot can see it. */
  ephemeralId?: number;
  press?: {
    queryId: string;
    /** The message that was pressed. An ephemeral one has the second in place of the first. */
    editable?: PressedMessage;
    ephemeralId?: number;
  };
}

export interface Reader {
  me: UserFromGetMe;
  /** False for all but the first of the pictures that were sent together. */
  opensAlbum: (albumId: string) => boolean;
  isOurs: (command: string) => boolean;
  isAdmin: (chatId: number, userId: number) => Promise<boolean>;
  locate: (fileId: string) => Promise<string>;
}

export const startUrlOf = (botUsername: string): string => `${botUrlOf(botUsername)}?start=`;

export const botUrlOf = (botUsername: string): string => `https://t.me/${botUsername}`;

export function eventIdOf({ update_id }: Update, me: UserFromGetMe): string {
  return `${PLATFORM}:${me.id}:${update_id}`;
}

export function incomingOf(update: Update, reader: Reader): Incoming | undefined {
  const eventId = eventIdOf(update, reader.me);
  if (update.callback_query) return fromPress(update.callback_query, eventId, reader);
  if (update.my_chat_member) return fromArrival(update.my_chat_member, eventId, reader);
  const message = update.message ?? update.edited_message;
  return message && fromMessage(message, eventId, message === update.edited_message, reader);
}

export function callerOf({ id }: { id: number }): Caller {
  return { platform: PLATFORM, userId: String(id) };
}

export function nameOf({ first_name, last_name }: User): string {
  return last_name ? `${first_name} ${last_name}` : first_name;
}

/** What every request holds, whichever kind of update it came in. */
function senderOf(user: User, eventId: string): Pick<Request, "eventId" | "caller" | "callerName" | "language"> {
  return { eventId, caller: callerOf(user), callerName: nameOf(user), language: translationFor(user.language_code) };
}

function threadOf(message: Message): number | undefined {
  // A plain reply thread has an id too, which must not be sent back.
  return message.is_topic_message ? message.message_thread_id : undefined;
}

/** `writesAs` is the group or channel that an anonymous sender writes as. */
function groupChatOf(
  chat: Chat,
  from: User,
  threadId: number | undefined,
  reader: Reader,
  writesAs?: Chat,
): GroupChat | undefined {
  if (chat.type === "private") return undefined;
  return {
    platform: PLATFORM,
    chatId: String(chat.id),
    title: chat.title,
    channel: { platform: PLATFORM, id: threadId === undefined ? null : String(threadId) },
    isAnonymous: writesAs !== undefined,
    isBroadcast: chat.type === "channel",
    // Only its admins can write as the group itself.
    isAdmin: async () => (writesAs ? writesAs.id === chat.id : reader.isAdmin(chat.id, from.id)),
  };
}

/** Telegram gives a photo and a voice note no name, and lists a photo's sizes from the smallest. */
function fileIn({
  document,
  photo,
  voice,
  audio,
}: Message): { file_id: string; file_size?: number; name: string } | undefined {
  const [largest, sound] = [photo?.at(-1), voice ?? audio];
  if (largest) return { ...largest, name: "photo.jpg" };
  if (sound) return { ...sound, name: "sound.ogg" };
  return (
    document && {
      ...document,
      name: /^image\//.test(document.mime_type ?? "") ? "photo.jpg" : document.file_name || "file",
    }
  );
}

/** A command may come as a file's caption, or as a reply to the file. */
function attachmentOf(message: Message, typed: string, reader: Reader): Attachment | undefined {
  const { reply_to_message: quoted, media_group_id } = message;
  const isCommand = typed.startsWith("/");
  const isOwn = quoted?.document || quoted?.from?.id !== reader.me.id;
  const file = fileIn(message) ?? (isCommand && quoted && isOwn ? fileIn(quoted) : undefined);
  // A scan of a test only goes with its caption, unless a command asks for it to be read.
  if (!file || (!isCommand && isUnreadable(message) && !isMediaFile(file))) return undefined;
  return {
    name: file.name,
    size: file.file_size ?? 0,
    isOfAlbum: media_group_id !== undefined,
    locate: () => reader.locate(file.file_id),
  };
}

/** An animation comes as a document too. */
function isUnreadable({ document, caption, animation }: Message): boolean {
  return animation !== undefined || (document?.mime_type === "application/pdf" && !!caption);
}

function fromMessage(message: Message, eventId: string, isEdit: boolean, reader: Reader): Incoming | undefined {
  const { from, chat, media_group_id: albumId } = message;
  const typed = readWords(message);
  const file = attachmentOf(message, typed, reader);
  const isPicture = !file || isMediaFile(file);
  const isAnswered = albumId !== undefined && !reader.opensAlbum(albumId) && isPicture;
  if (!from || (!typed && (isAnswered || Object.keys(message).some((field) => NOTICES.test(field))))) return undefined;
  const addressee = /^\/\w+@(\w+)/.exec(typed)?.[1];
  if (addressee && addressee.toLowerCase() !== reader.me.username.toLowerCase() && chat.type !== "private")
    return undefined;

  const input: Input = typed || file ? inputOf(typed.replace(/^(\/\w+)@\w+/, "$1")) : { kind: "media" };
  const threadId = threadOf(message);
  const groupChat = groupChatOf(chat, from, threadId, reader, message.sender_chat);
  const { ephemeral_message_id: ephemeralId } = message;
  const isOverheard = ephemeralId === undefined;
  // A group's talk, and its other bots' commands, are none of our business.
  if (groupChat && isOverheard && (input.kind !== "line" || !(addressee || reader.isOurs(input.name))))
    return undefined;
  return {
    request: {
      sentAt: 1000 * (message.edit_date ?? message.date),
      message: {
        // An ephemeral message's id is used again later.
        key: `${PLATFORM}:${reader.me.id}:${chat.id}:${isOverheard ? message.message_id : `${ephemeralId}@${message.date}`}`,
        fingerprint: createHash("sha1").update(typed).digest("base64url").slice(0, 11),
        writtenAt: 1000 * message.date,
        isEdit,
      },
      ...senderOf(from, eventId),
      input,
      groupChat: groupChat && { ...groupChat, isOverheard },
      file,
      startUrl: startUrlOf(reader.me.username),
    },
    origin: { chatId: chat.id, threadId, quotedId: groupChat && message.message_id, isDirect: !groupChat },
    ephemeralId,
  };
}

function fromArrival(
  { chat, from, old_chat_member: before, new_chat_member: after }: ChatMemberUpdated,
  eventId: string,
  reader: Reader,
): Incoming | undefined {
  if (chat.type === "private" || !hasLeft(before) || hasLeft(after)) return undefined;
  const groupChat = groupChatOf(chat, from, undefined, reader);
  const sender = senderOf(from, eventId);
  // A private channel has no name to type, so whoever added the bot is asked about it in their own chat.
  if (chat.type === "channel")
    return { request: { ...sender, input: inputOf(`/course play daily ${chat.id}`) }, origin: { chatId: from.id } };
  return {
    request: { ...sender, input: ARRIVAL, groupChat: groupChat && { ...groupChat, language: sender.language } },
    origin: { chatId: chat.id },
  };
}

function fromPress({ id, from, data = "", message }: CallbackQuery, eventId: string, reader: Reader): Incoming {
  const accessible = message?.date ? (message as Message) : undefined;
  const kind = accessible?.photo ? "picture" : accessible?.document ? "other" : "text";
  const editable: PressedMessage | undefined = accessible?.message_id ? { id: accessible.message_id, kind } : undefined;
  const threadId = accessible && threadOf(accessible);
  const groupChat = message && groupChatOf(message.chat, from, threadId, reader);
  return {
    request: {
      ...senderOf(from, eventId),
      input: { kind: "press", data },
      groupChat,
      startUrl: startUrlOf(reader.me.username),
    },
    origin: { chatId: message?.chat.id ?? from.id, threadId, isDirect: !groupChat },
    press: { queryId: id, editable, ephemeralId: accessible?.ephemeral_message_id },
  };
}
