import { nameKey, type TopicPath } from "../../parsing/names.js";
import type { TopicDetails } from "../../store/topics.js";
import { addTopic, type Change } from "../changes/change.js";
import type { Topic } from "../student/context.js";
import { readTopics } from "../student/records.js";
import { createPlacer, topicsAt } from "./find.js";

/** A student's topics by name, for a change that names thousands of them. */
export interface TopicIndex {
  findOrAdd: (wanted: TopicPath & Partial<TopicDetails>) => Topic;
  isNew: (topic: Topic) => boolean;
}

export function createTopicIndex(change: Change): TopicIndex {
  const place = createPlacer(change.context);
  const byName = new Map<string, Topic[]>();
  const added = new Set<Topic>();
  const file = (topic: Topic): unknown => byName.set(topic.nameKey, [...(byName.get(topic.nameKey) ?? []), topic]);
  readTopics(change.context, "with archived").forEach(file);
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
