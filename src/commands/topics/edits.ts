import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { dateInEnglish } from "../../parsing/date-words.js";
import { readComingDay } from "../../parsing/dates.js";
import { optionInEnglish } from "../../parsing/glossary.js";
import { readName, readPath } from "../../parsing/names.js";
import { readNote, readQuestion } from "../../parsing/questions.js";
import { readDurationDays } from "../../parsing/times.js";
import { readTypedQuestion } from "../../parsing/typed-questions.js";
import type { Day } from "../../scheduling/day.js";
import type { StudentContext, Topic } from "../../study/core/context.js";
import { suggestArchivedTopics, suggestTopics } from "../../study/syllabus/find.js";
import { lookUpTopic } from "../../study/syllabus/look-up.js";
import { amendTopics, deleteTopics, mergeTopics, moveTopics, putOffTopics, setNote } from "../../study/topics/edit.js";
import type { Question } from "../../views/buttons.js";
import { EDIT_QUESTIONS, mergeInto } from "../../views/topics/buttons.js";
import type { EditName } from "../../views/topics/edited.js";
import { editedView } from "../../views/topics/edited.js";
import { whichTopicView } from "../../views/topics/list.js";
import type { Command, CommandCall, Option } from "../define.js";
import { addToTopic } from "../questions/add.js";

/** Something that `/topics` does to a topic. */
export interface Edit extends Pick<Command, "description" | "example"> {
  /** A subject's or section's name does it to all of their topics. */
  takesMany?: boolean;
  suggest?: Option["suggest"];
  options?: Record<string, Option>;
  /** `isPart` is true when a subject or section was named. */
  apply: (call: CommandCall, ids: number[], values: string[], isPart?: boolean) => Reply;
}

const isNone = (text: string): boolean => /^(none|off|clear|-)$/.test(optionInEnglish(text));

function asking(ask: Question): Option {
  return {
    description: ask.example
      ? message("dispatch.questionAndExample", { question: ask.question, example: ask.example })
      : ask.question,
    isRequired: true,
    ask,
  };
}

function amending(verb: Exclude<EditName, "merge">, patchFor: (value?: string) => Partial<Topic>): Edit["apply"] {
  return ({ context, t }, ids, [value]) => editedView(verb, amendTopics(context, ids, patchFor(value), verb), t);
}

/** Undefined for the usual delay. */
function readReturnDay(context: StudentContext, until: string): Day | undefined {
  const text = dateInEnglish(until.trim().toLowerCase()).replace(/^(until|till|to|for) /, "");
  if (!text) return undefined;
  const days = isNone(text) || /^(now|today)$/i.test(text) ? 0 : readDurationDays(text);
  return days === undefined ? readComingDay(text, context, message("topics.later.example")) : context.today + days;
}

export const EDITS: Record<EditName, Edit> = {
  rename: {
    description: message("topics.rename.description"),
    example: message("topics.rename.example"),
    options: { name: asking(EDIT_QUESTIONS.rename) },
    apply: amending("rename", (name = "") => ({ name: readName(name) })),
  },
  move: {
    description: message("topics.move.description"),
    example: message("topics.move.example"),
    takesMany: true,
    options: { to: asking(EDIT_QUESTIONS.move) },
    apply: ({ context, t }, ids, [to = ""], isPart = false) => {
      const place = isNone(to) ? { subject: "", section: "" } : readPath(`${to} > _`);
      return editedView("move", moveTopics(context, ids, place, isPart), t);
    },
  },
  merge: {
    description: message("topics.merge.description"),
    example: message("topics.merge.example"),
    options: { into: { ...asking(EDIT_QUESTIONS.merge), suggest: suggestTopics } },
    apply: ({ context, t }, [id = 0], [into = ""]) => {
      const kept = lookUpTopic(context, into);
      if (kept.kind === "found") return editedView("merge", mergeTopics(context, id, kept.topic.id), t);
      return whichTopicView(kept, (label, topic) => mergeInto.button(label, { id, keptId: topic.id }), t);
    },
  },
  note: {
    description: message("topics.note.description"),
    example: message("topics.note.example"),
    options: { question: asking(EDIT_QUESTIONS.note), answer: { description: message("topics.note.option.answer") } },
    apply: (call, [id = 0], [question = "", given = ""]) => {
      // An answer typed with the question comes after an arrow, and may itself hold one.
      const [asked = "", ...rest] = given ? [question, ...given.split("->")] : question.split("->");
      const { answer, wrongChoices: more, explanation } = readTypedQuestion(["", ...rest]);
      if (answer) return addToTopic(call, id, readQuestion(asked, [answer, ...more].join(" -> "), [], explanation));
      const note = isNone(asked) ? null : readNote([asked, ...rest].join("->").replace(/->\s*$/, ""));
      return editedView("note", setNote(call.context, id, note), call.t);
    },
  },
  later: {
    description: message("topics.later.description"),
    example: message("topics.later.example"),
    takesMany: true,
    options: { until: { description: message("topics.later.option") } },
    apply: ({ context, t }, ids, [until = ""]) =>
      editedView("later", putOffTopics(context, ids, readReturnDay(context, until)), t),
  },
  known: {
    description: message("topics.known.description"),
    example: message("topics.known.example"),
    takesMany: true,
    options: { choice: { description: message("topics.known.option"), choices: ["on", "off"] } },
    apply: amending("known", (choice) => ({ isKnown: choice !== "off" })),
  },
  archive: {
    description: message("topics.archive.description"),
    example: message("topics.archive.example"),
    takesMany: true,
    apply: amending("archive", () => ({ isArchived: true })),
  },
  restore: {
    description: message("topics.restore.description"),
    example: message("topics.restore.example"),
    takesMany: true,
    suggest: suggestArchivedTopics,
    apply: amending("restore", () => ({ isArchived: false })),
  },
  delete: {
    description: message("topics.delete.description"),
    example: message("topics.delete.example"),
    takesMany: true,
    apply: ({ context, t }, ids) => editedView("delete", deleteTopics(context, ids), t),
  },
};
