import type { TopicPath } from "../../parsing/names.js";
import { findLatestTopics } from "../../store/topics.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopicsAndCards } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import type { Basics } from "../syllabus/basics.js";
import { basicsOf } from "../syllabus/basics.js";
import { createTopicIndex } from "../syllabus/topic-index.js";
import type { Amended } from "./edit.js";
import { moveTopics, topicsLabel } from "./edit.js";

export interface Added extends Basics {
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
    return {
      undoLabel: topicsLabel(context, "add", added),
      ...basicsOf(context, named),
      added,
      existing: named.filter((topic) => !index.isNew(topic)),
    };
  });
}

/** Ids only grow, so the first one stands for all that one change has just added. It is 0 where that was nothing. */
export interface JustAdded {
  firstId: number;
  count: number;
  lacksSubject: boolean;
}

export function findAdded(context: StudentContext, count: number): JustAdded {
  return { ...findLatestTopics(dbOf(context), context.student.id, count), count };
}

/** Gives a subject to those of them that have none. */
export function placeAdded(
  context: StudentContext,
  { firstId, count }: Omit<JustAdded, "lacksSubject">,
  subject: string,
): Amended | undefined {
  const added = readTopicsAndCards(context)
    .filter(({ id }) => id >= firstId)
    .slice(0, count);
  return moveTopics(
    context,
    added.flatMap((topic) => (topic.subject ? [] : topic.id)),
    { subject, section: "" },
    true,
  );
}
