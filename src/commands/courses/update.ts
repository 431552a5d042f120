import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { splitAtArrows } from "../../parsing/questions.js";
import type { CourseContent, ListedTopic, UpdateManner } from "../../planning/course.js";
import { changesBetween } from "../../planning/course.js";
import { onlyAdditions, questionChangesBetween } from "../../planning/course-questions.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import type { StudentContext } from "../../study/core/context.js";
import { ownSubject } from "../../study/courses/create.js";
import { withoutTopics, withTopics } from "../../study/courses/edits.js";
import type { Course } from "../../study/courses/reach.js";
import { isTeacher } from "../../study/courses/reach.js";
import { courseContent, editCourse } from "../../study/courses/versions.js";
import { questionClosedView } from "../../views/common.js";
import { answerUpdate, courseEditedView, updateCancelledView, updatePreviewView } from "../../views/courses/edited.js";
import type { Command, CommandCall, Handler } from "../define.js";
import { defineCommand, onPress } from "../define.js";
import type { CourseAction } from "./choose.js";
import { COURSE_OPTION, onCourse, pressedCourse } from "./choose.js";
import { EDITING, required } from "./editing.js";
import { readCourseList } from "./topic-list.js";

/** A list of topics, or the names of some to remove. */
interface Proposal {
  topics: ListedTopic[];
  manner: UpdateManner;
  removed?: string;
}

const updates = draftsOf<Proposal & { courseId: number; versionId: number }>("course update", 3);

function apply(
  context: StudentContext,
  course: Course,
  content: CourseContent,
  { topics, manner, removed }: Proposal,
): CourseContent {
  if (removed) return withoutTopics(content, removed);
  const updated = withTopics(content, topics, manner);
  return isTeacher(context, course.id) ? updated : onlyAdditions(content, updated);
}

function store({ context, t }: CommandCall, course: Course, proposal: Proposal): Reply {
  return courseEditedView(
    editCourse(context, course.id, (content) => apply(context, course, content, proposal)),
    t,
  );
}

/** What comes from a file is previewed, and so is anything typed that would change or remove a question. */
function propose(call: CommandCall, course: Course, proposal: Proposal, isTyped: boolean): Reply {
  const { context, t } = call;
  const before = courseContent(context, course);
  const after = apply(context, course, before, proposal);
  const questions = questionChangesBetween(before, after);
  if (isTyped && questions.changed.count + questions.removed.count === 0) return store(call, course, proposal);
  const draftId = updates.keep(context, { ...proposal, courseId: course.id, versionId: course.versionId });
  return updatePreviewView(
    course,
    { changes: changesBetween(before, after), questions, draftId, manner: proposal.manner },
    t,
  );
}

const adding: CourseAction<{ topics: ListedTopic[]; isTyped: boolean }> = {
  name: "add",
  role: "contributor",
  perform: (call, course, { topics, isTyped }) => propose(call, course, { topics, manner: "adds" }, isTyped),
};

const removing: CourseAction<string> = {
  name: "remove",
  role: "teacher",
  perform: (call, course, removed) => propose(call, course, { topics: [], manner: "replaces", removed }, true),
};

const updating: CourseAction<ListedTopic[]> = {
  name: "update",
  role: "teacher",
  perform: (call, course, listed) => {
    const topics = listed.length > 0 || course.groupId !== null ? listed : ownSubject(call.context, course.name);
    if (topics.length === 0) throw new Refusal(message("course.update.noFile"));
    return propose(call, course, { topics, manner: "renames" }, false);
  },
};

export const UPDATE_ACTIONS: readonly CourseAction[] = [adding, removing, updating];

export const add: Command = defineCommand({
  name: "add",
  description: message("course.add.description"),
  example: message("course.add.example"),
  ...EDITING,
  file: message("course.file"),
  options: { topics: { description: message("course.option.topics") }, course: COURSE_OPTION },
  // Two parts are topics and their course, and more are a topic with a question.
  fromText: (text) => {
    const parts = splitAtArrows(text);
    return parts.length > 2 ? { topics: text } : { topics: parts[0], course: parts[1] };
  },
  run: (call, { topics: typed, course }) =>
    onCourse(call, adding, course, async () => {
      const { file } = call.request;
      const { topics } = await readCourseList(
        call,
        file,
        file ? "" : required(typed, message("course.add.example")),
        course,
      );
      return { topics, isTyped: !file };
    }),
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

export const update: Command = defineCommand({
  name: "update",
  description: message("course.update.description"),
  example: message("course.update.example"),
  ...EDITING,
  file: message("course.file"),
  options: { course: COURSE_OPTION },
  run: (call, { course }) =>
    onCourse(call, updating, course, async () => (await readCourseList(call, call.request.file, "", course)).topics),
});

export const answerToUpdate: Handler = {
  ...onPress(answerUpdate, (call, { draftId, manner }) => {
    const { context, t } = call;
    const proposal = updates.find(context, draftId)?.content;
    if (!proposal) return questionClosedView(t);
    const course = pressedCourse(call, proposal.manner === "adds" ? "contributor" : "teacher", proposal.courseId);
    // What was previewed is no longer what would happen.
    if (manner !== "cancels" && course.versionId !== proposal.versionId)
      return replacing(propose(call, course, proposal, false));
    // Renaming nothing can remove questions that the preview kept.
    if (manner === "replaces" && proposal.manner === "renames")
      return replacing(propose(call, course, { ...proposal, manner }, true));
    const reply = manner === "cancels" ? updateCancelledView(t) : store(call, course, { ...proposal, manner });
    updates.take(context, draftId);
    return replacing(reply);
  }),
  work: "heavy",
};
