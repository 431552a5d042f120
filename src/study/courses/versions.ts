import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { checkTopicCount, LIMITS } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { pathKey } from "../../parsing/names.js";
import { joinWording, pickWording } from "../../parsing/questions.js";
import { findMediaHashes } from "../../parsing/sides.js";
import type { CourseQuestion } from "../../planning/course.js";
import { type CourseChanges, type CourseContent, changesBetween } from "../../planning/course.js";
import { isRephrased, pairEditions } from "../../planning/question-pairs.js";
import {
  type CourseRow,
  contentOf,
  courseRows,
  findCourse,
  insertVersion,
  switchVersion,
} from "../../store/courses.js";
import { followerCount } from "../../store/followers.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { record } from "../core/journal.js";
import { transactWithUndo } from "../core/transact.js";
import { readMediaOf } from "../questions/media.js";

export interface CourseEdit {
  courseId: number;
  content: CourseContent;
  changes: CourseChanges;
  followerCount: number;
  /** Absent when nothing changed. */
  changeId?: number;
}

export function courseContent(context: StudentContext, { versionId }: Pick<CourseRow, "versionId">): CourseContent {
  return contentOf(dbOf(context), versionId);
}

/** Followers are not touched, however many there are. Each catches up at their own next command. */
export function editCourse(
  context: StudentContext,
  courseId: number,
  edit: (content: CourseContent) => CourseContent,
): CourseEdit {
  return transactWithUndo(
    context,
    (change) => {
      const course = findCourse(dbOf(context), courseId);
      if (!course) throw new Refusal(message("course.gone"));
      return saveVersion(change, course, edit(courseContent(context, course)));
    },
    { isGuest: true },
  );
}

/** Topics with id 0 are given their own. */
export function saveVersion(
  change: Change,
  course: CourseRow,
  edited: CourseContent,
): CourseEdit & { undoLabel: Message } {
  const { context } = change;
  const db = dbOf(context);
  checkContent(edited);
  const before = courseContent(context, course);
  let { lastTopicId } = course;
  const former = new Map(before.topics.map((topic) => [topic.id, topic.questions]));
  const topics = edited.topics.map((topic) => ({
    ...topic,
    id: topic.id || ++lastTopicId,
    questions: topic.questions && withKeys(topic.questions, former.get(topic.id) ?? [], topic.kind === "card"),
  }));
  const content = { ...edited, topics };
  const changes = changesBetween(before, content);
  const verb = course.versionId === 0 ? "make" : content.isEnded ? "end" : "change";
  const undoLabel = message("undo.label.course", { verb, name: content.name });
  const edit = { courseId: course.id, content, changes, followerCount: followerCount(db, course.id), undoLabel };
  if (course.versionId !== 0 && isDeepStrictEqual(before, JSON.parse(JSON.stringify(content)))) return edit;

  const versionId = insertVersion(db, course.id, content, context.now);
  switchVersion(db, course, versionId, context.now);
  courseRows.update(db, { id: course.id }, { lastTopicId });
  record(change, {
    kind: "course",
    edit: { kind: "version", courseId: course.id, from: course.versionId, to: versionId },
  });
  return edit;
}

/** A question that was there before keeps its key, so that followers keep its record and a quiz its wording. */
function withKeys(questions: CourseQuestion[], former: CourseQuestion[], isCard: boolean): CourseQuestion[] {
  const pairs = pairEditions(former, questions, isRephrased);
  const stated = new Set(former.length > 0 ? questions.map(({ key }) => key) : []);
  const used = new Set(former.map(({ key }) => key));
  const hash = (text: string): string => createHash("sha1").update(text).digest("base64url").slice(0, 8);
  return questions.map((question) => {
    const fresh = [question.prompt, JSON.stringify(pickWording(question))].map(hash).find((key) => !used.has(key));
    const paired = (isCard ? former[0] : pairs.get(question))?.key;
    const key =
      (former.length > 0 && question.key) || (stated.has(paired) ? undefined : paired) || fresh || randomUUID();
    used.add(key);
    return { ...pickWording(question), key };
  });
}

function checkContent({ topics, exams }: CourseContent): void {
  checkTopicCount(topics.length);
  if (exams.length > LIMITS.exams) throw new Refusal(message("exam.tooMany", { most: LIMITS.exams }));
  const seen = new Set<string>();
  for (const topic of topics.filter(({ kind }) => kind !== "card")) {
    if ((topic.questions?.length ?? 0) > LIMITS.questions)
      throw new Refusal(message("question.tooMany", { topic: excerpt(topic.name), most: LIMITS.questions }));
    if (seen.has(pathKey(topic))) throw new Refusal(message("course.topicClash", { name: excerpt(topic.name) }));
    seen.add(pathKey(topic));
  }
}

/** A teacher's courses all go in one file, which a platform must be able to carry. */
const MOST_EXPORTED_MEDIA_BYTES = 5_000_000;

/** Undefined where there is too much for one file. */
export function readCourseMedia(
  context: StudentContext,
  { topics }: CourseContent,
  usedBytes = 0,
): Buffer[] | undefined {
  const media: Buffer[] = [];
  let size = usedBytes;
  for (const hash of findMediaHashes(topics.flatMap(({ questions = [] }) => questions.map(joinWording)).join())) {
    for (const bytes of readMediaOf(context, [hash])) size += media.push(bytes) && bytes.length;
    if (size > MOST_EXPORTED_MEDIA_BYTES) return undefined;
  }
  return media;
}
