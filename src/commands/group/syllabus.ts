import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { splitExamLine } from "../../parsing/exam-line.js";
import { nameKey, readName } from "../../parsing/names.js";
import type { CourseContent } from "../../planning/course.js";
import { changesBetween } from "../../planning/course.js";
import { isStillConfirmable } from "../../study/conversation/confirmation.js";
import { onlySubjectOf, withExam, withTopics } from "../../study/courses/edits.js";
import { type Course, coursesInReach, formerSyllabusOf, isLarge } from "../../study/courses/reach.js";
import { courseContent, editCourse } from "../../study/courses/versions.js";
import { readExamDay } from "../../study/exams/exams.js";
import { sharersIn, weakTopics } from "../../study/groups/weak-topics.js";
import { outdatedView } from "../../views/common.js";
import { courseEditedView, coursePostView } from "../../views/courses/edited.js";
import { clearSyllabusQuestionView, confirmClearSyllabus, weakTopicsView } from "../../views/groups/syllabus.js";
import { type CourseAction, checkAdmin, isForLargeCourse, onCourse, pressedCourse } from "../course/choose.js";
import { makeCourse, removing } from "../course/editing.js";
import { follow, following } from "../course/following.js";
import { showing } from "../course/show.js";
import { readTopicList } from "../course/topic-list.js";
import { previewUpdate, type Update } from "../course/update.js";
import { type Command, type CommandCall, defineCommand, type Handler, onPress } from "../define.js";
import { groupChatOf, groupTranslator } from "./group-chat.js";

// These were released before courses were, and act on the group's course.

const EXAMPLE = message("group.syllabus.example");
const MOST_QUICK_SHARERS = 100;

const coursesHere = (call: CommandCall): Course[] => coursesInReach(call.context, "reader", groupChatOf(call));

/** A button that names no course was made for the syllabus that the group had before it had courses. */
function formerSyllabus(call: CommandCall): Course {
  const course = formerSyllabusOf(call.context, groupChatOf(call));
  if (!course) throw new Refusal(message("course.gone"));
  return course;
}

const revising: CourseAction<Update & { examName: string; isFile: boolean }> = {
  name: "syllabus",
  role: "owner",
  perform: (call, course, { topics, examDay, examName, isFile }) => {
    const { context, request } = call;
    const revised = (content: CourseContent): CourseContent => {
      const listed = withTopics(content, topics, isFile ? "replaces" : "adds");
      // A syllabus has one exam, whatever it is called.
      const exams = listed.exams.map((exam, _, all) =>
        examName && all.length === 1 ? { ...exam, name: examName } : exam,
      );
      return examDay === undefined ? listed : withExam({ ...listed, exams }, examName, examDay);
    };
    const content = courseContent(context, course);
    if (changesBetween(content, revised(content)).removed.count > 0) {
      if (request.groupChat?.isAnonymous) throw new Refusal(message("course.anonymous"));
      return previewUpdate(call, course, { topics, examDay, examName });
    }
    return coursePostView(editCourse(context, course.id, revised), context.today, groupTranslator(call));
  },
};

const clearing: CourseAction<undefined> = {
  name: "syllabus off",
  role: "owner",
  perform: ({ context, t }, course) => clearSyllabusQuestionView(course, context.today, t),
};

const weighing: CourseAction<undefined> = {
  name: "weak",
  role: "reader",
  perform: async (call, course) =>
    weakTopicsView(await weakTopics(call.context, call.rollCall, course), groupTranslator(call)),
};

export const SYLLABUS_ACTIONS: readonly CourseAction[] = [revising, clearing, weighing];

async function revise(call: CommandCall, exam: string, list: string): Promise<Reply> {
  const { context, request } = call;
  const { file } = request;
  const { name, date, subjects: afterDate } = splitExamLine(exam, context.today);
  if (exam && (file ? !date : date && afterDate))
    throw new Refusal(message("course.exam.dateLast", { text: excerpt(exam) }), EXAMPLE);
  if (!date && !list && !file && !/^\s*add |[>;,]/i.test(exam))
    throw new Refusal(message("group.syllabus.unknownWord", { text: excerpt(exam) }));
  const examDay = date ? readExamDay(context, date, EXAMPLE) : undefined;
  const examName = date && name && readName(name);
  // With no date in it, the first line is the start of the list.
  const topics = await readTopicList(context, file, date ? list : `${exam.replace(/^\s*add /i, "")}\n${list}`);

  const courses = coursesHere(call);
  const subjects = new Set(topics.map(({ subject }) => nameKey(subject || examName)));
  const holding = courses.filter(
    (course) =>
      (examName && nameKey(course.name) === nameKey(examName)) ||
      courseContent(context, course).topics.some(({ subject }) => subject && subjects.has(nameKey(subject))),
  );
  // Another subject's syllabus is another course, which must not take the place of the first.
  const isAnother =
    topics.length > 0 && holding.length === 0 && !subjects.has("") && courses.every((course) => course.name);
  if (courses.length > 0 && !isAnother)
    return onCourse(call, revising, holding.length === 1 ? (holding[0]?.name ?? "") : "", () => ({
      topics,
      examDay,
      examName,
      isFile: !!file,
    }));
  if (topics.length === 0) throw new Refusal(message("group.syllabus.needsTopics"));
  return makeCourse(call, {
    name: onlySubjectOf(topics) || examName,
    topics,
    exam: examDay === undefined ? undefined : { name: examName, day: examDay },
  });
}

export const syllabus: Command = defineCommand({
  name: "syllabus",
  description: message("group.syllabus.description"),
  example: EXAMPLE,
  audience: "caller",
  isImpersonal: true,
  file: message("course.file"),
  isLongWork: isForLargeCourse,
  options: {
    exam: { description: message("group.syllabus.option.exam") },
    topics: { description: message("group.syllabus.option.topics") },
  },
  fromText: (text) => {
    const [, exam = "", topics = ""] = /^(.*?)(?:\s*(?:->|→) *|\n|$)(.*)$/s.exec(text) ?? [];
    return { exam, topics };
  },
  run: async (call, { exam, topics }) => {
    groupChatOf(call);
    await checkAdmin(call);
    const [, word = "", removed = ""] = /^(?:(off|show|list)|remove (.+))$/i.exec(exam.trim()) ?? [];
    if (word.toLowerCase() === "off") return onCourse(call, clearing, "", () => undefined);
    if (word || !(exam || topics || call.request.file))
      return { ...(await onCourse({ ...call, t: groupTranslator(call) }, showing, "", () => 0)), audience: "group" };
    return removed ? onCourse(call, removing, "", () => removed) : revise(call, exam, topics);
  },
});

export const adopt: Command = defineCommand({
  name: "adopt",
  description: message("group.adopt.description"),
  example: message("group.adopt.example"),
  isLongWork: isForLargeCourse,
  run: (call) => {
    groupChatOf(call);
    return call.request.input.kind === "press"
      ? follow(call, formerSyllabus(call), true)
      : onCourse(call, following, "", () => true);
  },
});

export const weak: Command = defineCommand({
  name: "weak",
  description: message("group.weak.description"),
  example: message("group.weak.example"),
  audience: "group",
  isImpersonal: true,
  isLongWork: ({ context, request }) =>
    coursesInReach(context, "reader", request.groupChat).some(
      (course) => isLarge(course) || sharersIn(context, course).length > MOST_QUICK_SHARERS,
    ),
  run: (call) => {
    groupChatOf(call);
    return onCourse(call, weighing, "", () => undefined);
  },
});

export const syllabusActions: readonly Handler[] = [
  onPress(confirmClearSyllabus, async (call, { askedOn, courseId }) => {
    const { context, t } = call;
    groupChatOf(call);
    await checkAdmin(call);
    if (!isStillConfirmable(context, askedOn)) return outdatedView(t);
    const { id } = courseId ? await pressedCourse(call, "owner", courseId) : formerSyllabus(call);
    return replacing(
      courseEditedView(
        editCourse(context, id, (content) => ({ ...content, isEnded: true })),
        t,
      ),
    );
  }),
];
