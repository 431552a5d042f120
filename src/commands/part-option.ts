import { suggestParts } from "../study/topics/syllabus-parts.js";
import type { Option } from "./define.js";

export const PART_OPTION: Option = { description: "Only this subject or section", suggest: suggestParts };

/** Cuts `all Biology` or `Biology all` into one of `choices` and the subject. Either may be missing. */
export function splitChoice(text: string, choices: readonly string[]): [choice: string, subject: string] {
  const words = text.split(/\s+|->|→/).filter(Boolean);
  const index = [0, words.length - 1].find((end) => choices.includes(words[end]?.toLowerCase() ?? ""));
  return index === undefined ? ["", words.join(" ")] : [words[index] ?? "", words.toSpliced(index, 1).join(" ")];
}
