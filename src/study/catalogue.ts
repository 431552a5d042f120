import { nameKey, type TopicPath } from "../parsing/names.js";
import type { TopicDetails } from "../store/topics.js";
import { addTopic, type Change } from "./change.js";
import { createPlacer, topicsAt } from "./find-topics.js";
import { allTopics, type Topic } from "./visit.js";

/** A student's topics by name, for a change that names thousands of them. */
export interface Catalogue {
  findOrAdd: (wanted: TopicPath & Partial<TopicDetails>) => Topic;
  isNew: (topic: Topic) => boolean;
}

export function createCatalogue(change: Change): Catalogue {
  const place = createPlacer(change.visit);
  const byName = new Map<string, Topic[]>();
  const added = new Set<Topic>();
  const file = (topic: Topic): unknown => byName.set(topic.nameKey, [...(byName.get(topic.nameKey) ?? []), topic]);
  allTopics(change.visit).forEach(file);
  return {
    isNew: (topic) => added.has(topic),
    findOrAdd: (wanted) => {
      const [found] = topicsAt(byName.get(nameKey(wanted.name)) ?? [], wanted);
      if (found) return found;
      const topic = addTopic(change, { ...wanted, ...place(wanted) });
      file(topic);
      added.add(topic);
      return topic;
    },
  };
}
