import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Config } from "../config.js";
import { readConfig, readEnvFile } from "../config.js";
import { OperatorError } from "../core/operator-error.js";
import { packageFile } from "../package-file.js";
import { findEnvPath, makeEnvPrivate } from "./app.js";
import { asTyped } from "./command-name.js";
import type { PlatformName } from "./platforms.js";
import { checkToken } from "./platforms.js";

const EXAMPLE = packageFile(".env.example");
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
  // Notepad may have saved the settings with .txt added, and an allow-list among them must not be lost.
  const source = [path, `${path}.txt`].find(existsSync);
  // A server's own zone is usually UTC, so a new file carries this computer's in case it is copied to one.
  const text = source
    ? legacyHookDecode(readFileSync(source))
    : readFileSync(EXAMPLE, "utf8").replace(/^# DEFAULT_TIMEZONE=.*/m, `DEFAULT_TIMEZONE=${defaultZone}`);
  try {
    writeFileSync(path, withSetting(text, name, token));
    makeEnvPrivate();
  } catch (error) {
    throw new OperatorError(`Cannot write ${path}: ${Object(error).message}.`);
  }
}

/** People paste a token with its quotes, its name or BotFather's whole message. */
const TOKEN = /\d{3,}:[\w-]+|[\w-]{4,}\.[\w-]{4,}\.[\w-]{6,}/;
/** Lines that come closer together than this were pasted as one. */
const PASTE_GAP_MS = 100;

/** Returns the platform whose token was saved. */
async function takeToken(token: string, path: string): Promise<PlatformName> {
  const platform = token.includes(":") ? "telegram" : "discord";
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
  const lines = createInterface({ input: process.stdin });
  const waiting: string[] = [];
  lines.on("line", (typed) => waiting.push(typed));
  process.stdout.write(`${INTRODUCTION}\nPaste a token: `);
  for await (const _ of lines) {
    await sleep(PASTE_GAP_MS);
    const pasted = waiting.splice(0);
    if (pasted.length === 0) continue;
    const tokens = pasted.flatMap((typed) => TOKEN.exec(typed) ?? []);
    const isBlank = pasted.join("").trim() === "";
    if (isBlank && saved.size > 0) break;
    if (!isBlank && tokens.length === 0)
      console.log("That is no bot token. Telegram's has a colon in it, and Discord's has two dots.");
    for (const token of tokens)
      try {
        saved.add(await takeToken(token, path));
      } catch (error) {
        if (!(error instanceof OperatorError)) throw error;
        console.log(`${error.message} That token was not saved.`);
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
