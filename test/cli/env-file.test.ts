import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readEnvFile } from "../../src/config.js";
import { scratchFolder } from "../support/cleanup.js";

function read(content: string | Buffer) {
  const path = join(scratchFolder(), ".env");
  writeFileSync(path, content);
  return readEnvFile(path);
}

test.each([
  ["a byte-order mark", "\ufeffTELEGRAM_TOKEN=1:a\n"],
  ["CRLF", "# mine\r\nTELEGRAM_TOKEN=1:a\r\n"],
  ["CR", "# mine\rTELEGRAM_TOKEN=1:a\r"],
  ["UTF-16", Buffer.from("\ufeff# mine\r\nTELEGRAM_TOKEN=1:a\r\n", "utf16le")],
  ["big-endian UTF-16", Buffer.from("\ufeffTELEGRAM_TOKEN=1:a", "utf16le").swap16()],
  ["UTF-16 with no mark", Buffer.from("TELEGRAM_TOKEN=1:a", "utf16le")],
  ["export, spaces, quotes and comments", 'DISCORD_TOKEN=\n  # it\'s mine\nexport TELEGRAM_TOKEN = "1:a" # bot'],
  ["set", "set TELEGRAM_TOKEN=1:a"],
  ["a lower-case name", "telegram_token=1:a"],
  ["a colon", "DISCORD_TOKEN:\nTELEGRAM_TOKEN: 1:a"],
  ["a colon and no space", "TELEGRAM_TOKEN:1:a"],
  ["curly quotes", "TELEGRAM_TOKEN=“1:a”"],
  ["an unclosed quote on the line above", 'DISCORD_TOKEN="b\nTELEGRAM_TOKEN="1:a"'],
  ["a later line that overrides", "TELEGRAM_TOKEN=old\ntelegram_token=1:a"],
])(".env is read with %s", (_, content) => expect(read(content).TELEGRAM_TOKEN).toBe("1:a"));

test.each([
  ["backslashes in quotes", 'DATABASE_PATH="C:\\revision\\ebbing.db"', "C:\\revision\\ebbing.db"],
  ["an apostrophe and a hash", 'DATABASE_PATH="O\'Neil #2.db"', "O'Neil #2.db"],
  ["an accent in Windows-1252", Buffer.from("DATABASE_PATH=José.db", "latin1"), "José.db"],
])("a path keeps %s", (_, content, path) => expect(read(content).DATABASE_PATH).toBe(path));
