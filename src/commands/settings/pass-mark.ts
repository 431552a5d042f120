import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { partName } from "../../parsing/names.js";
import { readNumber } from "../../parsing/times.js";
import { HIGHEST_PASS_MARK, LOWEST_PASS_MARK } from "../../scheduling/pass-marks.js";
import type { StudentContext } from "../../study/student/context.js";
import { clearPassMark, readSubject, setPassMark } from "../../study/student/pass-marks.js";
import { activeTopics, topicsById } from "../../study/student/records.js";
import { currentSettings } from "../../study/student/settings.js";
import { subjectsAmong } from "../../study/topics/syllabus-parts.js";
import { outdatedView } from "../../views/common.js";
import { acceptSubjectPassMark } from "../../views/log/struggle.js";
import { settingSavedView } from "../../views/settings.js";
import { type Command, defineCommand, type Handler, onPress } from "../define.js";

const QUESTION = message("settings.pass.question", { lowest: LOWEST_PASS_MARK, highest: HIGHEST_PASS_MARK });
const NUMBER = /^\p{Nd}+([.,]\p{Nd}+)?%?$/u;
const OFF = /^(off|none|default|usual)$/i;
const MOST_SUGGESTIONS = 25;

/** `55`, `55 Biology` or `Biology 55`. A subject's name may be a number too, so it has to be one of the student's. */
function splitValue(context: StudentContext, text: string): { value: string; subject?: string } {
  const words = text
    .replace(/ %/g, "%")
    .split(/\s+|->|→/)
    .filter(Boolean);
  const readings = (words.length > 1 ? [words.length - 1, 0] : []).flatMap((index) => {
    const value = words[index] ?? "";
    const name = words
      .toSpliced(index, 1)
      .join(" ")
      .replace(/^(for|in) /i, "");
    return NUMBER.test(value) || OFF.test(value)
      ? [attempt(() => ({ value, subject: readSubject(context, name) }))]
      : [];
  });
  const reading = readings.find((each) => !(each instanceof Refusal)) ?? readings.at(-1) ?? { value: text };
  if (reading instanceof Refusal) throw reading;
  return reading;
}

export const passMarkCommand: Command = defineCommand({
  name: "pass",
  description: message("settings.pass.description"),
  example: message("settings.pass.example"),
  options: {
    value: {
      description: QUESTION,
      isRequired: true,
      ask: { question: QUESTION, example: message("settings.pass.answer") },
    },
    subject: {
      description: message("settings.pass.option"),
      suggest: (context) => subjectsAmong(activeTopics(context)).map(partName).slice(0, MOST_SUGGESTIONS),
    },
  },
  run: ({ context, t }, args) => {
    const { value, subject } = splitValue(context, `${args.value} ${args.subject}`.trim());
    if (subject && OFF.test(value)) clearPassMark(context, subject);
    else setPassMark(context, readNumber(value), subject);
    return settingSavedView("pass", currentSettings(context), t);
  },
});

export const passMarkAction: Handler = onPress(acceptSubjectPassMark, ({ context, t }, { topicId, passMark }) => {
  const subject = topicsById(context).get(topicId)?.subject;
  if (!subject) return outdatedView(t);
  setPassMark(context, passMark, subject);
  return settingSavedView("pass", currentSettings(context), t);
});
