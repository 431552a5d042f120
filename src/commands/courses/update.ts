import { type Reply, replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { changesBetween, type ListedTopic } from "../../planning/course.js";
import { draftsOf } from "../../study/conversation/drafts.js";
import { ownSubject } from "../../study/courses/create.js";
import { withTopics } from "../../study/courses/edits.js";
import type { Course } from "../../study/courses/reach.js";
import { courseContent, editCourse } from "../../study/courses/versions.js";
import { questionClosedView } from "../../views/common.js";
import { answerUpdate, courseEditedView, updateCancelledView, updatePreviewView } from "../../views/courses/edited.js";
import { type Command, type CommandCall, defineCommand, forOwners, type Handler, onPress } from "../define.js";
import { COURSE_OPTION, type CourseAction, onCourse, pressedCourse } from "./choose.js";
import { EDITING } from "./editing.js";
import { readTopicList } from "./topic-list.js";

const updates = draftsOf<{ topics: ListedTopic[]; courseId: number; versionId: number }>("course update", 3);

function previewUpdate({ context, t }: CommandCall, course: Course, topics: ListedTopic[]): Reply {
  const content = courseContent(context, course);
  const changes = changesBetween(content, withTopics(content, topics, "renames"));
  const draftId = updates.keep(context, { topics, courseId: course.id, versionId: course.versionId });
  return updatePreviewView(course, changes, draftId, t);
}

export const updating: CourseAction<ListedTopic[]> = {
  name: "update",
  role: "owner",
  perform: (call, course, listed) => {
    const topics = listed.length > 0 || course.groupId !== null ? listed : ownSubject(call.context, course.name);
    if (topics.length === 0) throw new Refusal(message("course.update.noFile"));
    return previewUpdate(call, course, topics);
  },
};

export const update: Command = defineCommand({
  name: "update",
  description: message("course.update.description"),
  example: message("course.update.example"),
  ...EDITING,

  file: message("course.file"),
  options: { course: COURSE_OPTION },
  run: (call, { course }) => onCourse(call, updating, course, () => readTopicList(call.context, call.request.file, "")),
});

export const answerToUpdate: Handler = forOwners(
  onPress(answerUpdate, async (call, { draftId, manner }) => {
    const { context, t } = call;
    const update = updates.find(context, draftId)?.content;
    if (!update) return questionClosedView(t);
    const course = await pressedCourse(call, "owner", update.courseId);
    // What was previewed is no longer what would happen.
    if (manner !== "cancels" && course.versionId !== update.versionId)
      return replacing(previewUpdate(call, course, update.topics));
    const edit =
      manner !== "cancels" && editCourse(context, course.id, (content) => withTopics(content, update.topics, manner));
    updates.take(context, draftId);
    return replacing(edit ? courseEditedView(edit, t) : updateCancelledView(t));
  }),
);
