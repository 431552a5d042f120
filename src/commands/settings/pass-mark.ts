import { message } from "../../core/message.js";
import { readNumber } from "../../parsing/times.js";
import { HIGHEST_PASS_MARK, LOWEST_PASS_MARK } from "../../scheduling/pass-marks.js";
import { topicById } from "../../study/core/records.js";
import { clearPassMark, setPassMark } from "../../study/settings/pass-marks.js";
import { currentSettings } from "../../study/settings/settings.js";
import { outdatedView } from "../../views/common.js";
import { acceptSubjectPassMark } from "../../views/marks/struggle.js";
import { settingSavedView } from "../../views/settings.js";
import { type Command, defineCommand, type Handler, onPress } from "../define.js";
import { OFF, splitSubject, subjectOption } from "./subject.js";

const QUESTION = message("settings.pass.question", { lowest: LOWEST_PASS_MARK, highest: HIGHEST_PASS_MARK });
const NUMBER = /^\p{Nd}+([.,]\p{Nd}+)?%?$/u;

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
    subject: subjectOption(message("settings.pass.option")),
  },
  run: ({ context, t }, args) => {
    const { value, subject } = splitSubject(context, `${args.value} ${args.subject}`, (text) => NUMBER.test(text));
    if (subject && OFF.test(value)) clearPassMark(context, subject);
    else setPassMark(context, readNumber(value), subject);
    return settingSavedView("pass", currentSettings(context), t);
  },
});

export const passMarkAction: Handler = onPress(acceptSubjectPassMark, ({ context, t }, { topicId, passMark }) => {
  const subject = topicById(context, topicId)?.subject;
  if (!subject) return outdatedView(t);
  setPassMark(context, passMark, subject);
  return settingSavedView("pass", currentSettings(context), t);
});
