import type { TopicPath } from "../../parsing/names.js";
import { saveUndoStep } from "../changes/change.js";
import { transact } from "../changes/transact.js";
import type { StudentContext, Topic } from "../student/context.js";
import { topicsLabel } from "./edit.js";
import { createTopicIndex } from "./topic-index.js";

export interface Added {
  /** Absent when there was nothing new. */
  changeId?: number;
  added: Topic[];
  existing: Topic[];
}

export function addTopics(context: StudentContext, paths: readonly TopicPath[]): Added {
  return transact(context, (change) => {
    const index = createTopicIndex(change);
    const named = [...new Set(paths.map((path) => index.findOrAdd(path)))];
    const added = named.filter(index.isNew);
    const label = topicsLabel("add", added);
    return {
      changeId: added.length > 0 ? saveUndoStep(change, label) : undefined,
      added,
      existing: named.filter((topic) => !index.isNew(topic)),
    };
  });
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

/** At most `most` groups: the last gathers any subjects left over. */
export function bySubject<T extends TopicPath>(topics: readonly T[], most: number): [string, T[]][] {
  const subjects = [...new Set(topics.map(({ subject }) => subject))].filter(Boolean);
  const named = subjects.slice(0, most - 1);
  const rest = topics.filter(({ subject }) => !named.includes(subject));
  const groups = named.map((name): [string, T[]] => [name, topics.filter(({ subject }) => subject === name)]);
  return rest.length > 0 ? [...groups, [named.length > 0 ? "Other topics" : "All topics", rest]] : groups;
}
