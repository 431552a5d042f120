import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onCleanup, scratchFolder } from "./cleanup.js";
import { launch, type Run } from "./cli.js";
import { DISCORD_TOKEN, DiscordStandIn } from "./stand-ins/discord.js";
import { TELEGRAM_TOKEN, TelegramStandIn } from "./stand-ins/telegram.js";

/** A folder whose `.env` points the built program at stand-ins. */
export async function deployment(platforms = ["discord", "telegram"]) {
  const folder = scratchFolder();
  const [discord, telegram] = await Promise.all([new DiscordStandIn().listen(), new TelegramStandIn().listen()]);
  onCleanup(() => Promise.all([discord.close(), telegram.close()]));
  const lines = [
    `DISCORD_API_ROOT=${discord.root}/api`,
    `TELEGRAM_API_ROOT=${telegram.root}`,
    `DISCORD_TOKEN=${platforms.includes("discord") ? DISCORD_TOKEN : ""}`,
    `TELEGRAM_TOKEN=${platforms.includes("telegram") ? TELEGRAM_TOKEN : ""}`,
  ];
  writeFileSync(join(folder, ".env"), lines.join("\n"));

  /** Resolves once every platform is connected. */
  async function serve(args: string[] = [], env: Record<string, string> = {}) {
    const run = launch(folder, args, env);
    await new Promise((resolve, reject) => {
      run.child.stderr?.on(
        "data",
        () => run.output.stderr.split("Connected").length > platforms.length && resolve(undefined),
      );
      void run.exited.then(({ stderr }) => reject(new Error(stderr)));
    });
    return run;
  }
  return { folder, discord, telegram, serve };
}

/** Linux only. These are the processes of the bot's lanes. */
export function workersOf({ child: { pid } }: Run): number[] {
  return (readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []).map(Number);
}
