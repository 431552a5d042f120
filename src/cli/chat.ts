import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { createTerminal } from "../adapters/terminal/terminal.js";
import { command, type Line, line, say, strong } from "../chat/reply.js";
import type { Caller } from "../chat/request.js";
import { startDelivery } from "../delivery/delivery.js";
import { createDispatcher } from "../dispatch/dispatcher.js";
import { withIllustration } from "../dispatch/illustration.js";
import type { App } from "./app.js";

const PROMPT = "> ";

export const CHAT_GREETING: Line = line`Try ${command("/start")}, ${command("/log acids 17/20")} or ${command("/help")}. Type a button's number to press it. Ctrl+D leaves.`;

export interface Script {
  greeting: (Line | string)[];
  /** These are played before the user's own lines. A text is typed, and a pattern presses the button that it matches. */
  scenes?: { title: string; caller: Caller; steps: (string | RegExp)[] }[];
  /** Answers a line in place of the bot, or leaves it by returning nothing. */
  intercept?: (typed: string) => string | undefined;
}

/** Answers each line of standard input until it ends. */
export async function chat({ config, services, log }: App, caller: Caller, script: Script): Promise<void> {
  const { stdin, stdout } = process;
  const delivery = startDelivery(services, log);
  // A pass follows every line anyway.
  const platforms = { ...delivery.platforms, wakeDelivery: (): void => undefined };
  const dispatcher = createDispatcher({
    services,
    log,
    platforms,
    operator: config.operator,

    commandsPerMinute: Infinity,
  });
  const folder = join(dirname(config.databasePath), "files");
  const terminal = createTerminal({ dispatcher, caller, output: stdout, folder });

  async function answer(typed: string, isEchoed: boolean, actor = terminal): Promise<void> {
    if (isEchoed) stdout.write(`${PROMPT}${typed}\n`);
    const aside = script.intercept?.(typed);
    if (aside) terminal.show(say(aside));
    else await actor.answer(typed);
    await delivery.pass();
  }

  await delivery.add(withIllustration(terminal.sender, dispatcher.illustrate));
  for (const scene of script.scenes ?? []) {
    const actor =
      scene.caller === caller ? terminal : createTerminal({ dispatcher, caller: scene.caller, output: stdout, folder });
    actor.show({ ...say([strong(scene.title)]), audience: "caller" });
    for (const step of scene.steps)
      await answer(typeof step === "string" ? step : String(actor.findButton(step)), true, actor);
  }
  if (script.greeting.length > 0) terminal.show({ ...say(...script.greeting), audience: "caller" });

  const lines = createInterface({ input: stdin, output: stdin.isTTY ? stdout : undefined, prompt: PROMPT });
  let isOpen = true;
  lines.on("SIGINT", () => lines.close()).on("close", () => (isOpen = false));
  lines.prompt();
  for await (const typed of lines) {
    if (/^\/(quit|exit)$/.test(typed.trim())) break;
    if (typed.trim()) await answer(typed, !stdin.isTTY);
    if (isOpen) lines.prompt();
  }
  await delivery.stop();
}
