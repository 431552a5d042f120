import { randomUUID } from "node:crypto";
import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { formatCardKey } from "../../parsing/cards.js";
import { holdsName, mayMean, nameKey, pathKey, pathText, readName, readPath } from "../../parsing/names.js";
import {
  type CourseContent,
  type CourseExam,
  type CourseTopic,
  type ListedTopic,
  type UpdateManner,
  updatedTopics,
} from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";

// Each of these gives the content that a course would have, for `editCourse` to store.

function onlySubjectOf(topics: readonly ListedTopic[]): string {
  const [subject = "", another] = new Set(topics.map((topic) => topic.subject));
  return another === undefined ? subject : "";
}

export function withTopics(content: CourseContent, listed: ListedTopic[], manner: UpdateManner): CourseContent {
  const subjects = new Map(content.topics.map(({ name, subject }) => [nameKey(name), subject]));
  const usual = onlySubjectOf(content.topics) || content.name;
  const placed = listed.map((topic) => ({
    ...topic,
    subject: topic.subject || (subjects.get(nameKey(topic.name)) ?? usual),
  }));
  const cardKey = (topic: ListedTopic): string =>
    topic.kind === "card" ? `${formatCardKey(topic)} ${topic.questions?.[0]?.answer}` : "";
  const distinct = new Map(placed.map((topic) => [pathKey(topic) + cardKey(topic), topic]));
  return { ...content, topics: updatedTopics(content.topics, [...distinct.values()], manner) };
}

/** By its name, with as much of its path as tells it from the others. A change to a class's course is never a guess. */
export function findCourseTopic({ topics }: CourseContent, text: string): CourseTopic {
  const { subject, section, name } = readPath(text);
  const isWithin = (topic: CourseTopic): boolean =>
    [subject, section].every((part) => !part || [topic.subject, topic.section].map(nameKey).includes(nameKey(part)));
  const [found, another] = topics.filter((topic) => nameKey(topic.name) === nameKey(name) && isWithin(topic));
  if (found && !another) return found;
  if (found) throw new Refusal(message("course.topicUnclear", { text: excerpt(text), path: pathText(found) }));
  const near = topics.find((topic) => mayMean(nameKey(name), nameKey(topic.name)) || holdsName(name, topic.name));
  throw new Refusal(
    near
      ? message("course.topicNear", { text: excerpt(text), name: near.name })
      : message("course.topicUnknown", { text: excerpt(text) }),
  );
}

/** `from` is a topic, or else the course itself. */
export function withRenamed(content: CourseContent, from: string, to: string): CourseContent {
  const isNamed = ({ name }: { name: string }): boolean => nameKey(name) === nameKey(readName(from));
  if (isNamed(content) && !content.topics.some(isNamed)) return { ...content, name: readName(to) };
  const renamed = findCourseTopic(content, from);
  return {
    ...content,
    topics: content.topics.map((topic) => (topic === renamed ? { ...topic, name: readName(to) } : topic)),
  };
}

export function withoutTopics(content: CourseContent, list: string): CourseContent {
  const names = list.split(/[;\n]/).filter((text) => text.trim());
  const removed = new Set(names.map((text) => findCourseTopic(content, text)));
  return { ...content, topics: content.topics.filter((topic) => !removed.has(topic)) };
}

/** With no name, it is the only exam, or else the one named after the course. */
function examNamed({ exams, name: courseName }: CourseContent, name: string): CourseExam | undefined {
  const named = exams.find((exam) => nameKey(exam.name) === nameKey(name || courseName));
  if (named || name || exams.length < 2) return named ?? (name ? undefined : exams[0]);
  throw new Refusal(message("course.exam.which", { name: exams[0]?.name ?? "" }));
}

/** Moves the exam of that name, or adds one. */
export function withExam(content: CourseContent, name: string, day: Day, lastDay: Day | undefined): CourseContent {
  const former = examNamed(content, name);
  const exam = { key: randomUUID(), name: name || content.name, ...former, day, lastDay };
  return {
    ...content,
    exams: [...content.exams.filter((other) => other !== former), exam].sort((a, b) => a.day - b.day),
  };
}

export function withoutExam(content: CourseContent, name: string): CourseContent {
  const former = examNamed(content, name);
  if (!former) throw new Refusal(message("course.exam.unknown"));
  return { ...content, exams: content.exams.filter((exam) => exam !== former) };
}
