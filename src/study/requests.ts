import { readName } from "../parsing/names.js";
import type { Day } from "../scheduling/day.js";
import type { Mark } from "../scheduling/mark.js";
import { insertBatch } from "../store/batches.js";
import { addTopic, beginChange, type Change, editTopic } from "./change.js";
import { createPlacer, topicsNamed } from "./find-topics.js";
import { recordIn } from "./record.js";
import { allTopics, type Topic, type Visit, write } from "./visit.js";

/** Reviews from another program, which names topics by id. */
export interface Batch {
  /** A batch with a key applies once. */
  key?: string;
  reviews: { topicId: string; mark: Mark; day: Day }[];
  cards: { topicId: string; prompt: string; answer: string }[];
}

export function applyBatch(visit: Visit, { key, reviews, cards }: Batch): void {
  write(visit, () => {
    const change = beginChange(visit);
    if (key !== undefined) {
      const batchId = insertBatch(visit.db, visit.student.id, key);
      if (batchId === undefined) return;
      change.reversal.addedBatchIds.push(batchId);
    }
    for (const { topicId, prompt, answer } of cards)
      editTopic(change, topicWithId(change, topicId), { prompt, answer });
    recordIn(
      change,
      reviews.map(({ topicId, mark, day }) => ({ topic: topicWithId(change, topicId), mark, day })),
    );
  });
}

/** An id that is no topic's id or name makes a topic of that name. */
function topicWithId(change: Change, id: string): Topic {
  const { visit } = change;
  const name = readName(id);
  const topics = allTopics(visit);
  return (
    topics.find(({ slug }) => slug === name) ??
    topicsNamed(visit, name)[0] ??
    addTopic(change, { ...createPlacer(visit)({ subject: "", section: "", name }), slug: name })
  );
}
