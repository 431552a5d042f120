import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { Writable } from "node:stream";
import { createTerminal, terminalCaller } from "../../src/adapters/terminal/terminal.js";
import type { Caller } from "../../src/chat/request.js";
import type { Dispatcher } from "../../src/dispatch/dispatcher.js";
import { type DiscordStandIn, dmChannelOf } from "./stand-ins/discord.js";
import type { Json, Message, Upload } from "./stand-ins/server.js";
import { idsOf, type TelegramStandIn } from "./stand-ins/telegram.js";

/** A server or group in which someone is acting. */
export interface GroupChat {
  id: string;
  isAdmin?: boolean;
  threadId?: number;
  locale?: string;
}

/** Someone using the bot. Each call resolves with a copy of what they then see. */
export abstract class Person {
  last!: Message;
  /** The language that their app is in. */
  locale?: string;
  abstract readonly caller: Caller;
  /** Everything in their private chat with the bot. */
  abstract inbox(): Message[];
  protected abstract type(text: string, file?: Upload): Promise<Message>;
  protected abstract tap(message: Message, data: string, answer?: string | Upload): Promise<Message>;

  async send(text: string, file?: Upload) {
    return this.see(await this.type(text, file));
  }

  /** Presses a button as it stood on `message`, and gives `answer` if it asks for text. */
  async press(label: string | RegExp, { on = this.last, answer }: { on?: Message; answer?: string | Upload } = {}) {
    const button = on.buttons.find((other) =>
      typeof label === "string" ? other.label === label : label.test(other.label),
    );
    if (!button?.data)
      throw new Error(`No button ${label} among ${on.buttons.map((other) => other.label)} on: ${on.text}`);
    return this.see(await this.tap(on, button.data, answer));
  }

  protected give(answer: string | Upload) {
    return typeof answer === "string" ? this.type(answer) : this.type("", answer);
  }

  private see(message: Message) {
    this.last = { ...message };
    return this.last;
  }
}

export class TelegramPerson extends Person {
  readonly caller: Caller;
  lastUpdate: Json;
  /** They type a command out in a group, where picking it from the menu would hide it. */
  typesInTheOpen = false;
  private static counter = 0;

  constructor(
    readonly telegram: TelegramStandIn,
    readonly id: number,
    public name = "Student",
    readonly groupChat?: GroupChat,
  ) {
    super();
    this.caller = { platform: "telegram", userId: String(id) };
    telegram.names.set(String(id), name);
    if (groupChat) telegram.statuses.set(`${this.chat.id}:${id}`, groupChat.isAdmin ? "administrator" : "member");
    else telegram.started.add(String(id));
  }

  get from() {
    return { id: this.id, is_bot: false, first_name: this.name, language_code: this.locale };
  }

  get chat() {
    const channel = this.telegram.channels.find(({ id }) => id === -Number(this.groupChat?.id));
    if (channel) return channel;
    return this.groupChat
      ? { id: -Number(this.groupChat.id), type: "supergroup", title: "Class" }
      : { id: this.id, type: "private" };
  }

  inbox() {
    return this.telegram.messages.filter(({ chatId }) => chatId === String(this.id));
  }

  message(text: string, file?: Upload): Json {
    const thread = this.groupChat?.threadId
      ? { is_topic_message: true, message_thread_id: this.groupChat.threadId }
      : {};
    const number = ++TelegramPerson.counter;
    const listed = this.telegram.menus
      .get("all_group_chats")
      ?.find(({ command }) => command === /^\/(\w+)/.exec(text)?.[1]);
    const isHidden = this.groupChat && listed?.is_ephemeral && !this.typesInTheOpen && !file;
    const base = {
      ...(isHidden ? { message_id: 0, ephemeral_message_id: number } : { message_id: number }),
      date: Math.floor(this.telegram.clock() / 1000),
      from: this.from,
      chat: this.chat,
      ...thread,
    };
    if (!file) return { ...base, text };
    const file_id = `file${number}`;
    this.telegram.files.set(file_id, file.bytes);
    const sent = { file_id, file_size: file.bytes.length };
    const kinds = {
      "photo.jpg": { photo: [{ file_id: "thumbnail", file_size: 1 }, sent] },
      "voice.ogg": { voice: sent },
    };
    return {
      ...base,
      caption: text || undefined,
      ...(kinds[file.name] ?? { document: { ...sent, file_name: file.name } }),
    };
  }

  /** The update for an edit of an earlier message. */
  editOf(sent: Json, text: string): Json {
    const words = "text" in sent ? { text } : { caption: text };
    return { edited_message: { ...sent, ...words, edit_date: Math.floor(this.telegram.clock() / 1000) } };
  }

  /** Sends any update, and waits for the next message in this chat that is more than a bare picture. */
  async deliver(update: Json) {
    const next = this.nextMessage();
    this.lastUpdate = this.telegram.push(update);
    return this.telegram.until(next);
  }

  /** In a group that may be one for them alone, or a reaction, which sends them to their private chat. */
  private nextMessage() {
    const { latest, reactions } = this.telegram;
    const screens = [String(this.chat.id), `${this.chat.id}:${this.id}`];
    const before = screens.map((screen) => latest.get(screen)?.count);
    const reactionCount = reactions.length;
    return () => {
      const shown = screens
        .map((screen) => latest.get(screen))
        .find((now, index) => now?.count !== before[index] && now?.message.text);
      const hasReaction = reactions
        .slice(reactionCount)
        .some(({ message_id }) => message_id === this.lastUpdate?.message?.message_id);
      return shown?.message ?? (hasReaction ? this.inbox().at(-1) : undefined);
    };
  }

  protected type(text: string, file?: Upload) {
    return this.deliver({ message: this.message(text, file) });
  }

  protected async tap(on: Message, data: string, answer?: string | Upload) {
    const id = String(++TelegramPerson.counter);
    const message = {
      ...idsOf(on),
      date: 1,
      chat: this.chat,
      ...(on.file ? { photo: [{}] } : { text: on.text }),
    };
    const next = this.nextMessage();
    this.lastUpdate = this.telegram.push({
      callback_query: { id, from: this.from, chat_instance: "1", data, message },
    });
    const { text, url } = await this.telegram.until(() => this.telegram.pressAnswers.get(id));
    if (text || url) return { ...on, text: text ?? url, raw: text ?? url, buttons: [], isEphemeral: true };
    const shown = await this.telegram.until(next);
    return answer === undefined ? shown : this.give(answer);
  }
}

export class DiscordPerson extends Person {
  readonly caller: Caller;
  lastPayload: Json;

  constructor(
    readonly discord: DiscordStandIn,
    id: number,
    public name = "Student",
    readonly groupChat?: GroupChat,
  ) {
    super();
    this.caller = { platform: "discord", userId: String(100000000000000000n + BigInt(id)) };
    if (groupChat) discord.members.set(`${groupChat.id}:${this.caller.userId}`, name);
    if (groupChat) discord.admins[groupChat.isAdmin ? "add" : "delete"](`${groupChat.id}:${this.caller.userId}`);
  }

  inbox() {
    return this.discord.messages.filter(({ chatId }) => chatId === dmChannelOf(this.caller.userId));
  }

  interact(type: number, data: Json, on?: Message) {
    const user = { id: this.caller.userId, username: "student", global_name: this.name, discriminator: "0" };
    const member = { user, nick: this.name, roles: [], permissions: this.groupChat?.isAdmin ? "32" : "0" };
    const channel = {
      id: this.groupChat ? `${this.groupChat.id}1` : dmChannelOf(user.id),
      type: this.groupChat ? 0 : 1,
    };
    const who = this.groupChat
      ? { guild_id: this.groupChat.id, member, authorizing_integration_owners: { 0: this.groupChat.id } }
      : { user };
    const exchange = this.discord.interact({
      type,
      data,
      channel,
      locale: this.locale ?? "en-US",
      guild_locale: this.groupChat && (this.groupChat.locale ?? "en-US"),
      ...who,
      message: on && { id: on.id, channel_id: on.chatId, flags: on.isEphemeral ? 64 : 0 },
    });
    this.lastPayload = exchange.payload;
    return exchange;
  }

  /** Runs a command with its options filled in one by one. */
  async run(name: string, options: Json[], resolved?: Json) {
    const exchange = this.interact(2, { id: "1", type: 1, name, options, resolved });
    // A deferral for the wrong audience is closed with a word, and the reply follows.
    return this.discord.until(() => exchange.message?.text !== "Done." && exchange.message);
  }

  /** Fills in the registered options in order, as Discord's own form would. */
  protected type(text: string, file?: Upload) {
    const [, name = "", rest = ""] = /^\/(\w+) ?(.*)$/s.exec(text) ?? [];
    const command = this.discord.commands.find((registered) => registered.name === name);
    const subcommands: Json[] = command.options.filter(({ type }: Json) => type === 1);
    const subcommand = subcommands.find((registered) => registered.name === rest.split(/\s/)[0]);
    if (subcommands.length > 0 && !subcommand) throw new Error(`Discord cannot run ${text} without a subcommand`);

    const offered: Json[] = (subcommand ?? command).options;
    const values = rest.slice(subcommand ? subcommand.name.length + 1 : 0).split(" -> ");
    const options: Json[] = offered
      .filter(({ type }) => type === 3 || type === 8)
      .flatMap((option, index) =>
        values[index] ? [{ type: option.type, name: option.name, value: values[index] }] : [],
      );
    const resolved = file && this.attach(file, offered, options);
    return this.run(name, subcommand ? [{ type: 1, name: subcommand.name, options }] : options, resolved);
  }

  private attach({ name, bytes }: Upload, offered: Json[], options: Json[]) {
    const id = String(this.discord.files.size + 1);
    this.discord.files.set(id, bytes);
    options.push({ type: 11, name: offered.find(({ type }) => type === 11).name, value: id });
    return {
      attachments: { [id]: { id, filename: name, size: bytes.length, url: `${this.discord.root}/attachments/${id}` } },
    };
  }

  protected async tap(on: Message, custom_id: string, value?: string | Upload) {
    const pressed = this.interact(3, { component_type: 2, custom_id }, on);
    await this.discord.until(() => pressed.message ?? pressed.modal);
    if (pressed.message) return pressed.message;
    const { modal } = pressed;
    const { type, custom_id: inputId } = modal.components[0].component;
    const resolved = type === 19 ? this.attach(value as Upload, [{ type: 11 }], []) : undefined;
    const given = resolved ? { values: Object.keys(resolved.attachments) } : { value };
    const components = [{ type: 18, component: { type, custom_id: inputId, ...given } }];
    const submitted = this.interact(5, { custom_id: modal.custom_id, components, resolved }, on);
    return this.discord.until(() => submitted.message);
  }
}

export class TerminalPerson extends Person {
  readonly caller: Caller;
  private readonly screen: Message[] = [];
  private terminal!: ReturnType<typeof createTerminal>;
  private dispatcher!: Dispatcher;

  constructor(
    id: number,
    private readonly folder: string,
  ) {
    super();
    this.caller = terminalCaller(`student${id}`);
  }

  open(dispatcher: Dispatcher) {
    this.shown = undefined;
    const output = new Writable({
      write: (chunk, _, done) => {
        const raw = String(chunk).trimEnd();
        const buttons = [...raw.matchAll(/\[(\d+): (.*?)\](?= \[|$)/gm)].map(([, , label = ""], index) => ({
          label,
          data: this.shown?.[index],
        }));
        const saved = /^Saved: (?!.*sound[-\d]*\.)(.+)$/m.exec(raw)?.[1];
        const sounds = [...raw.matchAll(/^Saved: (.*sound[-\d]*\.\w+)$/gm)].map(([, path]) => ({
          name: basename(path),
          bytes: readFileSync(path),
        }));
        this.screen.push({
          id: String(this.screen.length),
          chatId: "",
          raw,
          text: raw.replace(/\n\[1: .*/s, ""),
          buttons,
          edits: 0,
          sounds,
          file: saved ? { name: basename(saved), bytes: readFileSync(saved) } : undefined,
        });
        done();
      },
    });
    const remember = <T extends { buttons?: Json }>(reply: T | undefined) => {
      this.shown = reply?.buttons?.flat().map(({ data }: Json) => data);
      return reply as T;
    };
    this.dispatcher = { ...dispatcher, handle: async (request) => remember(await dispatcher.handle(request)) };
    this.terminal = createTerminal({ dispatcher: this.dispatcher, caller: this.caller, output, folder: this.folder });
    const { sender } = this.terminal;
    return { ...sender, send: (to: Json, reply: Json, nonce: string) => sender.send(to, remember(reply), nonce) };
  }

  private shown: string[] | undefined;

  inbox() {
    return [...this.screen];
  }

  protected async type(text: string, file?: Upload) {
    await this.terminal.answer(file ? `${text} ${this.save(file)}` : text);
    return this.screen.at(-1) as Message;
  }

  save: (file: Upload) => string = () => "";

  /** Types the button's number. Numbers reach only the latest message, so an older button is pressed directly. */
  protected async tap(_: Message, data: string, answer?: string | Upload) {
    const number = (this.shown?.indexOf(data) ?? -1) + 1;
    if (number > 0) await this.type(String(number));
    else await this.terminal.take({ kind: "press", data });
    return answer === undefined ? (this.screen.at(-1) as Message) : this.give(answer);
  }
}
