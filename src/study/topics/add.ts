import type { TopicPath } from "../../parsing/names.js";
import type { StudentContext, Topic } from "../core/context.js";
import { transactWithUndo } from "../core/transact.js";
import { createTopicIndex } from "../syllabus/topic-index.js";
import { topicsLabel } from "./edit.js";

export interface Added {
  /** Absent when there was nothing new. */
  changeId?: number;
  added: Topic[];
  existing: Topic[];
}

export function addTopics(context: StudentContext, paths: readonly TopicPath[]): Added {
  return transactWithUndo(context, (change) => {
    const index = createTopicIndex(change);
    const named = [...new Set(paths.map((path) => index.findOrAdd(path)))];
    const added = named.filter(index.isNew);
    return { undoLabel: topicsLabel("add", added), added, existing: named.filter((topic) => !index.isNew(topic)) };
  });
}
