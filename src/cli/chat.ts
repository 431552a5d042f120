import { createInterface } from "node:readline";
import { createTerminal } from "../adapters/terminal/terminal.js";
import { command, type Line, line, say } from "../chat/reply.js";
import type { Caller } from "../chat/request.js";
import { createDispatcher } from "../commands/dispatcher.js";
import { startDelivery } from "../delivery/delivery.js";
import type { App } from "./app.js";

const PROMPT = "> ";

export const CHAT_GREETING: Line = line`Try ${command("/start")}, ${command("/log acids 17/20")} or ${command("/help")}. Type a button's number to press it. Ctrl+D leaves.`;

/** Answers each line of standard input until it ends. */
export async function chat({ study, log }: App, caller: Caller, greeting: (Line | string)[]): Promise<void> {
  const { stdin, stdout } = process;
  const delivery = startDelivery(study, log);
  // A pass follows every line anyway.
  const dispatcher = createDispatcher({ study, log, wakeDelivery: () => undefined, commandsPerMinute: Infinity });
  const terminal = createTerminal({ dispatcher, caller, output: stdout });
  if (greeting.length > 0) terminal.show(say(...greeting));
  await delivery.add(terminal.sender);

  const lines = createInterface({ input: stdin, output: stdin.isTTY ? stdout : undefined, prompt: PROMPT });
  let isOpen = true;
  lines.on("SIGINT", () => lines.close()).on("close", () => (isOpen = false));
  lines.prompt();
  for await (const typed of lines) {
    if (/^\/(quit|exit)$/.test(typed.trim())) break;
    if (typed.trim()) {
      if (!stdin.isTTY) stdout.write(`${PROMPT}${typed}\n`);
      await terminal.answer(typed);
      await delivery.pass();
    }
    if (isOpen) lines.prompt();
  }
  await delivery.stop();
}
