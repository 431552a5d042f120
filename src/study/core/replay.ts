import { rulesFor } from "../../scheduling/pass-marks.js";
import { replay } from "../../scheduling/replay.js";
import { historyOf } from "../../store/history.js";
import { saveProgress } from "../../store/topics.js";
import type { StudentContext, Topic } from "./context.js";
import { dbOf } from "./database.js";
import { loadedTopics } from "./records.js";

/** What a topic's stored state should be. */
export function replayed(context: StudentContext, topic: Topic): Pick<Topic, "progress" | "lastEntryId"> {
  const history = historyOf(dbOf(context), topic.id);
  return {
    progress: replay(history, rulesFor(context.student, topic), topic.isKnown),
    lastEntryId: history.reduce((latest, { id }) => Math.max(latest, id), 0),
  };
}

export function storeProgress(context: StudentContext, topic: Topic): void {
  loadedTopics.writeThrough(context, ({ byId }) => {
    saveProgress(dbOf(context), topic);
    byId.set(topic.id, topic);
  });
}
