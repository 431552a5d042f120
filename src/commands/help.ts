import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { excerpt } from "../core/text.js";
import { optionInEnglish } from "../parsing/glossary.js";
import type { HelpSection } from "../views/help.js";
import { commandHelpView, guideView, helpView, shortHelpView } from "../views/help.js";
import { defineCommand, type Feature } from "./define.js";

export function createHelp(
  sections: readonly HelpSection<Feature>[],
  everyday: readonly Feature[],
  inGroup: readonly Feature[],
): Feature {
  return defineCommand({
    name: "help",
    work: "light",
    description: message("help.description"),
    example: message("help.example"),
    isImpersonal: true,
    options: { command: { description: message("help.option") } },
    run: ({ t, request }, args) => {
      const name = args.command.trim().toLowerCase().replace(/^\//, "").split(" ")[0];
      if (!name || name === "help") return shortHelpView(request.groupChat ? inGroup : everyday, t);
      if (optionInEnglish(name) === "all") return helpView(sections, t);
      const feature = sections.flatMap(({ commands }) => commands).find((candidate) => candidate.name === name);
      const guide = feature ? undefined : guideView(name, t);
      if (guide) return guide;
      const named =
        feature ?? sections.flatMap(({ commands }) => commands).find((candidate) => `${candidate.name}s` === name);
      if (!named) throw new Refusal(message("help.unknown", { text: excerpt(name) }), message("help.example"));
      return commandHelpView(named, t);
    },
  });
}
