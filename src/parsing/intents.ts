import { present } from "../core/lists.js";
import { unlessRefused } from "../core/refusal.js";
import { tidy, withoutAccents } from "../core/text.js";
import { fromDative } from "./exam-talk.js";
import { LANGUAGES, wordsFrom } from "./glossary.js";
import type { Language } from "./languages/language.js";
import { eveningReadingOf, readTimeOfDay } from "./times.js";
import { ENGLISH_WORDS as WORDS } from "./vocabulary.js";

const LONGEST_INTENT = 200;
const INTENTS = new Map(
  [WORDS, ...LANGUAGES].map((words) => [
    words,
    words.intents.map(([pattern, command]) => [new RegExp(pattern, "di"), command] as const),
  ]),
);
const PLEASE = ["please", "pls", ...wordsFrom(({ please }) => please)].join("|");
const POLITENESS = new RegExp(`^(?:${PLEASE}),? |,? (?:${PLEASE})$`, "i");

const bare = (text: string): string =>
  tidy(text)
    .replace(/’/g, "'")
    .replace(/^[¿¡]{1,9}| ?[.!?]{1,9}$/g, "")
    .replace(POLITENESS, "");

/** The command that a plain message stands for, such as `what should i study today`, as it would be typed. */
export function intentOf(text: string, language: Language | undefined): { name: string; text: string } | undefined {
  if (text.length > LONGEST_INTENT) return undefined;
  const typed = bare(text);
  const plain = withoutAccents(typed);
  for (const [pattern, command] of present([WORDS, language]).flatMap((words) => INTENTS.get(words) ?? [])) {
    const match = pattern.exec(plain);
    if (!match) continue;
    const [name = "", subcommand = ""] = command.split(" ");
    // A name keeps its accents.
    const parts = [match.indices?.groups?.name, match.indices?.groups?.text].map((at) => at && typed.slice(...at));
    const rest = parts.filter(Boolean).join(" ");
    const isDative = name === "exam" && typed.includes(` по ${rest}`);
    return { name, text: [subcommand, isDative ? fromDative(rest) : rest].filter(Boolean).join(" ") };
  }
  return undefined;
}

export function isCancelling(text: string, language: Language | undefined): boolean {
  if (text.length > LONGEST_INTENT) return false;
  const plain = withoutAccents(bare(text));
  return present([WORDS, language]).some(({ cancel }) => cancel.test(plain));
}

/** Tells a message that is only thanks, an OK or a few emoji, such as `ok thanks 🙏`, from one such as `maybe later`. */
export function readSmallTalk(
  text: string,
  language: Language | undefined,
): "acknowledgement" | "postponement" | undefined {
  if (text.length > LONGEST_INTENT) return undefined;
  const words = withoutAccents(text).match(/[\p{L}\p{N}]+/gu);
  if (!words) return /\p{Extended_Pictographic}/u.test(text) ? "acknowledgement" : undefined;
  return (["acknowledgement", "postponement"] as const).find((kind) =>
    present([WORDS, language]).some((own) => own[kind].test(`${words.join(" ")} `)),
  );
}

/** The minutes after midnight that `at 8` or `20h30, please` may mean, earliest first. A bare number is no time. */
export function readAskedTimes(text: string): number[] {
  if (text.length > LONGEST_INTENT || !/\d/.test(text) || /^[\d\s]+$/.test(text)) return [];
  const time = bare(text).replace(/^((later|tonight),? )?(at )?/i, "");
  const minute = unlessRefused(() => readTimeOfDay(time));
  return minute === undefined ? [] : [minute, eveningReadingOf(time) ?? minute];
}
