import { RESTJSONErrorCodes as Codes, DiscordAPIError } from "discord.js";

export function hasCode(error: unknown, codes: readonly number[]): boolean {
  return error instanceof DiscordAPIError && codes.includes(Number(error.code));
}

export const isNoMember = (error: unknown): boolean => hasCode(error, [Codes.UnknownMember, Codes.UnknownUser]);
