import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Config } from "../config.js";
import { readConfig, readEnvFile } from "../config.js";
import { OperatorError } from "../core/operator-error.js";
import { makePrivate } from "../operations/private-files.js";
import { findEnvPath } from "./app.js";
import { asTyped } from "./command-name.js";
import type { PlatformName } from "./platforms.js";
import { checkToken } from "./platforms.js";

const EXAMPLE = new URL("../../.env.example", import.meta.url);
const INTRODUCTION = `Ebbing needs a bot token from Telegram, from Discord, or from each.

  Telegram: send /newbot to https://t.me/BotFather.
  Discord:  at https://discord.com/developers/applications, press New Application, open Bot, and press Reset Token.
`;
const SHARING: Record<PlatformName, string> = {
  telegram: "Share this link with your students",
  discord: "Open this link to add the bot to your server",
};

/** Every other line stays as its owner wrote it. */
function withSetting(text: string, name: string, value: string): string {
  const line = new RegExp(`^[ \\t]*(export +)?${name}[ \\t]*=.*$`, "gm");
  return line.test(text) ? text.replace(line, () => `${name}=${value}`) : `${text.trimEnd()}\n${name}=${value}\n`;
}

function saveToken(path: string, name: string, token: string, { defaultZone }: Config): void {
  // A server's own zone is usually UTC, so the file carries this computer's in case it is copied to one.
  const text = existsSync(path)
    ? legacyHookDecode(readFileSync(path))
    : readFileSync(EXAMPLE, "utf8").replace(/^# DEFAULT_TIMEZONE=.*/m, `DEFAULT_TIMEZONE=${defaultZone}`);
  try {
    writeFileSync(path, withSetting(text, name, token));
    makePrivate(path);
  } catch (error) {
    throw new OperatorError(`Cannot write ${path}: ${Object(error).message}.`);
  }
}

/** Returns the platform whose token was saved. People paste a token with its quotes, its name or BotFather's whole message. */
async function takeToken(typed: string, path: string): Promise<PlatformName> {
  const [forTelegram] = /\d{3,}:[\w-]+/.exec(typed) ?? [];
  const token = forTelegram ?? /[\w-]+\.[\w-]+\.[\w-]+/.exec(typed)?.[0];
  if (!token)
    throw new OperatorError("That is no bot token. Telegram's has a colon in it, and Discord's has two dots.");
  const platform = forTelegram ? "telegram" : "discord";
  const variable = `${platform.toUpperCase()}_TOKEN`;
  const config = readConfig(readEnvFile(path), process.env, { [variable]: token });
  const { name, link } = await checkToken(config, platform);
  saveToken(path, variable, token, config);
  console.log(`\nThat is ${name}, and its token is saved in ${path}. ${SHARING[platform]}:\n\n  ${link}\n`);
  if (process.env[variable]?.trim())
    console.log(`${variable} is set in your environment too, and that one wins. Unset it.`);
  return platform;
}

export async function setUp(): Promise<void> {
  const path = findEnvPath();
  const saved = new Set<PlatformName>();
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: "Paste a token: " });
  console.log(INTRODUCTION);
  lines.prompt();
  for await (const typed of lines) {
    if (!typed.trim() && saved.size > 0) break;
    try {
      if (typed.trim()) saved.add(await takeToken(typed, path));
    } catch (error) {
      if (!(error instanceof OperatorError)) throw error;
      console.log(`${error.message} Nothing was saved.`);
    }
    if (saved.size === 2) break;
    process.stdout.write(
      saved.size > 0 ? "Paste the other platform's token, or press Enter to finish: " : "Paste a token: ",
    );
  }
  lines.close();
  if (saved.size === 0) throw new OperatorError("No token was saved.");
  console.log(`\n${asTyped("Start the bot with: ebbing serve")}`);
}
