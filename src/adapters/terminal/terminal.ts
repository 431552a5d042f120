import type { Writable } from "node:stream";
import type { Button, Reply } from "../../chat/reply.js";
import { type Caller, type Input, inputOf } from "../../chat/request.js";
import type { Sender } from "../../chat/sender.js";
import type { Dispatcher } from "../../commands/dispatcher.js";
import { renderText } from "./render.js";

export interface Terminal {
  sender: Sender;
  show: (reply: Reply) => void;
  answer: (typed: string) => Promise<void>;
}

export interface TerminalDependencies {
  dispatcher: Dispatcher;
  caller: Caller;
  output: Writable & { isTTY?: boolean };
}

/** Each terminal user is a platform of their own, so that a chat delivers nobody else's reminders. */
export function terminalCaller(name: string): Caller {
  return { platform: `terminal/${name}`, userId: name };
}

export function createTerminal({ dispatcher, caller, output }: TerminalDependencies): Terminal {
  let buttons: readonly Button[] = [];

  function show(reply: Reply): void {
    // A passing remark leaves the buttons above it in play.
    if (reply.buttons?.length || reply.audience !== "caller") buttons = reply.buttons?.flat() ?? [];
    output.write(`${renderText(reply, output.isTTY === true)}\n\n`);
  }

  function read(typed: string): Input {
    const pressed = /^\d{1,2}$/.test(typed) ? buttons[Number(typed) - 1] : undefined;
    return pressed ? { kind: "press", data: pressed.data } : inputOf(typed);
  }

  return {
    show,
    answer: async (typed) => {
      const reply = await dispatcher.handle({ caller, input: read(typed.trim()) });
      if (reply) show(reply);
    },
    sender: {
      platform: terminalCaller(caller.userId).platform,
      turn: () => Promise.resolve(),
      send: async (_, reply) => {
        show({ ...reply, lines: [["🔔 Reminder"], ...reply.lines] });
        return { kind: "sent" };
      },
    },
  };
}
