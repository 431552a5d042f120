import { pino } from "pino";
import type { Config } from "../config.js";
import type { Log } from "../core/log.js";

export function withoutTokens(text: string, { discord, telegram }: Pick<Config, "discord" | "telegram">): string {
  return [discord, telegram].reduce(
    (clean, platform) => (platform ? clean.replaceAll(platform.token, "[token]") : clean),
    text,
  );
}

/** Both SDKs hang tokens and message bodies on their errors, so only these fields are kept. */
export function errorFields(error: unknown): object {
  const { name, message = String(error), stack, code } = Object(error);
  return { name, message, code, stack };
}

/** One JSON object a line. */
export function createLog(config: Config, write: (line: string) => void): Log {
  return pino(
    {
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: errorFields },
    },
    { write: (line) => write(withoutTokens(line, config)) },
  );
}
