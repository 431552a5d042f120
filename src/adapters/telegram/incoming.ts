import type { CallbackQuery, Message, Update, UserFromGetMe } from "grammy/types";
import { inputOf, type Request } from "../../chat/request.js";
import type { Destination } from "./messenger.js";

export const PLATFORM: string = "telegram";

/** A request, and where its reply belongs. */
export interface Incoming {
  request: Request;
  origin: Destination;
  isInGroup: boolean;
  /** Sent as the group or a channel, under an id that all such senders share. */
  isAnonymous: boolean;
  press?: { queryId: string; editableId: number | undefined };
}

export function incomingOf(
  update: Update,
  me: UserFromGetMe,
  isOurs: (command: string) => boolean,
): Incoming | undefined {
  const eventId = `${PLATFORM}:${me.id}:${update.update_id}`;
  if (update.callback_query) return fromPress(update.callback_query, eventId);
  return update.message && fromMessage(update.message, eventId, me, isOurs);
}

function threadOf(message: Message): number | undefined {
  // A plain reply thread has an id too, which must not be sent back.
  return message.is_topic_message ? message.message_thread_id : undefined;
}

function fromMessage(
  message: Message,
  eventId: string,
  me: UserFromGetMe,
  isOurs: (command: string) => boolean,
): Incoming | undefined {
  const { from, chat } = message;
  const typed = message.text ?? message.caption;
  if (!from || typed === undefined) return undefined;
  const addressee = /^\/\w+@(\w+)/.exec(typed)?.[1];
  if (addressee && addressee.toLowerCase() !== me.username.toLowerCase()) return undefined;

  const input = inputOf(typed.replace(/^(\/\w+)@\w+/, "$1"));
  const isInGroup = chat.type !== "private";
  // A group's talk, and its other bots' commands, are none of our business.
  if (isInGroup && (input.kind !== "line" || !(addressee || isOurs(input.name)))) return undefined;
  return {
    request: { eventId, caller: { platform: PLATFORM, userId: String(from.id) }, input },
    origin: { chatId: chat.id, threadId: threadOf(message), quotedId: isInGroup ? message.message_id : undefined },
    isInGroup,
    isAnonymous: message.sender_chat !== undefined,
  };
}

function fromPress({ id, from, data = "", message }: CallbackQuery, eventId: string): Incoming {
  const accessible = message?.date ? (message as Message) : undefined;
  const chatId = message?.chat.id ?? from.id;
  return {
    request: { eventId, caller: { platform: PLATFORM, userId: String(from.id) }, input: { kind: "press", data } },
    origin: { chatId, threadId: accessible && threadOf(accessible) },
    isInGroup: chatId !== from.id,
    isAnonymous: false,
    press: { queryId: id, editableId: accessible?.photo || accessible?.document ? undefined : accessible?.message_id },
  };
}
