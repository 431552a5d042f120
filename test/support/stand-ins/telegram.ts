import type { IncomingMessage, ServerResponse } from "node:http";
import { type Answer, type Call, demand, type Json, type Message, StandIn, type Upload } from "./server.js";
import { checkCommands, readContent } from "./telegram-rules.js";

export const TELEGRAM_TOKEN = "4242:stand-in-telegram-secret";
export const BOT = { id: 4242, is_bot: true, first_name: "Ebbing", username: "ebbing_bot" };

const ok = (result: Json): Answer => ({ status: 200, json: { ok: true, result } });

export function telegramError(status: number, description: string, parameters?: Json): Answer {
  return { status, json: { ok: false, error_code: status, description, parameters } };
}

export const idsOf = ({ id, receiverId }: Message) =>
  receiverId ? { message_id: 0, ephemeral_message_id: Number(id) } : { message_id: Number(id) };

export class TelegramStandIn extends StandIn {
  token = TELEGRAM_TOKEN;
  commands: Json[] = [];
  /** Every list of commands, by its scope and language. */
  readonly menus = new Map<string, Json[]>();
  /** What becomes of an ephemeral message. A server from before they existed ignores what makes it one. */
  ephemerals: "work" | "are refused" | "are unknown" = "work";
  /** By chat. Only there may the bot send an ephemeral message that answers nothing. */
  readonly adminIn = new Set<string>();
  allowsReactions = true;
  holdsPolls = true;
  readonly reactions: Json[] = [];
  /** Dates the messages that people send. By default it is so far off that the bot goes by its own. */
  clock = () => 0;
  /** Users who have opened their private chat with the bot. */
  readonly started = new Set<string>();
  readonly blocked = new Set<string>();
  /** By `chat:user`. Anyone else has left. */
  readonly statuses = new Map<string, string>();
  /** Only an admin may post in one. */
  readonly channels: Json[] = [];
  /** These groups take only text. */
  readonly forbidsPhotos = new Set<string>();
  readonly names = new Map<string, string>();
  readonly files = new Map<string, Buffer>();
  /** What the bot has uploaded, by the id that sends it again. */
  readonly sentFiles = new Map<string, Upload>();
  readonly pressAnswers = new Map<string, Json>();
  /** The latest message sent or edited in each chat, or to one member of it, with a count of such calls. */
  readonly latest = new Map<string, { message: Message; count: number }>();
  private updates: Json[] = [];
  private lastUpdateId = 1000;

  /** Delivers an update; one that has an id already is being delivered again. */
  push(update: Json) {
    const numbered = { update_id: update.update_id ?? ++this.lastUpdateId, ...update };
    this.updates.push({ update: numbered, isDelivered: false });
    this.changed();
    return numbered;
  }

  /** Resolves once the bot has confirmed every update. */
  async drained() {
    await this.until(() => this.updates.length === 0);
  }

  protected routeOf({ url = "" }: IncomingMessage) {
    return url.startsWith("/file/") ? "download" : (url.split("/").at(-1) ?? "");
  }

  protected refusal(rule: string) {
    return telegramError(400, `Bad Request: ${rule}`);
  }

  protected answer(call: Call, { url = "" }: IncomingMessage, response: ServerResponse): Answer | Promise<Answer> {
    if (!url.includes(`/bot${this.token}/`)) return telegramError(401, "Unauthorized");
    const { route, body } = call;
    switch (route) {
      case "getMe":
        return ok(BOT);
      case "deleteWebhook":
      case "leaveChat":
        return ok(true);
      case "setMyCommands":
        checkCommands(body.commands);
        demand(/^([a-z]{2})?$/.test(body.language_code ?? ""), "invalid language code");
        this.menus.set(`${body.scope?.type ?? "default"} ${body.language_code ?? ""}`.trim(), body.commands);
        this.commands = this.menus.get("default") ?? [];
        return ok(true);
      case "getMyCommands": {
        const menu = this.menus.get(body.scope.type) ?? [];
        return ok(this.ephemerals === "are unknown" ? menu.map(({ is_ephemeral: _, ...command }) => command) : menu);
      }
      case "setMessageReaction":
        demand(body.message_id > 0, "message to react not found");
        if (!this.allowsReactions) return telegramError(400, "Bad Request: REACTION_INVALID");
        this.reactions.push(body);
        return ok(true);
      case "editMessageReplyMarkup":
        this.messages[body.message_id - 1].buttons = readContent({ reply_markup: body.reply_markup }, true).buttons;
        return ok(true);
      case "deleteMessage":
      case "deleteEphemeralMessage":
        this.messages[(body.ephemeral_message_id ?? body.message_id) - 1].isDeleted = true;
        return ok(true);
      case "getUpdates":
        return this.poll(body, response);
      case "answerCallbackQuery":
        demand((body.text ?? "").length <= 200, "MESSAGE_TOO_LONG");
        demand(!this.pressAnswers.has(body.callback_query_id), "a press was answered twice");
        this.pressAnswers.set(body.callback_query_id, body);
        return ok(true);
      case "getChat": {
        const channel = this.channels.find(({ id, username }) => [id, `@${username}`].includes(body.chat_id));
        return channel ? ok(channel) : telegramError(400, "Bad Request: chat not found");
      }
      case "getChatMember": {
        const status = this.statuses.get(`${body.chat_id}:${body.user_id}`) ?? "left";
        return ok({
          status,
          can_post_messages: status === "administrator" || undefined,
          user: { id: body.user_id, is_bot: false, first_name: this.names.get(String(body.user_id)) ?? "Someone" },
        });
      }
      case "getFile":
        if ((this.files.get(body.file_id)?.length ?? 0) > 20 * 2 ** 20)
          return telegramError(400, "Bad Request: file is too big");
        return ok({ file_id: body.file_id, file_unique_id: body.file_id, file_path: `documents/${body.file_id}` });
      case "download":
        return { status: 200, bytes: this.files.get(url.split("/").at(-1) ?? "") };
      default:
        demand(
          /^(send(Message|Photo|Document|Voice)|edit(Ephemeral)?MessageText|editMessageMedia)$/.test(route),
          "method not found",
        );
        return this.refuseEphemeral(body) ?? this.refuseChat(String(body.chat_id)) ?? this.write(call);
    }
  }

  /** An update stays until a later poll confirms it, which is what makes redelivery real. */
  private async poll({ offset = 0, timeout, limit = 100 }: Json, response: ServerResponse) {
    this.updates = this.updates.filter(({ update, isDelivered }) => !isDelivered || update.update_id >= offset);
    this.changed();
    let isClosed = false;
    response.once("close", () => {
      isClosed = true;
      this.changed();
    });
    if (timeout && this.holdsPolls)
      await this.until(() => isClosed || this.updates.length > 0, timeout * 1000).catch(() => undefined);
    const batch = isClosed ? [] : this.updates.slice(0, limit);
    for (const queued of batch) queued.isDelivered = true;
    return ok(batch.map(({ update }) => update));
  }

  private refuseEphemeral({ chat_id, ephemeral_message_parameters: to, reply_parameters: quoted }: Json) {
    const isAnswer = quoted?.ephemeral_message_id !== undefined;
    demand(to || !isAnswer, "a reply to an ephemeral message must be ephemeral");
    demand(!quoted || isAnswer || quoted.message_id > 0, "message to be replied not found");
    if (!to || this.ephemerals === "are unknown") return undefined;
    demand(chat_id < 0 && !this.channels.some(({ id }) => id === chat_id), "ephemeral messages are for groups");
    const mayBeSent = isAnswer || to.callback_query_id || this.adminIn.has(String(chat_id));
    return mayBeSent && this.ephemerals === "work" ? undefined : telegramError(400, "Bad Request: BOT_NOT_ADMIN");
  }

  private refuseChat(chatId: string) {
    const isGroup = chatId.startsWith("-");
    if (this.blocked.has(chatId)) {
      return telegramError(403, `Forbidden: bot was ${isGroup ? "kicked from the group chat" : "blocked by the user"}`);
    }
    if (!isGroup && !this.started.has(chatId))
      return telegramError(403, "Forbidden: bot can't initiate conversation with a user");
    const isChannel = this.channels.some(({ id }) => String(id) === chatId);
    if (isChannel && this.statuses.get(`${chatId}:${BOT.id}`) !== "administrator")
      return telegramError(400, "Bad Request: need administrator rights in the channel chat");
    const retry_after =
      this.secondsOverRate(chatId, isGroup ? 20 : 1, isGroup ? 60_000 : 1000) || this.secondsOverRate("all", 30);
    return retry_after
      ? telegramError(429, `Too Many Requests: retry after ${retry_after}`, { retry_after })
      : undefined;
  }

  private write({ route, body, upload: uploaded }: Call): Answer {
    const chatId = String(body.chat_id);
    const fileId = body.media?.media ?? body.photo ?? body.voice ?? body.document;
    const upload = uploaded ?? this.sentFiles.get(fileId);
    if (fileId && !upload) return telegramError(400, "Bad Request: wrong file identifier/HTTP URL specified");
    if (upload && this.forbidsPhotos.has(chatId))
      return telegramError(400, "Bad Request: not enough rights to send photos to the chat");
    demand(route !== "sendVoice" || /\.(ogg|mp3|m4a)$/.test(upload.name), "a voice note must be Opus, MP3 or M4A");
    const content = readContent({ ...body, ...body.media }, fileId !== undefined);
    const isEdit = route.startsWith("edit");
    const to = this.ephemerals === "are unknown" ? undefined : body.ephemeral_message_parameters;
    const receiverId = to?.receiver_user_id ?? body.receiver_user_id;
    const message = isEdit
      ? this.messages[(body.ephemeral_message_id ?? body.message_id) - 1]
      : {
          id: String(this.messages.length + 1),
          chatId,
          ...content,
          edits: 0,
          threadId: body.message_thread_id,
          file: upload,
          ...(receiverId && { isEphemeral: true, receiverId }),
        };
    if (isEdit && message?.isDeleted) return telegramError(400, "Bad Request: MESSAGE_ID_INVALID");
    if (route === "editEphemeralMessageText" && content.text.length > 1024)
      return telegramError(400, "Bad Request: MEDIA_CAPTION_TOO_LONG");
    if (message?.chatId !== chatId || message.receiverId !== receiverId)
      return telegramError(400, "Bad Request: message to edit not found");
    if (isEdit && message.file && !upload)
      return telegramError(400, "Bad Request: there is no text in the message to edit");
    const screen = receiverId ? `${chatId}:${receiverId}` : chatId;
    this.latest.set(screen, { message, count: (this.latest.get(screen)?.count ?? 0) + 1 });

    if (!isEdit) this.messages.push(message);
    else if (
      !upload &&
      JSON.stringify([message.raw, message.buttons]) === JSON.stringify([content.raw, content.buttons])
    ) {
      return telegramError(400, "Bad Request: message is not modified: specified new message content is the same");
    } else Object.assign(message, content, { edits: message.edits + 1, file: upload });
    if (route === "editEphemeralMessageText") return ok(true);
    const file_id = uploaded ? `sent${this.calls.length}` : fileId;
    if (upload) this.sentFiles.set(file_id, upload);
    const sent = { sendVoice: { voice: { file_id } }, sendDocument: { document: { file_id } } }[route] ?? {
      photo: [{ file_id }],
    };
    return ok({ ...idsOf(message), date: 1, chat: { id: body.chat_id }, ...(upload && sent) });
  }
}
