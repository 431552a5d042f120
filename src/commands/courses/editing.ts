import type { Reply } from "../../chat/reply.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal, textRefusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { describeCourse } from "../../formats/ebbing-json/course.js";
import { splitPeriod } from "../../parsing/date-ranges.js";
import { splitExamLine } from "../../parsing/exam-line.js";
import { readName } from "../../parsing/names.js";
import { splitAtArrows } from "../../parsing/questions.js";
import type { CourseContent, ListedTopic } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import { createCourse, type NewCourse, ownSubject } from "../../study/courses/create.js";
import { withExam, withoutExam, withRenamed } from "../../study/courses/edits.js";
import { COURSE_WORD, createLinkedCourse } from "../../study/courses/links.js";
import { courseContent, editCourse, readCourseMedia } from "../../study/courses/versions.js";
import { isYearDoubtful, readExamDays } from "../../study/exams/exams.js";
import { groupAt } from "../../study/groups/group.js";
import { outdatedView } from "../../views/common.js";
import {
  courseEditedView,
  courseFileView,
  courseInvitationView,
  courseMadeView,
  coursePostView,
} from "../../views/courses/edited.js";
import { teachOwnList } from "../../views/start.js";
import { teachStarter } from "../../views/starters.js";
import type { Handler } from "../define.js";
import { type Command, type CommandCall, defineCommand, onPress, withWork } from "../define.js";
import { adminGroupChatOf, groupTranslator } from "../groups/group-chat.js";
import { findChosenStarter, readNamedStarter } from "../starters/starters.js";
import { withNote } from "../step.js";
import { COURSE_OPTION, type CourseAction, onCourse } from "./choose.js";
import { readCourseList } from "./topic-list.js";

/** What every command that changes a course has in common. */
export const EDITING: Pick<Command<never>, "audience"> = {
  audience: "caller",
};

function editAction<Given>(
  name: string,
  edit: (content: CourseContent, given: Given) => CourseContent,
): CourseAction<Given> {
  return {
    name,
    role: "teacher",
    perform: ({ context, t }, { id }, given) =>
      courseEditedView(
        editCourse(context, id, (content) => edit(content, given)),
        t,
      ),
  };
}

const renaming = editAction<[string, string]>("rename", (content, [from, to]) => withRenamed(content, from, to));
const dating = editAction<{ name: string; day?: Day; lastDay?: Day | null }>(
  "exam",
  (content, { name, day, lastDay }) =>
    day === undefined ? withoutExam(content, name) : withExam(content, name, day, lastDay ?? undefined),
);
const copying: CourseAction<string> = {
  name: "copy",
  role: "keeper",
  perform: async (call, course, name) => {
    if (call.request.groupChat) await adminGroupChatOf(call);
    // Two courses of one name in one group could not be told apart by its members.
    if (call.request.groupChat && groupAt(call.context, call.request.groupChat)?.id === course.groupId)
      required(name, message("course.copy.example"));
    const { topics, exams } = courseContent(call.context, course);
    // The days on which topics were taught belong to the term that is over.
    const undated = topics.map(({ taughtDay: _, ...topic }) => topic);
    // An exam that was given no name goes by its course's.
    const renamed = exams.map((own) => (name && own.name === course.name ? { ...own, name } : own));
    return makeCourse(call, { name: name || course.name, topics: undated, exams: renamed, isCopy: !name });
  },
};

const exporting: CourseAction<undefined> = {
  name: "export",
  role: "keeper",
  perform: ({ context, t }, course) => {
    const content = courseContent(context, course);
    const media = readCourseMedia(context, content);
    const reply = courseFileView(course, JSON.stringify(describeCourse(content, media), null, 1), t);
    return media ? reply : withNote(reply, t("export.withoutCourseMedia"));
  },
};

export const EDIT_ACTIONS: readonly CourseAction[] = [renaming, dating, copying, exporting];

function makeCourse(call: CommandCall, wanted: NewCourse): Reply {
  const { context, request, t } = call;
  const edit = createCourse(context, request.groupChat, wanted, request.callerName);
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
  work: "heavy",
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
    if (request.groupChat) await adminGroupChatOf(call);
    if (/[;>]/.test(typed)) throw new Refusal(message("course.new.nameFirst"), message("course.new.example"));
    const name = readName(required(typed, message("course.new.example")));
    const given =
      request.file || list
        ? await readCourseList(call, request.file, list, name)
        : { topics: ownSubject(context, name) };
    const topics = given.topics.length > 0 ? given.topics : await readNamedStarter(call, name);
    return makeCourse(call, { ...given, topics, name });
  },
});

/** These begin a course from `/start`. One that is made in private comes with the link to pass on. */
export const beginningActions: readonly Handler[] = withWork("heavy", [
  onPress(teachStarter, async (call, { levelKey, chosen }) => {
    const name = findChosenStarter(call, levelKey, chosen);
    return name ? beginCourse(call, name, await readNamedStarter(call, name)) : outdatedView(call.t);
  }),
  onPress(teachOwnList, async (call, _, text) => {
    const [name = "", ...lines] = text.trim().split(/\n|->|→/);
    const { topics } = await readCourseList(
      call,
      undefined,
      required(lines.join("\n"), message("start.course.example")),
    );
    return beginCourse(call, readName(name.replace(/^#+ |:$/, "")), topics);
  }),
]);

async function beginCourse(call: CommandCall, name: string, topics: ListedTopic[]): Promise<Reply> {
  const { context, request, t } = call;
  if (request.groupChat) {
    await adminGroupChatOf(call);
    return makeCourse(call, { name, topics });
  }
  const { edit, code } = createLinkedCourse(context, { name, topics }, request.callerName);
  return courseInvitationView(edit, code, request.startUrl && request.startUrl + COURSE_WORD, t);
}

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
      const { today } = call.context;
      const isPeriod = !/\b(moved?|changed?)\b/i.test(typed) && splitPeriod(splitExamLine(typed, today).date, today);
      const { name, date, subjects } = splitExamLine(
        isPeriod ? typed : typed.replace(/\b(is )?((moved?|changed?|now) )?(to|on|is|date) (?=\d|[a-z]{3,9} \d)/i, ""),
        today,
      );
      if (!date || subjects) throw new Refusal(message("course.exam.dateLast", { text: excerpt(typed) }), example);
      const days = readExamDays(call.context, date, example);
      if (isYearDoubtful(call.context, date, days.day)) throw textRefusal("exam.day.whichYear", date, example);
      return { name: name && readName(name), ...days };
    }),
});

export const copy: Command = defineCommand({
  name: "copy",
  description: message("course.copy.description"),
  example: message("course.copy.example"),
  ...EDITING,
  options: { course: COURSE_OPTION, name: { description: message("course.copy.option.name") } },
  run: (call, { course, name }) => onCourse(call, copying, course, () => name && readName(name)),
});

export const exportCourse: Command = defineCommand({
  name: "export",
  description: message("course.export.description"),
  example: message("course.export.example"),
  work: "file",
  options: { course: COURSE_OPTION },
  run: (call, { course }) => onCourse(call, exporting, course, () => undefined),
});
