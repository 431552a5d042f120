import type { TopicPath } from "../parsing/names.js";
import { plural } from "../parsing/text.js";
import type { TopicDetails } from "../store/topics.js";
import { createCatalogue } from "./catalogue.js";
import { beginChange, commitChange, editTopic } from "./change.js";
import type { Amended } from "./record.js";
import { type Topic, topicsById, type Visit, write } from "./visit.js";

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

/** Undefined when the topic has gone, or is like that already. */
export function amendTopic(visit: Visit, id: number, patch: Partial<TopicDetails>, verb: string): Amended | undefined {
  return write(visit, () => {
    const topic = topicsById(visit).get(id);
    if (!topic || Object.entries(patch).every(([key, value]) => topic[key as keyof Topic] === value)) return undefined;
    const change = beginChange(visit);
    editTopic(change, topic, patch);
    return { topic, changeId: commitChange(change, `${verb} ${topic.name}`) };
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
