import type { Presence } from "../core/group-chat.js";
import type { Message } from "../core/message.js";
import type { Reply } from "./reply.js";

export type SendOutcome =
  | { kind: "sent" }
  /** It certainly did not arrive, and may later. */
  | { kind: "retry"; afterMs?: number }
  /** It cannot arrive until the user acts. `advice` tells them how. */
  | { kind: "unreachable"; advice: Message }
  /** It may or may not have arrived. */
  | { kind: "unknown" };

export interface Recipient {
  userId: string;
  /** The private chat, where an earlier send had to ask the platform for it. */
  chatId: string | null;
  rememberChat: (chatId: string) => Promise<void>;
}

export interface GroupAddress {
  chatId: string;
  channel: string | null;
}

/** How messages that nobody asked for just now reach a platform. */
export interface Sender {
  platform: string;
  /** Resolves when the platform's limits allow one more message. */
  turn: () => Promise<void>;
  /** `nonce` is the same each time that one message is tried. */
  send: (recipient: Recipient, reply: Reply, nonce: string) => Promise<SendOutcome>;
  post: (address: GroupAddress, reply: Reply, nonce: string) => Promise<SendOutcome>;
  /** Whether a harmless call gets through. Never rejects. */
  isAnswering: () => Promise<boolean>;
  /** Never rejects. */
  findMember: (chatId: string, userId: string) => Promise<Presence>;
  /** Undefined when the platform would not say. Never rejects. */
  isAdmin: (chatId: string, userId: string) => Promise<boolean | undefined>;
}
