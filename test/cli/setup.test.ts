import { spawnSync } from "node:child_process";
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing, MAIN } from "../support/cli.js";
import { deployment } from "../support/served.js";
import { DISCORD_TOKEN } from "../support/stand-ins/discord.js";
import { TELEGRAM_TOKEN } from "../support/stand-ins/telegram.js";

const modeOf = (...path: string[]) => (statSync(join(...path)).mode & 0o777).toString(8);

test("setup checks each token, keeps the rest of .env, and prints the links", async () => {
  const { folder } = await deployment([]);
  const before = readFileSync(join(folder, ".env"), "utf8");
  const typed = ["hello", "999:wrong", `Use this token: ${TELEGRAM_TOKEN}`, `DISCORD_TOKEN="${DISCORD_TOKEN}"`];
  const { code, stdout } = await ebbing(folder, ["setup"], `${typed.join("\n")}\n`);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /Telegram refused.*https:\/\/t\.me\/ebbing_bot.*https:\/\/discord\.com\/oauth2.*ebbing serve/s,
  );
  expect(readFileSync(join(folder, ".env"), "utf8")).toBe(
    before.replace("DISCORD_TOKEN=", `$&${DISCORD_TOKEN}`).replace("TELEGRAM_TOKEN=", `$&${TELEGRAM_TOKEN}`),
  );
  expect((await ebbing(folder, ["doctor"])).stdout).toMatch(/belongs to Ebbing.*belongs to @ebbing_bot/s);
});

test("setup makes .env from the example, with this computer's zone, only once a token is good", async () => {
  const { folder, telegram } = await deployment([]);
  const [path, env] = [join(folder, ".env"), { TELEGRAM_API_ROOT: telegram.root, TZ: "Asia/Karachi" }];
  rmSync(path);
  expect([(await ebbing(folder, ["setup"], "999:wrong\n", env)).code, existsSync(path)]).toEqual([1, false]);
  await ebbing(folder, ["setup"], `${TELEGRAM_TOKEN}\n\n`, env);
  expect(readFileSync(path, "utf8")).toMatch(/^TELEGRAM_TOKEN=4242:.*^DEFAULT_TIMEZONE=Asia\/Karachi$/ms);
});

test("with no token, npm start names the setup command as a clone must type it", async () => {
  const { stdout } = await ebbing(scratchFolder(), [], "", { npm_lifecycle_event: "start" });
  expect(stdout).toContain("npm start -- setup");
});

test("doctor notices a .env.txt, and a missing contact or privacy address", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, ".env.txt"), "TELEGRAM_TOKEN=1:a");
  const { code, stdout } = await ebbing(folder, ["doctor"]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL +\.env\.txt.*OPERATOR_CONTACT.*PRIVACY_URL/s)]);
  const env = { OPERATOR_CONTACT: "Science", PRIVACY_URL: "https://school.example/privacy" };
  expect((await ebbing(folder, ["doctor"], "", env)).stdout).not.toMatch(/OPERATOR_CONTACT|PRIVACY_URL/);
});

test.skipIf(process.platform === "win32")(
  "only their owner can read the database, backups, exports and .env, old or new",
  async () => {
    const folder = scratchFolder();
    await ebbing(folder, ["chat"], "/log acids 17/20\n/export json\n");
    mkdirSync(join(folder, "data/backups"));
    await ebbing(folder, ["backup", "data/backups/ebbing-2027-01-01.db"]);
    const made = ["data/ebbing.db", "data/files/ebbing.json", "data/backups/ebbing-2027-01-01.db"];
    expect(made.map((path) => modeOf(folder, path))).toEqual(["600", "600", "600"]);

    const others = [".env", "out.json", "data/files/planets.png"];
    for (const path of others) writeFileSync(join(folder, path), "");
    for (const path of [...made, ...others]) chmodSync(join(folder, path), 0o644);
    const output = openSync(join(folder, "out.json"), "w");
    spawnSync(process.execPath, [MAIN, "export"], { cwd: folder, stdio: ["ignore", output, "ignore"] });
    closeSync(output);
    expect([...made, ...others].map((path) => modeOf(folder, path))).toEqual([
      "600",
      "600",
      "600",
      "600",
      "600",
      "644",
    ]);
  },
);

test("setup keeps the settings of a .env.txt, and says when a text holds no token", async () => {
  const { folder, telegram } = await deployment([]);
  const env = { TELEGRAM_API_ROOT: telegram.root };
  rmSync(join(folder, ".env"));
  writeFileSync(join(folder, ".env.txt"), "ALLOWED_USERS=telegram:7");
  expect((await ebbing(folder, ["setup"], "hello\n", env)).stdout).toContain("no bot token");
  const message = `Done! Find it at t.me/ebbing_bot.\n\nUse this token:\n${TELEGRAM_TOKEN}\nSee https://core.telegram.org/bots/api\n`;
  expect((await ebbing(folder, ["setup"], message, env)).stdout).not.toMatch(/no bot token|not saved/);
  expect(readFileSync(join(folder, ".env"), "utf8")).toBe(
    `ALLOWED_USERS=telegram:7\nTELEGRAM_TOKEN=${TELEGRAM_TOKEN}\n`,
  );
});

test("a backup goes into a folder that is named, and never over another kind of file", async () => {
  const folder = scratchFolder();
  await ebbing(folder, ["chat"], "/log acids 17/20\n");
  writeFileSync(join(folder, "notes.txt"), "notes");
  mkdirSync(join(folder, "usb"));
  expect((await ebbing(folder, ["backup", "notes.txt"])).stderr).toContain("is no backup");
  for (let again = 0; again < 2; again++)
    expect((await ebbing(folder, ["backup", "usb"])).stdout).toMatch(/usb.ebbing-[\d-]+\.db/);
  expect(readFileSync(join(folder, "notes.txt"), "utf8")).toBe("notes");
});

test("a backup says when it replaces one, and never replaces another program's database or a working one", async () => {
  const folder = scratchFolder();
  await ebbing(folder, ["chat"], "/log acids 17/20\n");
  expect((await ebbing(folder, ["backup", "copy.db"])).stdout).not.toContain("in place of");
  expect((await ebbing(folder, ["backup", "copy.db"])).stdout).toContain("in place of the backup");
  new Sqlite(join(folder, "shop.db")).exec("create table orders (id)").close();
  expect((await ebbing(folder, ["backup", "shop.db"])).stderr).toContain("is no backup");
  expect((await ebbing(folder, ["backup", "--db", "copy.db", "data/ebbing.db"])).stderr).toContain("is no backup");
});

test("an export for an id that has never been seen fails", async () => {
  expect(await ebbing(scratchFolder(), ["export", "--user", "telegram:999"])).toMatchObject({ code: 1, stdout: "" });
});
