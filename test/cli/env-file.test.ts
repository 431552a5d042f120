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
  ["export, spaces, quotes and comments", 'DISCORD_TOKEN=\n  # it\'s mine\nexport TELEGRAM_TOKEN = "1:a" # bot'],
])(".env is read with %s", (_, content) => expect(read(content).TELEGRAM_TOKEN).toBe("1:a"));

test.each([["an apostrophe and a hash", 'DATABASE_PATH="O\'Neil #2.db"', "O'Neil #2.db"]])(
  "a path keeps %s",
  (_, content, path) => expect(read(content).DATABASE_PATH).toBe(path),
);

test.each([
  ["set ALLOWED_USERS=telegram:1", "its line for ALLOWED_USERS must begin with ALLOWED_USERS="],
  ["ALLOWED_USERS=\nallowed_users=telegram:1", "its line for ALLOWED_USERS must begin with ALLOWED_USERS="],
  ["TELEGRAM_TOKEN:1:a", "its line for TELEGRAM_TOKEN must begin with TELEGRAM_TOKEN="],
  ["TELEGRAM_TOKEN=“1:a”", "put the value of TELEGRAM_TOKEN in 'single quotes'"],
  ['DATABASE_PATH="C:\\revision"', "put the value of DATABASE_PATH in 'single quotes'"],
  [Buffer.from("DATABASE_PATH=José.db", "latin1"), "save it as UTF-8"],
  [Buffer.from("TELEGRAM_TOKEN=1:a", "utf16le"), "save it as UTF-8"],
])("what dotenv would misread is refused with its cause, and without the value: %s", (content, cause) =>
  expect(() => read(content)).toThrow(new RegExp(`^Cannot read \\S+\\.env: ${cause}\\.$`)),
);

test("a folder in the file's place is named", () => expect(() => readEnvFile(scratchFolder())).toThrow("EISDIR"));
