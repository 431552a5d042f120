import type { Line, Reply } from "../chat/reply.js";
import { BLANK, command, line, strong } from "../chat/reply.js";
import type { Message } from "../core/message.js";
import type { Translator } from "../language/translator.js";

export interface Usage {
  example: Message;
  description: Message;
}

export interface HelpSection<T = Usage> {
  title: Message;
  commands: readonly T[];
}

function usageLine({ example, description }: Usage, t: Translator): Line {
  return line`${command(t.textOf(example))} · ${t.of(description)}`;
}

export function helpView(sections: readonly HelpSection[], t: Translator): Reply {
  const lines = sections.flatMap(({ title, commands }) => [
    BLANK,
    [strong(t.textOf(title))],
    ...commands.map((usage) => usageLine(usage, t)),
  ]);
  return { lines: [t("help.lead"), ...lines, BLANK, t("help.more")], audience: "caller" };
}

export function commandHelpView(
  {
    description,
    example,
    details = [],
    subcommands,
  }: Usage & { details?: readonly Message[]; subcommands?: readonly Usage[] },
  t: Translator,
): Reply {
  const usage = subcommands?.map((own) => usageLine(own, t)) ?? [[command(t.textOf(example))], ...details.map(t.of)];
  return { lines: [[strong(t.textOf(description))], ...usage], audience: "caller" };
}
