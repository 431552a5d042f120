import { command, line, type Reply, strong } from "../chat/reply.js";
import { attempt, Refusal } from "../core/refusal.js";
import { quote } from "../core/text.js";
import { readNumber } from "../parsing/times.js";
import {
  HIGHEST_PASS_MARK,
  LOWEST_PASS_MARK,
  ownPassMark,
  passMarkInForce,
  rulesFor,
} from "../scheduling/pass-marks.js";
import type { StudentContext } from "../study/student/context.js";
import { type PassMarkOffer, setSubjectPassMark } from "../study/student/pass-marks.js";
import { activeTopics, allTopics, topicsById } from "../study/student/records.js";
import { changeSettings } from "../study/student/settings.js";
import { readPart, subjectsAmong } from "../study/topics/syllabus-parts.js";
import { type Command, defineAction, defineCommand, type Handler, OUTDATED, shortcut, whole } from "./define.js";
import type { Offer } from "./offers.js";

const EXAMPLE = "/settings pass 60";
const QUESTION = `What is a good mark, from ${LOWEST_PASS_MARK} to ${HIGHEST_PASS_MARK}%?`;
const VALUE = /^(\p{Nd}+([.,]\p{Nd}+)?%?|off|none|default|usual)$/iu;

const acceptForSubject = defineAction("subjectpass", { topicId: whole, passMark: whole });

export function passMarkWords({ student }: StudentContext): string {
  const own = student.ruleSet === "standard" ? student.subjectPassMarks : [];
  const exceptions = own.map(({ subject, passMark }) => `${subject} ${passMark}%`).join(", ");
  return `${passMarkInForce(student)}%${exceptions ? ` (${exceptions})` : ""}`;
}

export function passMarkOffer({ student }: StudentContext, { passMark, subjectOf }: PassMarkOffer): Offer {
  const current = rulesFor(student, subjectOf ?? { subject: "" }).passMark;
  const marks = subjectOf ? line`${strong(subjectOf.subject)} marks` : "marks";
  const label = `${passMark}% is good`;
  return {
    line: line`Most of your recent ${marks} are under ${current}%, so they count as a miss. If ${passMark}% is a good mark in your course, lower the bar. Or choose your own: ${command("/settings pass")}`,
    buttons: [
      subjectOf
        ? acceptForSubject.button(label, { topicId: subjectOf.id, passMark })
        : shortcut(label, "settings pass", passMark),
    ],
  };
}

/** `55`, `55 Biology` or `Biology 55`. A subject's name may be a number too, so it has to be one of the student's. */
function splitValue(context: StudentContext, text: string): { value: string; subject?: string } {
  const words = text
    .replace(/ %/g, "%")
    .split(/\s+|->|→/)
    .filter(Boolean);
  if (words.length === 1) return { value: text };
  const readings = [words.length - 1, 0]
    .filter((index) => VALUE.test(words[index] ?? ""))
    .map((index) => {
      const name = words
        .toSpliced(index, 1)
        .join(" ")
        .replace(/^(for|in) /i, "");
      return attempt(() => ({ value: words[index] ?? "", subject: readSubject(context, name) }));
    });
  const reading = readings.find((each) => !(each instanceof Refusal)) ?? readings.at(-1) ?? { value: text };
  if (reading instanceof Refusal) throw reading;
  return reading;
}

function readSubject(context: StudentContext, name: string): string {
  // Its topics may all have gone.
  const own = ownPassMark(context.student, name);
  if (own) return own.subject;
  const { subject, section } = readPart(allTopics(context), name);
  if (subject && !section) return subject;
  throw new Refusal(`${quote(name)} is a section, and a pass mark is for a whole subject.`, `${EXAMPLE} Biology`);
}

function savedView(context: StudentContext, value: string, subject: string | undefined): Reply {
  const range = { what: "The pass mark", lowest: LOWEST_PASS_MARK, highest: HIGHEST_PASS_MARK, example: EXAMPLE };
  const passMark = subject && /^[a-z]+$/i.test(value) ? null : readNumber(value, range);
  const { ruleSet } = context.student;
  if (ruleSet !== "standard")
    throw new Refusal(
      `The ${ruleSet} rules have a fixed pass mark. To move it, first switch:`,
      "/settings rules standard",
    );
  if (subject) setSubjectPassMark(context, subject, passMark);
  else if (passMark !== null) changeSettings(context, { passMark });
  const note = context.student.latestMarkDay === null ? "" : " I have worked out your review dates again.";
  return { lines: [line`Pass mark: ${strong(passMarkWords(context))}.${note}`], acknowledgement: "Saved." };
}

export const passMarkCommand: Command = defineCommand({
  name: "pass",
  description: "The lowest mark that counts as knowing a topic, for every subject or for one",
  example: EXAMPLE,
  options: {
    value: { description: QUESTION, isRequired: true, ask: { question: QUESTION, example: "60, or 55 Biology" } },
    subject: {
      description: "Only this subject. The value off gives it your usual pass mark again",
      suggest: (context) =>
        subjectsAmong(activeTopics(context))
          .flatMap(({ subject }) => subject ?? [])
          .slice(0, 25),
    },
  },
  run: ({ context }, args) => {
    const { value, subject } = splitValue(context, `${args.value} ${args.subject}`.trim());
    return savedView(context, value, subject);
  },
});

export const passMarkActions: readonly Handler[] = [
  acceptForSubject.handle(({ context }, { topicId, passMark }) => {
    const subject = topicsById(context).get(topicId)?.subject;
    return subject ? savedView(context, String(passMark), subject) : OUTDATED;
  }),
];
