import { getOrAdd, groupBy } from "../../core/lists.js";
import { nameKey, type TopicPath } from "../../parsing/names.js";
import type { TopicDetails } from "../../store/topics.js";
import type { Topic } from "../core/context.js";
import type { Change } from "../core/journal.js";
import { readTopics } from "../core/records.js";
import { addTopic } from "../core/writes.js";
import { createPlacer, topicsAt } from "./find.js";

/** A student's topics by name, for a change that names thousands of them. */
export interface TopicIndex {
  findOrAdd: (wanted: TopicPath & Partial<TopicDetails>) => Topic;
  isNew: (topic: Topic) => boolean;
}

export function createTopicIndex(change: Change): TopicIndex {
  const place = createPlacer(change.context);
  const byName = groupBy(readTopics(change.context, "with archived"), (topic) => topic.nameKey);
  const added = new Set<Topic>();

  return {
    isNew: (topic) => added.has(topic),
    findOrAdd: (wanted) => {
      const namesakes = getOrAdd(byName, nameKey(wanted.name), (): Topic[] => []);
      const [found] = topicsAt(namesakes, wanted);
      if (found) return found;
      const topic = addTopic(change, { ...wanted, ...place(wanted) });
      namesakes.push(topic);
      added.add(topic);
      return topic;
    },
  };
}
