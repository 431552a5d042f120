import { BLANK, command, type Line, line, type Reply, say, strong } from "../chat/reply.js";
import { Refusal } from "../core/refusal.js";
import { quote } from "../core/text.js";
import { english } from "../language/translator.js";
import { defineCommand, type Feature } from "./define.js";

const exampleLine = ({ example, description }: Pick<Feature, "example" | "description">): Line =>
  line`${command(english.textOf(example))} · ${english.textOf(description)}`;

export function createHelp(sections: Record<string, Feature[]>): Feature {
  const features = Object.values(sections).flat();
  return defineCommand({
    name: "help",
    description: "See what I can do",
    example: "/help log",
    isImpersonal: true,
    options: { command: { description: "A command to explain, such as log" } },
    run: (_, args) => {
      const name = args.command.trim().toLowerCase().replace(/^\//, "").split(" ")[0];
      if (!name || name === "help") return overview(sections);
      const feature = features.find((candidate) => candidate.name === name);
      if (!feature) throw new Refusal(`I have no command ${quote(name)}.`, "/help log");
      return explanation(feature);
    },
  });
}

function overview(sections: Record<string, Feature[]>): Reply {
  const lines = Object.entries(sections).flatMap(([title, features]) => [
    BLANK,
    [strong(title)],
    ...features.map(exampleLine),
  ]);
  const more = line`More on any of them: ${command("/help log")}`;
  return {
    ...say("Log your marks, and I tell you what to revise before you forget it.", ...lines, BLANK, more),
    audience: "caller",
  };
}

function explanation(feature: Feature): Reply {
  const usage =
    "run" in feature
      ? [line`${command(english.textOf(feature.example))}`, ...(feature.details ?? []).map(english.of)]
      : feature.subcommands.map(exampleLine);
  return { ...say([strong(english.textOf(feature.description))], ...usage), audience: "caller" };
}
