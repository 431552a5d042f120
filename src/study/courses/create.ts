import type { GroupChat } from "../../core/group-chat.js";
import { LIMITS } from "../../core/limits.js";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { pickIdentity } from "../../parsing/cards.js";
import { nameKey } from "../../parsing/names.js";
import { pickWording } from "../../parsing/questions.js";
import type { ListedTopic } from "../../planning/course.js";
import { courseRows } from "../../store/courses.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { writeGroup } from "../groups/group.js";
import { readQuestions } from "../questions/bank.js";
import { withTopics } from "./edits.js";
import { coursesInReach } from "./reach.js";
import { type CourseEdit, saveVersion } from "./versions.js";

export interface NewCourse {
  name: string;
  topics: ListedTopic[];
}

/** It is the group's where there is one, and otherwise the caller's own. */
export function createCourse(
  context: StudentContext,
  groupChat: GroupChat | undefined,
  { name, topics }: NewCourse,
): CourseEdit {
  const db = dbOf(context);
  return transactWithUndo(
    context,
    (change) => {
      const others = coursesInReach(context, "owner", groupChat);
      if (others.some((other) => nameKey(other.name) === nameKey(name)))
        throw new Refusal(message("course.nameTaken", { name }));
      if (others.length >= LIMITS.courses) throw new Refusal(message("course.tooMany", { most: LIMITS.courses }));
      const course = groupChat
        ? writeGroup(context, groupChat, ({ id }) =>
            courseRows.insert(db, { ...{ groupId: id, channel: groupChat.channel.id }, versionId: 0 }),
          )
        : courseRows.insert(db, { ...{ studentId: context.student.id }, versionId: 0 });
      const content = withTopics({ name, isEnded: false, topics: [], exams: [] }, topics, "adds");
      return saveVersion(change, course, content);
    },
    { isGuest: groupChat !== undefined },
  );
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
