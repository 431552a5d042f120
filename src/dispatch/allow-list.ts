import type { Caller, Request } from "../chat/request.js";
import type { Sender } from "../chat/sender.js";
import { MINUTE_MS } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import { contextFor } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";
import type { Verdict } from "./admission.js";

/** Each as `platform:id`. */
export interface AllowList {
  groups: readonly string[];
  users: readonly string[];
}

const ADMISSION_LASTS_MS = 10 * MINUTE_MS;

/** A listed group's members are let in privately too, where the platform is asked whether they are one. */
export function createAllowList(
  { groups, users }: AllowList,
  services: Services,
  senders: ReadonlyMap<string, Sender>,
): (request: Request) => Promise<Verdict> {
  const admittedAt = new Map<string, Instant>();

  async function isAllowedInPrivate(caller: Caller): Promise<boolean> {
    const { platform, userId } = caller;
    const user = `${platform}:${userId}`;
    if (users.includes(user)) return true;
    if (Math.abs(services.clock() - (admittedAt.get(user) ?? -Infinity)) < ADMISSION_LASTS_MS) return true;

    const chatIds = groups
      .filter((group) => group.startsWith(`${platform}:`))
      .map((group) => group.slice(platform.length + 1));
    const presences = await Promise.all(chatIds.map((chatId) => senders.get(platform)?.findMember(chatId, userId)));
    if (presences.some((presence) => presence?.kind === "present")) {
      admittedAt.set(user, services.clock());
      return true;
    }
    // When the platform will not say, a student keeps the benefit of the doubt, and a stranger does not get it.
    return presences.some((presence) => presence?.kind !== "left") && contextFor(services, caller).student.id !== 0;
  }

  return async ({ caller, groupChat }) => {
    if (!groupChat) return (await isAllowedInPrivate(caller)) ? "yes" : "no";
    if (groups.includes(`${groupChat.platform}:${groupChat.chatId}`)) return "yes";
    return users.includes(`${caller.platform}:${caller.userId}`) ? "alone" : "no";
  };
}
