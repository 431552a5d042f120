import type { GroupChat } from "../core/group-chat.js";
import type { SentMessage } from "../core/sent-message.js";
import type { Instant } from "../scheduling/study-day.js";

/** Who someone is on a platform. */
export interface Caller {
  platform: string;
  userId: string;
}

export type Input =
  /** A command as typed: `name` has no slash, and `text` is the rest of the line. */
  | { kind: "line"; name: string; text: string }
  /** A command whose options the platform has already told apart. `name` includes any subcommand. */
  | { kind: "options"; name: string; options: Record<string, string> }
  | { kind: "press"; data: string; answer?: string }
  | { kind: "text"; text: string }
  /** A sticker, a video or the like, with no words. */
  | { kind: "media" };

export interface Attachment {
  name: string;
  size: number;
  /** It was sent together with others, which are not read. */
  isOfAlbum?: boolean;
  /** The URL to read it from, which may hold a token. */
  locate: () => Promise<string>;
}

/** The name only chooses what is done with a file. Its content is checked later. */
export const isMediaFile = ({ name }: Pick<Attachment, "name">): boolean =>
  isSoundFile({ name }) || /\.(jpe?g|png|webp|gif|avif|hei[cf])$/i.test(name);

export const isSoundFile = ({ name }: Pick<Attachment, "name">): boolean =>
  /\.(mp3|m4a|og[ga]|opus|wav|flac)$/i.test(name);

export interface Request {
  /** The same when a platform delivers an event twice. */
  eventId?: string;
  /** When the user sent it, on a platform that keeps messages while the bot is down. */
  sentAt?: Instant;
  message?: SentMessage;
  caller: Caller;
  /** What they go by, where they asked. */
  callerName: string;
  /** The translation that suits their app's language, if there is one. */
  language?: string;
  input: Input;
  /** Absent in a private chat. */
  groupChat?: GroupChat;
  file?: Attachment;
  /** With a word added, a link that opens the bot and sends `/start` with that word, on a platform that has such. */
  startUrl?: string;
}

/** A text that must be had from the user before a button can act. */
export interface Field {
  question: string;
  example?: string;
  isLong?: boolean;
  /** A file is wanted in place of a text. */
  isFile?: boolean;
}

/** Reads `/name rest`, or else plain text. */
export function inputOf(text: string): Input {
  const [, name, rest = ""] = /^\/(\w+)(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  return name ? { kind: "line", name: name.toLowerCase(), text: rest } : { kind: "text", text: text.trim() };
}

/** What the bot's being added to a group stands for. */
export const ARRIVAL: Input = { kind: "line", name: "group", text: "setup" };
