import { tidy } from "../core/text.js";
import { ENGLISH_WORDS as WORDS } from "./vocabulary.js";

const LONGEST_INTENT = 200;

const bare = (text: string): string =>
  tidy(text)
    .replace(/’/g, "'")
    .replace(/^please | please$/i, "")
    .replace(/ ?[.!?]{1,9}$/, "");

/** The command that a plain message stands for, such as `what should i study today`, as it would be typed. */
export function intentOf(text: string): { name: string; text: string } | undefined {
  if (text.length > LONGEST_INTENT) return undefined;
  for (const [pattern, command] of WORDS.intents) {
    const match = pattern.exec(bare(text));
    if (!match) continue;
    const [name = "", subcommand = ""] = command.split(" ");
    return { name, text: [subcommand, match.groups?.name, match.groups?.text].filter(Boolean).join(" ") };
  }
  return undefined;
}

export function isCancelling(text: string): boolean {
  return text.length <= LONGEST_INTENT && WORDS.cancel.test(bare(text));
}
