import { aside, command, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { Refusal } from "../../core/refusal.js";
import { plural } from "../../core/text.js";
import { readComingDay } from "../../parsing/dates.js";
import { pathText, readName, readNote, readPath } from "../../parsing/names.js";
import { readDurationDays } from "../../parsing/times.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { allTopics } from "../../study/student/records.js";
import { type Amended, amendTopics, deleteTopics, mergeTopics, moveTopics } from "../../study/topics/edit.js";
import { distinctName } from "../../study/topics/find.js";
import { type Action, defineAction, type Option, whole } from "../define.js";
import { suggestTopics, topicOrQuestion } from "../topic-option.js";
import { undoButton } from "../undo.js";
import { dateWords } from "../words.js";
import { stateWords } from "./list.js";

/** Something that `/topics` does to a topic. */
export interface Edit {
  name: string;
  description: string;
  example: string;
  /** A subject's or section's name does it to all of their topics. */
  takesMany?: boolean;
  suggest?: Option["suggest"];
  options?: Record<string, Option>;
  apply: (context: StudentContext, ids: number[], values: string[]) => Reply;
}

export const mergeInto: Action<{ id: number; keptId: number }> = defineAction("merge", { id: whole, keptId: whole });

const NONE = /^\s*(none|off|no|clear|-)\s*$/i;
const LATER_EXAMPLE = "/topics later acids -> 2 weeks";
const LONGEST_DELAY_DAYS = 3_650;

function done(amended: Amended | undefined, words: (what: Line, topic: Topic) => Line): Reply {
  if (!amended) return { ...aside("That is so already, so nothing changed."), audience: "private" };
  const { topic, count, changeId } = amended;
  const what = [strong(count === 1 ? topic.name : plural(count, "topic"))];
  return { lines: [words(what, topic)], buttons: [[undoButton(changeId)]], replaces: true, acknowledgement: "Done." };
}

const asking = (question: string, example: string): Option => ({
  description: `${question} For example: ${example}`,
  isRequired: true,
  ask: { question, example },
});

export const EDITS: readonly Edit[] = [
  {
    name: "rename",
    description: "Give a topic another name",
    example: "/topics rename acid -> Acids",
    options: { name: asking("What is its new name?", "Acids") },
    apply: (context, ids, [name = ""]) =>
      done(amendTopics(context, ids, { name: readName(name) }, "rename"), (what) => line`Renamed to ${what}.`),
  },
  {
    name: "move",
    description: "Put a topic, or a subject's topics, in a subject and section",
    example: "/topics move acids -> Chemistry > Reactions",
    takesMany: true,
    options: { to: asking("To which subject, or none?", "Chemistry > Reactions") },
    apply: (context, ids, [to = ""]) => {
      const path = NONE.test(to) ? { subject: "", section: "" } : readPath(`${to} > topic`);
      return done(moveTopics(context, ids, path), (what) =>
        path.subject
          ? line`Moved ${what} to ${pathText({ ...path, name: "" })}.`
          : line`Moved ${what} out of any subject.`,
      );
    },
  },
  {
    name: "merge",
    description: "Make two topics one, keeping the marks of both",
    example: "/topics merge acid -> acids",
    options: { into: { ...asking("Into which topic?", "acids"), suggest: suggestTopics } },
    apply: (context, [id = 0], [into = ""]) => {
      const kept = topicOrQuestion(context, into, (label, topic) => mergeInto.button(label, { id, keptId: topic.id }));
      return "lines" in kept ? kept : mergedView(context, id, kept.id);
    },
  },
  {
    name: "note",
    description: "Set your own recall question or link, and its answer",
    example: "/topics note acids -> What makes an acid strong? -> It ionises fully",
    options: {
      question: asking("Your question or link, or none?", "What makes an acid strong?"),
      answer: { description: "Its answer, hidden until you ask for it" },
    },
    apply: (context, ids, [question = "", given = ""]) => {
      // An answer typed with the question comes after an arrow.
      const [asked = "", ...rest] = given ? [question, given] : question.split("->");
      const prompt = NONE.test(asked) ? null : readNote(asked);
      const answer = prompt === null ? null : readNote(rest.join("->"));
      return done(amendTopics(context, ids, { prompt, answer }, "note"), (what) =>
        prompt === null
          ? line`${what} has no note now.`
          : line`When ${what} comes up, I will ask: ${prompt}${answer ? " The answer stays hidden until you ask." : ""}`,
      );
    },
  },
  {
    name: "later",
    description: "Keep a topic off your list until a day",
    example: LATER_EXAMPLE,
    takesMany: true,
    options: { until: { description: "2 weeks, 5 Jan, or off (default: a week)" } },
    apply: (context, ids, [until = ""]) => {
      const text = until.replace(/^\s*(until|till|for) /i, "") || "7d";
      const days = NONE.test(text) || /^(now|today)$/i.test(text) ? 0 : readDurationDays(text);
      const day = days === undefined ? readComingDay(text, context, LATER_EXAMPLE) : context.today + days;
      if (day < context.today || day > context.today + LONGEST_DELAY_DAYS) {
        throw new Refusal("That day must be in the next ten years.", LATER_EXAMPLE);
      }
      const notBeforeDay = day > context.today ? day : null;
      return done(amendTopics(context, ids, { notBeforeDay }, "later"), (what) =>
        notBeforeDay
          ? line`I will keep ${what} off your list until ${dateWords(day, context.today)}.`
          : line`${what} can come up again.`,
      );
    },
  },
  {
    name: "known",
    description: "Say you know a topic already, so its first pass waits 6 days",
    example: "/topics known acids",
    takesMany: true,
    options: { choice: { description: "off takes it back", choices: ["on", "off"] } },
    apply: (context, ids, [choice]) =>
      done(amendTopics(context, ids, { isKnown: choice !== "off" }, "known"), (what, { isKnown }) =>
        isKnown
          ? line`Marked ${what} as known already: a first pass waits 6 days, not 1.`
          : line`No head start for ${what}.`,
      ),
  },
  {
    name: "archive",
    description: "Stop revising a topic or subject, keeping its marks",
    example: "/topics archive acids",
    takesMany: true,
    apply: (context, ids) =>
      done(
        amendTopics(context, ids, { isArchived: true }, "archive"),
        (what) => line`Archived ${what}. The marks are kept, and ${command("/topics restore")} brings it all back.`,
      ),
  },
  {
    name: "restore",
    description: "Bring back what you archived",
    example: "/topics restore acids",
    takesMany: true,
    suggest: (context, typed) =>
      allTopics(context)
        .filter(({ isArchived, name }) => isArchived && name.toLowerCase().includes(typed.toLowerCase()))
        .slice(0, 25)
        .map((topic) => distinctName(context, topic)),
    apply: (context, ids) =>
      done(amendTopics(context, ids, { isArchived: false }, "restore"), (what) => line`Restored ${what}.`),
  },
  {
    name: "delete",
    description: "Delete a topic or subject, with its marks",
    example: "/topics delete acids",
    takesMany: true,
    apply: (context, ids) => done(deleteTopics(context, ids), (what) => line`Deleted ${what}, marks and all.`),
  },
];

export function mergedView(context: StudentContext, id: number, keptId: number): Reply {
  return done(
    mergeTopics(context, id, keptId),
    (what, topic) => line`Merged into ${what} · ${stateWords(context, topic)}.`,
  );
}
