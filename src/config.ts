import { existsSync, readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import dotenv from "dotenv";
import { z } from "zod";
import type { Operator } from "./core/operator.js";
import { OperatorError } from "./core/operator-error.js";
import type { AllowList } from "./dispatch/allow-list.js";
import { canonicalZone } from "./parsing/zones.js";

export interface PlatformConfig {
  token: string;
  apiRoot: string | undefined;
}

export interface Config {
  discord: PlatformConfig | undefined;
  telegram: PlatformConfig | undefined;
  databasePath: string;
  defaultZone: string;
  /** Undefined lets everyone in. */
  allowList: AllowList | undefined;
  operator: Operator;
  dailyBackups: number;
  monitoring: { host: string; port: number } | undefined;
}

export type Environment = Record<string, string | undefined>;

const token = z
  .string()
  .regex(/^[!-~]+$/, "has a space or an odd character in it. Paste the token again")
  .optional();
const apiRoot = z
  .url({ protocol: /^https?$/, error: "must be an address such as http://127.0.0.1:8081" })
  .transform((url) => url.replace(/\/+$/, ""))
  .optional();

const ids = z
  .string()
  .transform((list) =>
    list
      .toLowerCase()
      .split(/[\s,;]+/)
      .filter(Boolean),
  )
  .refine(
    (list) => list.every((id) => /^(discord:|telegram:-?)\d+$/.test(id)),
    "must list ids such as discord:1234, telegram:-1005678",
  )
  .optional();
const wholeNumber = (lowest: number, highest: number) =>
  z
    .string()
    .transform(Number)
    .refine(
      (value) => Number.isInteger(value) && value >= lowest && value <= highest,
      `must be a whole number from ${lowest} to ${highest}`,
    );

const schema = z.object({
  DISCORD_TOKEN: token,
  TELEGRAM_TOKEN: token,
  DISCORD_API_ROOT: apiRoot,
  TELEGRAM_API_ROOT: apiRoot,
  DATABASE_PATH: z.string().default("data/ebbing.db"),
  DEFAULT_TIMEZONE: z.string().refine(canonicalZone, "must be a zone such as Asia/Karachi or Europe/London").optional(),
  ALLOWED_GROUPS: ids,
  ALLOWED_USERS: ids,
  OPERATOR_CONTACT: z.string().max(200, "must be at most 200 characters").optional(),
  PRIVACY_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://example.org/privacy" })
    .optional(),
  STARTERS_PATH: z
    .string()
    .refine((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory(), "must be a folder")
    .optional(),
  MEDIA_QUOTA_MB: wholeNumber(0, 10_000).default(100),
  DAILY_BACKUPS: wholeNumber(0, 365).default(7),
  METRICS_PORT: wholeNumber(0, 65_535).optional(),
  METRICS_HOST: z.string().default("127.0.0.1"),
});

export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) return {};
  try {
    const text = legacyHookDecode(readFileSync(path));
    const values = dotenv.parse(text);
    checkEnvFile(text, values);
    return values;
  } catch (error) {
    throw new OperatorError(`Cannot read ${path}: ${Object(error).message}.`);
  }
}

/** dotenv skips a line that it does not understand, and a skipped allow-list would let everyone in. */
function checkEnvFile(text: string, values: Environment): void {
  for (const name of Object.keys(schema.shape)) {
    const lines = text.match(new RegExp(`^[ \\t]*(\\w+ +)?${name}\\b.*`, "gim")) ?? [];
    if (lines.some((line) => !(name in dotenv.parse(`${line} `))))
      throw new Error(`its line for ${name} must begin with ${name}=`);
    if (`${text.slice(0, 2)}${values[name]}`.match(/[\0\ufffd]/)) throw new Error("save it as UTF-8");
    if (/[\r\n“”]/.test(values[name] ?? "")) throw new Error(`put the value of ${name} in 'single quotes'`);
  }
}

/** Later sources win. A variable left empty counts as not set. */
export function readConfig(...sources: Environment[]): Config {
  const given = sources.flatMap(Object.entries).map(([name, value]) => [name, value?.trim()]);
  const { data, error } = schema.safeParse(Object.fromEntries(given.filter(([, value]) => value)));
  // The value stays out of the message, as it may be a token in the wrong place.
  if (!data) throw new OperatorError(`${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  const platform = (secret?: string, root?: string): PlatformConfig | undefined =>
    secret ? { token: secret, apiRoot: root } : undefined;
  const { ALLOWED_GROUPS: groups, ALLOWED_USERS: users } = data;
  return {
    discord: platform(data.DISCORD_TOKEN, data.DISCORD_API_ROOT),
    telegram: platform(data.TELEGRAM_TOKEN, data.TELEGRAM_API_ROOT),
    databasePath: data.DATABASE_PATH,
    defaultZone: canonicalZone(data.DEFAULT_TIMEZONE ?? hostZone()) ?? "UTC",
    allowList: (groups ?? users) && { groups: groups ?? [], users: users ?? [] },
    operator: {
      contact: data.OPERATOR_CONTACT,
      privacyUrl: data.PRIVACY_URL,
      startersPath: data.STARTERS_PATH,
      mediaQuotaBytes: data.MEDIA_QUOTA_MB * 2 ** 20,
    },
    dailyBackups: data.DAILY_BACKUPS,
    monitoring: data.METRICS_PORT === undefined ? undefined : { host: data.METRICS_HOST, port: data.METRICS_PORT },
  };
}

function hostZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
}
