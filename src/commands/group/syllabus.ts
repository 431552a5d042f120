import type { Attachment } from "../../chat/request.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { readFile } from "../../formats/import/read.js";
import { Ambiguity, readContextOf } from "../../formats/import/reading.js";
import { splitExamLine } from "../../parsing/exam-line.js";
import { readName } from "../../parsing/names.js";
import { isStillConfirmable } from "../../study/conversation/confirmation.js";
import { readExamDay } from "../../study/exams/exams.js";
import { adoptSyllabus, clearSyllabus, editSyllabus, syllabusAt } from "../../study/groups/syllabus.js";
import { weakTopics } from "../../study/groups/weak-topics.js";
import type { IncomingTopic } from "../../study/import/bundle.js";
import type { StudentContext } from "../../study/student/context.js";
import { adviceFor } from "../../study/today/advice.js";
import { outdatedView } from "../../views/common.js";
import {
  adoptedView,
  clearSyllabusQuestionView,
  confirmClearSyllabus,
  syllabusClearedView,
  syllabusView,
  weakTopicsView,
} from "../../views/groups/syllabus.js";
import { type Command, defineCommand, type Handler, onPress } from "../define.js";
import { bytesOf } from "../import/source.js";
import { adminGroupChatOf, defineAdminCommand, groupChatOf } from "./group-chat.js";

const EXAMPLE = message("group.syllabus.example");

async function readTopics(
  context: StudentContext,
  file: Attachment | undefined,
  list: string,
): Promise<IncomingTopic[] | undefined> {
  if (!file && !list.trim()) return undefined;
  const { bundle, rows } = await readFile(await bytesOf(file, list), readContextOf(context)).catch((error) => {
    throw error instanceof Ambiguity
      ? new Refusal(message("group.syllabus.ambiguous", { cause: error.reason }))
      : error;
  });
  const [bad, ...others] = rows?.bad ?? [];
  if (!bad) return bundle.topics;
  const first = message("file.placeAndCause", bad);
  throw new Refusal(others.length > 0 ? message("group.syllabus.badRows", { first, count: others.length }) : first);
}

export const syllabus: Command = defineAdminCommand(
  {
    name: "syllabus",
    description: message("group.syllabus.description"),
    example: EXAMPLE,
    file: message("group.syllabus.file"),
    isLongWork: ({ request }) => request.file !== undefined,
    options: {
      exam: { description: message("group.syllabus.option.exam") },
      topics: { description: message("group.syllabus.option.topics") },
    },
    fromText: (text) => {
      const [, exam = "", topics = ""] = /^(.*?)(?:\s*(?:->|→) *|\n|$)(.*)$/s.exec(text) ?? [];
      return { exam, topics };
    },
  },
  async ({ context, t, request: { file } }, groupChat, { exam, topics: list }) => {
    const [, word = "", rest = ""] = /^(?:(off|show)|remove (.+))$/i.exec(exam.trim()) ?? [];
    if (word.toLowerCase() === "off") return clearSyllabusQuestionView(context.today, t);
    if (word || !(exam || list || file)) return syllabusView(syllabusAt(context, groupChat), context.today, t);
    if (rest) return syllabusView(editSyllabus(context, groupChat, { removing: rest }), context.today, t);
    const { name, date, subjects: afterDate } = splitExamLine(exam, context.today);
    if (exam && (file ? !date : date && afterDate))
      throw new Refusal(message("group.syllabus.dateLast", { text: excerpt(exam) }), EXAMPLE);
    const day = date ? readExamDay(context, date, EXAMPLE) : undefined;
    // With no date in it, the first line is the start of the list.
    const topics = await readTopics(context, file, date ? list : `${exam.replace(/^\s*add /i, "")}\n${list}`);
    // A slip of the keyboard must not wipe the class's list, so only a file replaces it.
    const edit = {
      [file ? "replacing" : "adding"]: topics,
      examDay: day,
      examName: date && name ? readName(name) : undefined,
    };
    return syllabusView(editSyllabus(context, groupChat, edit), context.today, t);
  },
);

export const adopt: Command = defineCommand({
  name: "adopt",
  description: message("group.adopt.description"),
  example: message("group.adopt.example"),
  run: (call) => {
    const { context, t } = call;
    const adopted = adoptSyllabus(context, groupChatOf(call), t.text("group.unnamedExam"));
    return adoptedView(adopted, adviceFor(context), context.today, t);
  },
});

export const weak: Command = defineCommand({
  name: "weak",
  description: message("group.weak.description"),
  example: message("group.weak.example"),
  audience: "group",
  isImpersonal: true,
  run: async (call) => weakTopicsView(await weakTopics(call.context, call.rollCall, groupChatOf(call)), call.t),
});

export const syllabusActions: readonly Handler[] = [
  onPress(confirmClearSyllabus, async (call, { askedOn }) => {
    const groupChat = await adminGroupChatOf(call);
    if (!isStillConfirmable(call.context, askedOn)) return outdatedView(call.t);
    clearSyllabus(call.context, groupChat);
    return syllabusClearedView(call.t);
  }),
];
