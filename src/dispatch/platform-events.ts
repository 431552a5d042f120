import type { Caller } from "../chat/request.js";
import type { Log } from "../core/log.js";
import type { Message } from "../core/message.js";
import { contextFor } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";
import { whenWritable } from "../study/core/services.js";
import { markOthersAbsent, moveGroup, noteDeparture, setBotPresence } from "../study/groups/chats.js";
import { setReachability } from "../study/reminders/reminders.js";
import type { Turns } from "./turns.js";

/** What a platform reports outside any command. None of these rejects. */
export interface PlatformEvents {
  /** With advice, the caller cannot be messaged; with null, they can again. */
  setReachability: (caller: Caller, advice: Message | null) => Promise<void>;
  groupMoved: (platform: string, fromChatId: string, toChatId: string) => Promise<void>;
  memberLeft: (member: Caller, chatId: string) => Promise<void>;
  setBotPresence: (platform: string, chatId: string, isPresent: boolean) => Promise<void>;
  /** These are all the chats that the bot is in. */
  listChats: (platform: string, chatIds: string[]) => Promise<void>;
}

export function createPlatformEvents(services: Services, log: Log, turns: Turns): PlatformEvents {
  // In turn with requests, so that someone who joins and then leaves has left.
  const store = (note: () => void): Promise<void> =>
    turns
      .next()
      .then(() => whenWritable(services, note))
      .catch((err) => log.error({ err }, "Could not store what a platform reported"));
  return {
    setReachability: (caller, advice) => store(() => setReachability(contextFor(services, caller), advice)),
    groupMoved: (platform, from, to) => store(() => moveGroup(services, platform, from, to)),
    listChats: (platform, chatIds) => store(() => markOthersAbsent(services, platform, chatIds)),
    memberLeft: (member, chatId) => store(() => noteDeparture(services, member, chatId)),
    setBotPresence: (platform, chatId, isPresent) =>
      store(() => setBotPresence(services, { platform, chatId }, isPresent)),
  };
}
