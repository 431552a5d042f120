import { readName } from "../../parsing/names.js";
import type { Sides } from "../../parsing/questions.js";
import { readQuestion, readSide } from "../../parsing/questions.js";
import type { Day } from "../../scheduling/day.js";
import type { Mark } from "../../scheduling/mark.js";
import { batchRows } from "../../store/batches.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { record } from "../core/journal.js";
import { readTopicsAndCards } from "../core/records.js";
import { transact } from "../core/transact.js";
import { addTopic, editTopic } from "../core/writes.js";
import { addQuestions, readQuestions, reviseQuestions } from "../questions/bank.js";
import { createPlacer, topicsNamed } from "../syllabus/find.js";
import { recordLog } from "./record.js";

/** Reviews from another program, which names topics by id. */
export interface Batch {
  /** A batch with a key applies once. */
  key?: string;
  reviews: { topicId: string; mark: Mark; day: Day }[];
  cards: { topicId: string; prompt: string; answer: string }[];
}

export function applyBatch(context: StudentContext, { key, reviews, cards }: Batch): void {
  transact(context, (change) => {
    if (key !== undefined) {
      const batchId = batchRows.insertIfNew(dbOf(context), { studentId: context.student.id, key });
      if (batchId === undefined) return;
      record(change, { kind: "batch", id: batchId });
    }
    for (const { topicId, ...item } of cards) setItem(change, topicWithId(change, topicId), item);
    recordLog(context, {
      marks: reviews.map(({ topicId, mark, day }) => ({ topic: topicWithId(change, topicId), mark, day })),
    });
  });
}

/** An id that is no topic's id or name makes a topic of that name. */
function topicWithId(change: Change, id: string): Topic {
  const { context } = change;
  const name = readName(id);
  const topics = readTopicsAndCards(context, "with archived");
  return (
    topics.find(({ slug }) => slug === name) ??
    topicsNamed(context, name)[0] ??
    addTopic(change, { ...createPlacer(context)({ subject: "", section: "", name }), slug: name })
  );
}

/** An item is one question, so it takes the place of a topic's only one. Without an answer, it is a note. */
function setItem(change: Change, topic: Topic, { prompt, answer }: Sides): void {
  const [front, back] = [readSide(prompt), readSide(answer)];
  if (!back) {
    if (front) editTopic(change, topic, { note: front });
    return;
  }
  const now = readQuestion(front ?? topic.name, back);
  const [before] = topic.questionCount === 1 ? readQuestions(change.context, topic) : [];
  if (before && before.prompt !== now.prompt) reviseQuestions(change, topic, { corrected: [{ before, now }] });
  else addQuestions(change, topic, [now], "corrects");
}
