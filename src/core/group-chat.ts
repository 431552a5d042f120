/** A Discord server or a Telegram group, as its platform describes it to one caller. */
export interface GroupChat {
  platform: string;
  chatId: string;
  /** Empty where the platform gives none. */
  title: string;
  /** The translation that suits it, by what the platform says of the server or of whoever added the bot. */
  language?: string;
  /** Where in it the caller wrote. */
  channel: Channel;
  /** What the bot lacks to post there unasked, on a platform that says. */
  missingPermissions?: readonly Permission[];
  /** The caller posts under an id that others share. */
  isAnonymous: boolean;
  hasRoles?: boolean;
  /** It is a Telegram channel, where only admins write, and no message can be for one reader alone. */
  isBroadcast?: boolean;
  /** The whole group can read what the caller sent. */
  isOverheard?: boolean;
  /** Asks the platform each time. */
  isAdmin: () => Promise<boolean>;
}

export type Permission = "ViewChannel" | "SendMessages" | "SendMessagesInThreads" | "EmbedLinks";

/** A Discord channel or a Telegram forum topic. */
export interface Channel {
  /** Whose sender posts to it. */
  platform: string;
  /** Null in a group chat that has no channels. */
  id: string | null;
}

/** Whether someone is in a group chat. It is unknown when the platform would not say. */
export type Presence = { kind: "present"; name: string } | { kind: "left" } | { kind: "unknown" };

/** Why the bot may not give a role: the first three are about the role, and the last two about the bot. */
export type RoleObstacle = "gone" | "managed" | "powerful" | "permission" | "order";

export interface RoleCheck {
  id: string;
  name: string;
  obstacle?: RoleObstacle;
}

/** A broadcast channel that someone may have the bot post in, or else why they may not. */
export type ChannelCheck = { chatId: string; title: string } | "unknown" | "cannotPost" | "notAdmin";
