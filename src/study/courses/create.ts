import { randomUUID } from "node:crypto";
import type { GroupChat } from "../../core/group-chat.js";
import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { pickIdentity } from "../../parsing/cards.js";
import { nameKey } from "../../parsing/names.js";
import { pickWording } from "../../parsing/questions.js";
import type { CourseExam, ListedTopic } from "../../planning/course.js";
import { courseRows, teacherRows } from "../../store/courses.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { displayName, writeGroup } from "../groups/group.js";
import { readQuestions } from "../questions/bank.js";
import { withTopics } from "./edits.js";
import { coursesInReach } from "./reach.js";
import { type CourseEdit, saveVersion } from "./versions.js";

export interface NewCourse {
  name: string;
  topics: ListedTopic[];
  exams?: Omit<CourseExam, "key">[];
  /** A copy may have the name of the course that it comes from. */
  isCopy?: boolean;
}

/** The caller is its teacher. One that is made in a group can be followed there. */
export function createCourse(
  context: StudentContext,
  groupChat: GroupChat | undefined,
  { name, topics, exams = [], isCopy }: NewCourse,
  callerName = "",
): CourseEdit {
  const db = dbOf(context);
  return transactWithUndo(context, (change) => {
    const others = coursesInReach(context, groupChat ? "reader" : "teacher", groupChat);
    if (!isCopy && others.some((other) => nameKey(other.name) === nameKey(name)))
      throw new Refusal(message("course.nameTaken", { name }));
    if (others.length >= LIMITS.courses) throw new Refusal(message("course.tooMany", { most: LIMITS.courses }));
    const groupId = groupChat && writeGroup(context, groupChat, ({ id }) => id);
    const course = courseRows.insert(db, { groupId, channel: groupChat?.channel.id, versionId: 0 });
    teacherRows.insert(db, { courseId: course.id, studentId: context.student.id, name: displayName(callerName) });
    const coming = exams.flatMap((exam) => (exam.day > context.today ? { ...exam, key: randomUUID() } : []));
    return saveVersion(change, course, withTopics({ name, isEnded: false, topics: [], exams: coming }, topics, "adds"));
  });
}

/** One of the student's subjects, to publish. Their notes, marks and dates are their own. */
export function ownSubject(context: StudentContext, name: string): ListedTopic[] {
  const key = nameKey(name);
  return readTopicsAndCards(context)
    .filter(({ subject }) => subject && nameKey(subject) === key)
    .map((topic) => ({
      subject: topic.subject,
      section: topic.section,
      name: topic.name,
      slug: topic.slug,
      ...pickIdentity(topic),
      questions: readQuestions(context, topic).map(pickWording),
    }));
}
