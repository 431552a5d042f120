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
    /no bot token.*Telegram refused.*https:\/\/t\.me\/ebbing_bot.*https:\/\/discord\.com\/oauth2.*ebbing serve/s,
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

    const others = [".env", "out.json", "data/files/notes.txt"];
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
