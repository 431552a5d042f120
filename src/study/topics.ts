import type { TopicPath } from "../parsing/names.js";
import { plural } from "../parsing/text.js";
import { createCatalogue } from "./catalogue.js";
import { beginChange, commitChange } from "./change.js";
import { type Topic, type Visit, write } from "./visit.js";

export interface Added {
  /** Absent when there was nothing new. */
  changeId?: number;
  added: Topic[];
  existing: Topic[];
}

export function addTopics(visit: Visit, paths: readonly TopicPath[]): Added {
  return write(visit, () => {
    const change = beginChange(visit);
    const catalogue = createCatalogue(change);
    const named = [...new Set(paths.map((path) => catalogue.findOrAdd(path)))];
    const added = named.filter(catalogue.isNew);
    const label = `adding ${added.length === 1 ? added[0]?.name : plural(added.length, "topic")}`;
    return {
      changeId: added.length > 0 ? commitChange(change, label) : undefined,
      added,
      existing: named.filter((topic) => !catalogue.isNew(topic)),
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
