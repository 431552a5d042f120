import { replacing } from "../../chat/reply.js";
import { type Message, message } from "../../core/message.js";
import { attempt, Refusal, textRefusal } from "../../core/refusal.js";
import { readGradeTable } from "../../parsing/grade-table.js";
import { isSameName, partName } from "../../parsing/names.js";
import { GRADE_TABLE_NAMES, GRADE_TABLES, gradeTableFor } from "../../scheduling/grades.js";
import { HIGHEST_PASS_MARK, LOWEST_PASS_MARK } from "../../scheduling/pass-marks.js";
import type { StudentContext } from "../../study/core/context.js";
import { readTopics, topicById } from "../../study/core/records.js";
import { clearPassMark, readPassMark, setPassMark } from "../../study/settings/pass-marks.js";
import { chooseGrades, currentSettings, readSubject, setTargetGrade } from "../../study/settings/settings.js";
import { EVERYTHING, partWithKey, subjectsAmong } from "../../study/syllabus/parts.js";
import { outdatedView } from "../../views/common.js";
import { acceptSubjectPassMark } from "../../views/marks/struggle.js";
import {
  askTarget,
  gradesSavedView,
  gradeTablesView,
  pickTarget,
  settingSavedView,
  targetSavedView,
  whichTargetView,
} from "../../views/settings.js";
import { type Command, defineCommand, type Handler, type Option, onPress } from "../define.js";

const MOST_SUGGESTIONS = 25;
const LONGEST_SUBJECT_WORDS = 8;

const OFF: RegExp = /^(off|none|default|usual)$/i;

function subjectOption(description: Message): Option {
  return {
    description,
    suggest: (context) => subjectsAmong(readTopics(context)).map(partName).slice(0, MOST_SUGGESTIONS),
  };
}

/** `55`, `55 Biology` or `Biology 55`. A subject's name may look like a value, so it has to be one of the student's. */
function splitSubject(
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

const QUESTION = message("settings.pass.question", { lowest: LOWEST_PASS_MARK, highest: HIGHEST_PASS_MARK });
const NUMBER = /^\p{Nd}+([.,]\p{Nd}+)?(%|\/\d+)?$/u;

function isOwnGrade({ student }: StudentContext, text: string): boolean {
  const tables = [GRADE_TABLES.standard, ...student.gradeChoices.map(({ table }) => table)];
  return tables.flat().some(([grade]) => isSameName(grade, text));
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
    subject: subjectOption(message("settings.pass.option")),
  },
  run: ({ context, t }, args) => {
    const { value, subject } = splitSubject(
      context,
      `${args.value} ${args.subject}`,
      (text) => NUMBER.test(text) || isOwnGrade(context, text),
    );
    if (subject && OFF.test(value)) clearPassMark(context, subject);
    else setPassMark(context, readPassMark(context, value, subject), subject);
    return settingSavedView("pass", currentSettings(context), t);
  },
});

export const passMarkAction: Handler = onPress(acceptSubjectPassMark, ({ context, t }, { topicId, passMark }) => {
  const subject = topicById(context, topicId)?.subject;
  if (!subject) return outdatedView(t);
  setPassMark(context, passMark, subject);
  return settingSavedView("pass", currentSettings(context), t);
});

export const gradesCommand: Command = defineCommand({
  name: "grades",
  description: message("settings.grades.description"),
  example: message("settings.grades.example"),
  options: {
    value: { description: message("settings.grades.option.value"), suggest: () => [...GRADE_TABLE_NAMES] },
    subject: subjectOption(message("settings.grades.option.subject")),
  },
  run: ({ context, t }, args) => {
    const typed = `${args.value} ${args.subject}`.trim();
    if (!typed) return gradeTablesView(t);
    const { value, subject = "" } = splitSubject(context, typed, (text) => readGradeTable(text) !== undefined);
    const choice = readGradeTable(value);
    if (!choice && !OFF.test(value))
      throw textRefusal("settings.grades.unreadable", typed, message("settings.grades.ownExample"));
    chooseGrades(context, subject, choice);
    return gradesSavedView(currentSettings(context), subject, t);
  },
});

export const aimCommand: Command = defineCommand({
  name: "aim",
  description: message("settings.aim.description"),
  example: message("settings.aim.example"),
  options: {
    value: { description: message("settings.aim.option.value") },
    subject: subjectOption(message("settings.aim.option.subject")),
  },
  run: ({ context, t }, args) => {
    const typed = `${args.value} ${args.subject}`.trim();
    if (!typed) return whichTargetView(currentSettings(context), EVERYTHING, t);
    const { value, subject = "" } = splitSubject(context, typed, (text) => isOwnGrade(context, text));
    setTargetGrade(context, subject, OFF.test(value) ? undefined : value);
    return targetSavedView(currentSettings(context), t);
  },
});

export const aimActions: readonly Handler[] = [
  onPress(askTarget, ({ context, t }, { partKey }) =>
    whichTargetView(currentSettings(context), partWithKey(context, partKey), t),
  ),
  onPress(pickTarget, ({ context, t }, { partKey, place }) => {
    const { key, subject = "" } = partWithKey(context, partKey);
    const [grade] = gradeTableFor(context.student, subject)[place] ?? [];
    if (!grade || key !== partKey) return outdatedView(t);
    setTargetGrade(context, subject, grade);
    return replacing(targetSavedView(currentSettings(context), t));
  }),
];
