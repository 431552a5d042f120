import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import type { TopicPath } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import type { StudentContext, Topic } from "../student/context.js";
import { allTopics, topicsById } from "../student/records.js";
import { topicsUnder } from "./find.js";

/** Which topics a list shows. A name may not fit in a button, so one of a subject's topics stands for it. */
export type ListFilter = {
  /** 0 lists every subject. */
  subjectOf: number;
  isArchive: number;
};

export interface Listing extends ListFilter {
  today: Day;
  topics: Topic[];
  /** The archived ones, or in the archive, the current ones. */
  otherCount: number;
}

export function filterForSubject(context: StudentContext, text: string): ListFilter {
  const [first] = topicsUnder(allTopics(context), text);
  if (text && !first) throw new Refusal(message("topics.list.noSubject", { text: excerpt(text) }));
  return { subjectOf: first?.id ?? 0, isArchive: 0 };
}

export function listTopics(context: StudentContext, filter: ListFilter): Listing {
  const subject = topicsById(context).get(filter.subjectOf)?.subject;
  const inSubject = allTopics(context).filter((topic) => subject === undefined || topic.subject === subject);
  const topics = bySubjectAndSection(inSubject.filter(({ isArchived }) => isArchived === Boolean(filter.isArchive)));
  return { ...filter, today: context.today, topics, otherCount: inSubject.length - topics.length };
}

/** Subjects and sections in the order they first appear, and syllabus order within them. */
export function bySubjectAndSection<T extends TopicPath>(topics: readonly T[]): T[] {
  const subjects = new Map<string, Map<string, T[]>>([["", new Map()]]);
  for (const topic of topics) {
    const sections = subjects.get(topic.subject) ?? new Map<string, T[]>([["", []]]);
    const section = sections.get(topic.section) ?? [];
    section.push(topic);
    subjects.set(topic.subject, sections.set(topic.section, section));
  }
  return [...subjects.values()].flatMap((sections) => [...sections.values()].flat());
}
