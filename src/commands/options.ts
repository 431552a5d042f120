import { message } from "../core/message.js";
import { optionInEnglish } from "../parsing/glossary.js";
import { suggestTopics } from "../study/syllabus/find.js";
import { suggestParts } from "../study/syllabus/parts.js";
import { TOPIC_QUESTION } from "../views/marks/questions.js";
import type { Option } from "./define.js";

export const PART_OPTION: Option = { description: message("part.option"), suggest: suggestParts };

export const TOPIC_OPTION: Option = {
  description: message("topics.option.topic"),
  isRequired: true,
  suggest: suggestTopics,
  ask: TOPIC_QUESTION,
};

/** Cuts `all Biology` or `Biology all` into one of `choices` and the subject. Either may be missing. */
export function splitChoice(text: string, choices: readonly string[]): [choice: string, subject: string] {
  if (choices.includes(optionInEnglish(text))) return [optionInEnglish(text), ""];
  const words = text.split(/\s+|->|→/).filter(Boolean);
  const index = [0, words.length - 1].find((end) => choices.includes(words[end]?.toLowerCase() ?? ""));
  return index === undefined ? ["", words.join(" ")] : [words[index] ?? "", words.toSpliced(index, 1).join(" ")];
}
