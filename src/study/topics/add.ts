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
