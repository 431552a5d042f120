import type { Reply } from "../../chat/reply.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { splitExamLine } from "../../parsing/exam-line.js";
import { readName } from "../../parsing/names.js";
import { splitAtArrows } from "../../parsing/questions.js";
import type { CourseContent, ListedTopic } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import { createCourse, type NewCourse, ownSubject } from "../../study/courses/create.js";
import { withExam, withoutExam, withoutTopics, withRenamed, withTopics } from "../../study/courses/edits.js";
import { editCourse } from "../../study/courses/versions.js";
import { readExamDay } from "../../study/exams/exams.js";
import { courseEditedView, courseMadeView, coursePostView } from "../../views/courses/edited.js";
import { type Command, type CommandCall, defineCommand } from "../define.js";
import { groupTranslator } from "../groups/group-chat.js";
import { COURSE_OPTION, type CourseAction, checkAdmin, onCourse } from "./choose.js";
import { readTopicList } from "./topic-list.js";

/** What every command that changes a course has in common. */
export const EDITING: Pick<Command<never>, "audience" | "isForOwners"> = {
  audience: "caller",
  isForOwners: true,
};

function editAction<Given>(
  name: string,
  edit: (content: CourseContent, given: Given) => CourseContent,
): CourseAction<Given> {
  return {
    name,
    role: "owner",
    perform: ({ context, t }, { id }, given) =>
      courseEditedView(
        editCourse(context, id, (content) => edit(content, given)),
        t,
      ),
  };
}

const adding = editAction<ListedTopic[]>("add", (content, topics) => withTopics(content, topics, "adds"));
const renaming = editAction<[string, string]>("rename", (content, [from, to]) => withRenamed(content, from, to));
const ending = editAction<undefined>("end", (content) => ({ ...content, isEnded: true }));
const dating = editAction<{ name: string; day?: Day }>("exam", (content, { name, day }) =>
  day === undefined ? withoutExam(content, name) : withExam(content, name, day),
);
const removing = editAction("remove", withoutTopics);

export const EDIT_ACTIONS: readonly CourseAction[] = [adding, renaming, removing, dating, ending];

function makeCourse(call: CommandCall, wanted: NewCourse): Reply {
  const { context, request, t } = call;
  const edit = createCourse(context, request.groupChat, wanted);
  return request.groupChat
    ? coursePostView(edit, context.today, groupTranslator(call))
    : courseMadeView(edit, context.today, t);
}

export function required(text: string, example: Message): string {
  if (text.trim()) return text;
  throw new Refusal(message("course.incomplete"), example);
}

export const create: Command = defineCommand({
  name: "new",
  description: message("course.new.description"),
  example: message("course.new.example"),
  ...EDITING,

  file: message("course.file"),
  options: {
    name: { description: message("course.new.option.name"), isRequired: true },
    topics: { description: message("course.option.topics") },
  },
  fromText: (text) => {
    const [, name = "", topics = ""] =
      /^(.*?)(?:\s*(?:->|→) *|:(?!.*(?:->|→))(?=\n|.*[,;]) *|\n|$)(.*)$/s.exec(text) ?? [];
    return { name, topics };
  },
  run: async (call, { name: typed, topics: list }) => {
    const { context, request } = call;
    await checkAdmin(call);
    if (/[;>]/.test(typed)) throw new Refusal(message("course.new.nameFirst"), message("course.new.example"));
    const name = readName(required(typed, message("course.new.example")));
    const topics = request.file || list ? await readTopicList(context, request.file, list) : ownSubject(context, name);
    return makeCourse(call, { name, topics });
  },
});

export const add: Command = defineCommand({
  name: "add",
  description: message("course.add.description"),
  example: message("course.add.example"),
  ...EDITING,
  file: message("course.file"),
  options: { topics: { description: message("course.option.topics") }, course: COURSE_OPTION },
  run: (call, { topics, course }) =>
    onCourse(call, adding, course, () => {
      const { file } = call.request;
      return readTopicList(call.context, file, file ? "" : required(topics, message("course.add.example")));
    }),
});

export const rename: Command = defineCommand({
  name: "rename",
  description: message("course.rename.description"),
  example: message("course.rename.example"),
  ...EDITING,
  options: {
    topic: { description: message("course.option.topic"), isRequired: true },
    to: { description: message("course.rename.option.to"), isRequired: true },
    course: COURSE_OPTION,
  },
  fromText: (text) => {
    const [topic, to, course] = /->|→/.test(text) ? splitAtArrows(text) : text.split(/ to (?!.* to )/i);
    return { topic, to, course };
  },
  run: (call, { topic, to, course }) =>
    onCourse(call, renaming, course, (): [string, string] => [topic, required(to, message("course.rename.example"))]),
});

export const remove: Command = defineCommand({
  name: "remove",
  description: message("course.remove.description"),
  example: message("course.remove.example"),
  ...EDITING,
  options: { topic: { description: message("course.option.topic"), isRequired: true }, course: COURSE_OPTION },
  run: (call, { topic, course }) =>
    onCourse(call, removing, course, () => required(topic, message("course.remove.example"))),
});

export const exam: Command = defineCommand({
  name: "exam",
  description: message("course.exam.description"),
  example: message("course.exam.example"),
  ...EDITING,
  options: { date: { description: message("course.exam.option"), isRequired: true }, course: COURSE_OPTION },
  run: (call, { date: typed, course }) =>
    onCourse(call, dating, course, () => {
      const example = message("course.exam.example");
      const [isOff, removed = ""] = /^(?:(.*) )?off$/i.exec(required(typed, example).trim()) ?? [];
      if (isOff) return { name: removed };
      const { name, date, subjects } = splitExamLine(
        typed.replace(/\b(is )?((moved?|changed?|now) )?(to|on|is|date) (?=\d|[a-z]{3,9} \d)/i, ""),
        call.context.today,
      );
      if (!date || subjects) throw new Refusal(message("course.exam.dateLast", { text: excerpt(typed) }), example);
      return { name: name && readName(name), day: readExamDay(call.context, date, example) };
    }),
});

export const end: Command = defineCommand({
  name: "end",
  description: message("course.end.description"),
  example: message("course.end.example"),
  ...EDITING,
  options: { course: COURSE_OPTION },
  run: (call, { course }) => onCourse(call, ending, course, () => undefined),
});
