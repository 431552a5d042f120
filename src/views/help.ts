import type { Line, Reply } from "../chat/reply.js";
import { BLANK, command, line, strong } from "../chat/reply.js";
import type { Message, PlainCode } from "../core/message.js";
import type { Translator } from "../language/translator.js";
import { shortcut } from "./buttons.js";
import { addTopicsButton } from "./common.js";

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

export function shortHelpView(commands: readonly Usage[], t: Translator): Reply {
  return {
    lines: [t("help.lead"), BLANK, ...commands.map((usage) => usageLine(usage, t))],
    buttons: [
      [
        shortcut(t.text("help.all"), "help", "all"),
        shortcut(t.text("help.cards.button"), "help", "cards"),
        shortcut(t.text("help.teaching.button"), "help", "teaching"),
      ],
    ],
    audience: "caller",
  };
}

/** These subjects have no command of their own. Each is found by its English name, or by the words that a catalogue lists. */
const GUIDES: Record<string, { names: PlainCode; lines: PlainCode[] }> = {
  cards: { names: "help.cards.names", lines: ["help.cards.adding", "help.cards.importing", "help.cards.limits"] },
  teaching: { names: "help.teaching.names", lines: ["help.teaching.course", "help.teaching.marks"] },
};

export function guideView(name: string, t: Translator): Reply | undefined {
  const guide = Object.entries(GUIDES).find(
    ([key, { names }]) => key === name || t.text(names).split(", ").includes(name),
  )?.[1];
  return guide && { lines: guide.lines.map((code) => t(code)), audience: "caller" };
}

/** What a message that was not understood gets: the few things that this student is likeliest to want. */
export function notUnderstoodView({ hasTopics, hasWork, isTeacher }: Situation, t: Translator): Reply {
  const help = shortcut(t.text("help.button"), "help");
  if (isTeacher && !hasWork)
    return {
      lines: [t("help.lost")],
      buttons: [
        [
          shortcut(t.text("help.lost.report"), "course report"),
          shortcut(t.text("help.lost.courses"), "course list"),
          help,
        ],
      ],
    };
  if (!hasTopics)
    return {
      lines: [t("help.lost.new")],
      buttons: [[shortcut(t.text("help.lost.start"), "start"), addTopicsButton(t), help]],
    };
  const first = hasWork ? shortcut(t.text("help.lost.round"), "review") : addTopicsButton(t);
  return {
    lines: [t("help.lost"), t("log.howTo")],
    buttons: [[first, shortcut(t.text("settings.aim.see"), "stats"), help]],
  };
}

export interface Situation {
  hasTopics: boolean;
  hasWork: boolean;
  isTeacher: boolean;
}

export function helpView(sections: readonly HelpSection[], t: Translator): Reply {
  const lines = sections.flatMap(({ title, commands }) => [
    BLANK,
    [strong(t.textOf(title))],
    ...commands.map((usage) => usageLine(usage, t)),
  ]);
  return { lines: [...lines.slice(1), BLANK, t("help.more")], audience: "caller" };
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
