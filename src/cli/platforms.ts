import type { Adapter } from "../adapters/platform.js";
import type { Config } from "../config.js";
import { OperatorError } from "../core/operator-error.js";
import { withoutTokens } from "./logger.js";

export type PlatformName = "discord" | "telegram";

/** Loaded on demand, so that a bot on one platform does not carry the other's SDK. */
export const ADAPTERS: Record<PlatformName, () => Promise<Adapter>> = {
  discord: async () => (await import("../adapters/discord/connect.js")).discord,
  telegram: async () => (await import("../adapters/telegram/connect.js")).telegram,
};

export const HOW_TO_ADD_A_TOKEN: string = "To put it on Discord or Telegram, run: ebbing setup";

export function platformsIn(config: Config): PlatformName[] {
  return (["discord", "telegram"] as const).filter((name) => config[name]);
}

/** It rejects with an OperatorError, which never holds the token. */
export async function checkToken(config: Config, name: PlatformName): ReturnType<Adapter["checkToken"]> {
  const { token = "", apiRoot } = config[name] ?? {};
  try {
    return await (await ADAPTERS[name]()).checkToken(token, apiRoot);
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(
      withoutTokens(`Cannot reach ${name} to check its token (${Object(error).message}).`, config),
    );
  }
}
