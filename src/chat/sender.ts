import type { ChannelCheck, Presence, RoleCheck } from "../core/group-chat.js";
import type { Message } from "../core/message.js";
import type { Reply } from "./reply.js";

export type SendOutcome =
  | { kind: "sent"; messageId?: string }
  /** It certainly did not arrive, and may later. */
  | { kind: "retry"; afterMs?: number }
  /** It cannot arrive until the user acts. `advice` tells them how. */
  | { kind: "unreachable"; advice: Message }
  /** The platform will not take this message, however often it is sent. */
  | { kind: "refused" }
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

/** None of these rejects. */
export interface Roles {
  /** Undefined when the platform would not say. */
  check: (chatId: string, roleIds: string[]) => Promise<RoleCheck[] | undefined>;
  /** Makes a role with no permissions. Undefined when the platform would not say why it could not. */
  create: (chatId: string, name: string) => Promise<RoleCheck | undefined>;
  /** Taking back a role that has been deleted is done. */
  set: (chatId: string, userId: string, roleId: string, isHeld: boolean) => Promise<"done" | "left" | "failed">;
}

/** How messages that nobody asked for just now reach a platform. */
export interface Sender {
  platform: string;
  /** Resolves when the platform's limits allow one more message. */
  turn: () => Promise<void>;
  /** `nonce` is the same each time that one message is tried. */
  send: (recipient: Recipient, reply: Reply, nonce: string) => Promise<SendOutcome>;
  post: (address: GroupAddress, reply: Reply, nonce: string) => Promise<SendOutcome>;
  /** A post that has been deleted counts as edited. Absent where posts cannot be. */
  edit?: (address: GroupAddress, messageId: string, reply: Reply) => Promise<SendOutcome>;
  /** It never rejects, and is absent on a platform without broadcast channels. */
  checkChannel?: (name: string, userId: string) => Promise<ChannelCheck>;
  /** Absent on a platform without roles. */
  roles?: Roles;
  /** Whether a harmless call gets through. Never rejects. */
  isAnswering: () => Promise<boolean>;
  /** Never rejects. */
  findMember: (chatId: string, userId: string) => Promise<Presence>;
}
