import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { excerpt } from "../core/text.js";
import type { HelpSection } from "../views/help.js";
import { commandHelpView, helpView } from "../views/help.js";
import { defineCommand, type Feature } from "./define.js";

export function createHelp(sections: readonly HelpSection<Feature>[]): Feature {
  return defineCommand({
    name: "help",
    work: "light",
    description: message("help.description"),
    example: message("help.example"),
    isImpersonal: true,
    options: { command: { description: message("help.option") } },
    run: ({ t }, args) => {
      const name = args.command.trim().toLowerCase().replace(/^\//, "").split(" ")[0];
      if (!name || name === "help") return helpView(sections, t);
      const feature = sections.flatMap(({ commands }) => commands).find((candidate) => candidate.name === name);
      if (!feature) throw new Refusal(message("help.unknown", { text: excerpt(name) }), message("help.example"));
      return commandHelpView(feature, t);
    },
  });
}
