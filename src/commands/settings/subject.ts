import type { Message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { partName } from "../../parsing/names.js";
import type { StudentContext } from "../../study/core/context.js";
import { readTopics } from "../../study/core/records.js";
import { readSubject } from "../../study/settings/settings.js";
import { subjectsAmong } from "../../study/syllabus/parts.js";
import type { Option } from "../define.js";

const MOST_SUGGESTIONS = 25;
const LONGEST_SUBJECT_WORDS = 8;

export const OFF: RegExp = /^(off|none|default|usual)$/i;

export function subjectOption(description: Message): Option {
  return {
    description,
    suggest: (context) => subjectsAmong(readTopics(context)).map(partName).slice(0, MOST_SUGGESTIONS),
  };
}

/** `55`, `55 Biology` or `Biology 55`. A subject's name may look like a value, so it has to be one of the student's. */
export function splitSubject(
  context: StudentContext,
  text: string,
  isSetting: (text: string) => boolean,
): { value: string; subject?: string } {
  const isValue = (value: string): boolean => OFF.test(value) || isSetting(value);
  const words = text
    .replace(/ %/g, "%")
    .split(/\s+|->|→/)
    .filter(Boolean);
  if (isValue(words.join(" "))) return { value: words.join(" ") };
  const lengths = Array.from({ length: Math.min(words.length - 1, LONGEST_SUBJECT_WORDS) }, (_, index) => index + 1);
  const readings = [
    ...lengths.map((length) => [words.slice(0, length), words.slice(length)]),
    ...lengths.map((length) => [words.slice(-length), words.slice(0, -length)]),
  ].flatMap(([name = [], rest = []]) => {
    const [value, typed] = [rest.join(" "), name.join(" ").replace(/^(for|in) |:$/gi, "")];
    return isValue(value) ? [attempt(() => ({ value, subject: readSubject(context, typed) }))] : [];
  });
  const reading = readings.find((each) => !(each instanceof Refusal)) ?? readings.at(-1) ?? { value: text };
  if (reading instanceof Refusal) throw reading;
  return reading;
}
