import type { Writable } from "node:stream";
import type { Button, Reply } from "../../chat/reply.js";
import { type Caller, type Input, inputOf, type Request } from "../../chat/request.js";
import type { Sender, SendOutcome } from "../../chat/sender.js";
import type { GroupChat } from "../../core/group-chat.js";
import { present } from "../../core/lists.js";
import type { Dispatcher } from "../../dispatch/dispatcher.js";
import type { Translator } from "../../language/translator.js";
import { attachmentAt, saveFile } from "./files.js";
import { renderText } from "./render.js";

export interface Terminal {
  sender: Sender;
  show: (reply: Reply) => void;
  take: (input: Input) => Promise<void>;
  /** Takes a typed line, which may be a button's number. */
  answer: (typed: string) => Promise<void>;
  /** The number of the button in play whose label matches, or 0. */
  findButton: (label: RegExp) => number;
}

export interface TerminalDependencies {
  dispatcher: Dispatcher;
  caller: Caller;
  output: Writable & { isTTY?: boolean };
  /** Where pictures and exports are saved. */
  folder: string;
}

const LONGEST_LEAD = 200;

/** Each terminal user is a platform of their own, so that a chat delivers nobody else's reminders. */
export function terminalCaller(name: string): Caller {
  return { platform: `terminal/${name}`, userId: name };
}

/** The terminal users of one database make one group. Whoever can open the file is its admin. */
export function terminalGroupChat(name: string): GroupChat {
  return {
    platform: "terminal",
    chatId: "terminal",
    title: "",
    channel: { platform: terminalCaller(name).platform, id: null },
    isAnonymous: false,
    isAdmin: async () => true,
  };
}

export function createTerminal({ dispatcher, caller, output, folder }: TerminalDependencies): Terminal {
  const groupChat = terminalGroupChat(caller.userId);
  const requestOf = (input: Input): Request => ({ caller, callerName: caller.userId, input, groupChat });
  const translator = (): Translator => dispatcher.translatorFor(requestOf({ kind: "text", text: "" }));
  let buttons: readonly Button[] = [];

  function show(reply: Reply): void {
    // A passing remark leaves the buttons above it in play.
    if (reply.buttons?.length || (reply.audience !== "caller" && !reply.isFootnote))
      buttons = reply.buttons?.flat() ?? [];
    const sounds = (reply.sounds ?? []).map((sound, index) => ({
      ...sound,
      name: sound.name.replace(".", index ? `-${index + 1}.` : "."),
    }));
    const lines = [
      ...reply.lines,
      ...present([reply.file, ...sounds]).map((file) => saveFile(folder, file, translator())),
    ];
    output.write(`${renderText({ ...reply, lines }, output.isTTY === true)}\n\n`);
  }

  /** A command that takes a file is given one by its path, at the end of the line. A path alone is an import. */
  function withFile(request: Request): Request {
    const { input } = request;
    if (input.kind === "text") {
      const file = /\.\w+["']?$/.test(input.text) ? attachmentAt(input.text) : undefined;
      return file ? { ...request, input: { ...input, text: "" }, file } : request;
    }
    if (input.kind !== "line" || !dispatcher.preview(request).takesFile) return request;
    const starts = [0, ...[...input.text.slice(0, LONGEST_LEAD).matchAll(/ /g)].map(({ index }) => index)];
    for (const start of starts) {
      const file = attachmentAt(input.text.slice(start));
      if (file) return { ...request, input: { ...input, text: input.text.slice(0, start) }, file };
    }
    return request;
  }

  async function take(input: Input): Promise<void> {
    const reply = await dispatcher.handle(withFile(requestOf(input)));
    if (reply) show(reply);
  }

  async function announce(heading: string, reply: Reply): Promise<SendOutcome> {
    show({ ...reply, lines: [[heading], ...reply.lines] });
    return { kind: "sent" };
  }

  return {
    show,
    take,
    findButton: (label) => buttons.findIndex((button) => label.test(button.label)) + 1,
    answer: (typed) => {
      const pressed = /^\s*\d{1,2}\s*$/.test(typed) ? buttons[Number(typed) - 1] : undefined;
      return take(pressed ? { kind: "press", data: pressed.data } : inputOf(typed));
    },
    sender: {
      platform: groupChat.channel.platform,
      turn: () => Promise.resolve(),
      send: (_, reply) => announce(translator().text("terminal.reminder"), reply),
      post: (_, reply) => announce(translator().text("terminal.groupPost"), reply),
      isAnswering: async () => true,
      findMember: async () => ({ kind: "unknown" }),
    },
  };
}
