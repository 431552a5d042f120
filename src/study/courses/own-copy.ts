import { nameKey, pathKey } from "../../parsing/names.js";
import type { CourseContent, CourseTopic } from "../../planning/course.js";
import { followQuestions } from "../../planning/course-questions.js";
import type { TopicDetails } from "../../store/topics.js";
import type { Topic } from "../core/context.js";
import type { Change } from "../core/journal.js";
import { allExams, readTopics, topicById } from "../core/records.js";
import { editTopic } from "../core/writes.js";
import { dropExam, putExam } from "../exams/edit.js";
import { EVERY_SUBJECT } from "../exams/exams.js";
import type { IncomingTopic } from "../import/bundle.js";
import { matchTopics } from "../import/match.js";
import { addQuestions, checkQuestionCount, readQuestions, reviseQuestions } from "../questions/bank.js";

// A follower has topics and exams of their own. A change reaches one only where it is still as the course last had it.

/** The student's own topic's id for each of the course's. */
export type TopicIds = Record<number, number>;

function incomingTopic(topic: CourseTopic): IncomingTopic {
  const { subject, section, name, slug, kind = "topic", sourceKey = null, ordinal = null, questions } = topic;
  const details = { slug: slug ?? undefined, note: topic.note ?? null, notBeforeDay: topic.taughtDay ?? null };
  return { subject, section, name, kind, sourceKey, ordinal, ...details, questions, entries: [] };
}

/** Finds each among the student's own, history and all, or adds it, and notes it in `topicIds`. */
export function adoptTopics(change: Change, topics: CourseTopic[], topicIds: TopicIds): void {
  if (topics.length === 0) return;
  matchTopics(change, { topics: topics.map(incomingTopic) }, "fills in", false).forEach(([, own], index) => {
    const { id = 0, taughtDay = null, questions = [] } = topics[index] ?? {};
    topicIds[id] = own.id;
    if (own.isArchived && !own.progress) editTopic(change, own, { isArchived: false });
    if (questions.length > 0) addQuestions(change, own, questions, "fills in");
    if (taughtDay !== null && own.notBeforeDay === null && !own.progress)
      editTopic(change, own, { notBeforeDay: taughtDay });
  });
  checkQuestionCount(change.context);
}

/** A test's topic as the course has it, or else as it was named before it was removed. */
export function listedTopic({ topics }: CourseContent, { id, name }: Pick<CourseTopic, "id" | "name">): CourseTopic {
  return topics.find((topic) => topic.id === id) ?? { id, subject: topics[0]?.subject ?? "", section: "", name };
}

/** The student's own copy, which is made again if they deleted it, as a mark needs somewhere to go. */
export function ownTopicFor(change: Change, topic: CourseTopic, topicIds: TopicIds): Topic {
  const find = (): Topic | undefined => topicById(change.context, topicIds[topic.id] ?? 0);
  if (!find()) adoptTopics(change, [topic], topicIds);
  return find() as Topic;
}

export function applyTopics(change: Change, before: CourseContent, after: CourseContent, topicIds: TopicIds): void {
  const { context } = change;
  const former = new Map(before.topics.map((topic) => [topic.id, topic]));
  const ownOf = ({ id }: CourseTopic): Topic | undefined => topicById(context, topicIds[id] ?? 0);
  const taken = new Set(readTopics(context, "with archived").map(pathKey));
  const fresh: CourseTopic[] = [];
  for (const now of after.topics) {
    const [was, own] = [former.get(now.id), ownOf(now)];
    former.delete(now.id);
    if (was && own) applyTopic(change, own, was, now, taken);
    else if (!was && !own) fresh.push(now);
    else if (own?.isArchived && !own.progress) editTopic(change, own, { isArchived: false });
  }
  adoptTopics(change, fresh, topicIds);
  // One that was removed and has marks is the student's own from now on.
  const stillUsed = new Set(after.topics.map(({ id }) => topicIds[id]));
  for (const own of [...former.values()].flatMap((topic) => ownOf(topic) ?? []))
    if (!own.progress && !own.isArchived && !stillUsed.has(own.id)) editTopic(change, own, { isArchived: true });
}

function applyTopic(change: Change, own: Topic, was: CourseTopic, now: CourseTopic, taken: Set<string>): void {
  if (JSON.stringify(was) === JSON.stringify(now)) return;
  const path = { subject: own.subject, section: own.section, name: own.name };
  for (const part of ["subject", "section", "name"] as const)
    if (was[part] !== now[part] && nameKey(own[part]) === nameKey(was[part])) path[part] = now[part];
  const isFree = pathKey(path) === pathKey(own) || !taken.has(pathKey(path));
  const isDateTheirs = own.progress !== null || own.notBeforeDay !== (was.taughtDay ?? null);
  const patch: Partial<TopicDetails> = {
    ...(isFree && path),
    ...(own.note === (was.note ?? null) && { note: now.note ?? null }),
    ...(!isDateTheirs && { notBeforeDay: now.taughtDay ?? null }),
  };
  taken.delete(pathKey(own));
  editTopic(change, own, patch);
  taken.add(pathKey(own));
  if (JSON.stringify(was.questions) === JSON.stringify(now.questions)) return;
  const revision = followQuestions(readQuestions(change.context, own), was.questions ?? [], now.questions ?? []);
  // A card has exactly one question, whatever becomes of the course's.
  reviseQuestions(change, own, own.kind === "card" ? { corrected: revision.corrected } : revision);
}

/** A student's exam must have a name, so one without is called `unnamedExam`. */
export function applyExams(change: Change, before: CourseContent, after: CourseContent, unnamedExam: string): void {
  const { context } = change;
  const ownOf = (key: string) => allExams(context).find(({ syllabusKey }) => syllabusKey === key);
  const subjectsOf = ({ topics }: CourseContent): string[] => {
    const listed = [...new Set(topics.map(({ subject }) => subject))];
    return listed.includes("") ? [EVERY_SUBJECT] : listed;
  };
  for (const { key, name: given, day, lastDay = null } of after.exams.filter((exam) => exam.day > context.today)) {
    const [was, own] = [before.exams.find((exam) => exam.key === key), ownOf(key)];
    const name = given || unnamedExam;
    if (own) {
      const isScopeTheirs = was && (own.sections.length > 0 || own.subjects.join() !== subjectsOf(before).join());
      putExam(change, {
        ...own,
        ...((!was || own.day === was.day) &&
          (was?.day !== day || (was.lastDay ?? null) !== lastDay) && { day, lastDay, wasAskedAbout: false }),
        ...(own.name === was?.name && { name }),
        ...(!isScopeTheirs && { subjects: subjectsOf(after) }),
      });
    } else if (
      was?.day !== day &&
      !allExams(context).some((exam) => exam.day === day && nameKey(exam.name) === nameKey(name))
    )
      putExam(change, { name, day, lastDay, subjects: subjectsOf(after), syllabusKey: key });
  }
  for (const was of before.exams.filter(({ key }) => !after.exams.some((exam) => exam.key === key))) {
    const own = ownOf(was.key);
    if (own?.day === was.day) dropExam(change, own);
  }
}
