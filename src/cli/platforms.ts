import type { Adapter } from "../adapters/platform.js";
import type { Config } from "../config.js";

export type PlatformName = "discord" | "telegram";

/** Loaded on demand, so that a bot on one platform does not carry the other's SDK. */
export const ADAPTERS: Record<PlatformName, () => Promise<Adapter>> = {
  discord: async () => (await import("../adapters/discord/connect.js")).discord,
  telegram: async () => (await import("../adapters/telegram/connect.js")).telegram,
};

export const HOW_TO_ADD_A_TOKEN: string = "Copy .env.example to .env and fill in DISCORD_TOKEN or TELEGRAM_TOKEN.";

export function platformsIn(config: Config): PlatformName[] {
  return (["discord", "telegram"] as const).filter((name) => config[name]);
}
