import { and, eq, inArray, lt, max, sql } from "drizzle-orm";
import type { Asking, Question } from "../parsing/questions.js";
import { joinWording } from "../parsing/questions.js";
import type { Day } from "../scheduling/day.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Db } from "./connection.js";
import { saveMediaUses } from "./media.js";
import { limitSlot, listSlot, prepared, slot, slots } from "./prepared.js";
import { createRows } from "./rows.js";
import { questions, topics } from "./schema/topics.js";
import { ownsTopic } from "./topics.js";
import { noteWrite } from "./versions.js";

const questionRows = createRows(questions, { order: [questions.position] });

export interface StoredQuestion extends Question {
  id: number;
  topicId: number;
  position: number;
  lastAsking?: Asking;
}

const WORDING = ["prompt", "answer", "wrongChoices", "answerIndex", "explanation"] as const;

function toQuestion(row: typeof questions.$inferSelect): StoredQuestion {
  const { id, topicId, position, prompt, answer, answerIndex, explanation, askedAt, missedDay } = row;
  const wrongChoices = JSON.parse(row.wrongChoices);
  const question: StoredQuestion = { id, topicId, position, prompt, answer, wrongChoices };
  if (answerIndex !== null) question.answerIndex = answerIndex;
  if (explanation !== null) question.explanation = explanation;
  if (askedAt !== null) question.lastAsking = { askedAt, wasWrong: row.wasWrong === 1, missedDay };
  return question;
}

const isInTopic = eq(questions.topicId, slot("topicId"));

export function findQuestions(db: Db, topicId: number): StoredQuestion[] {
  return questionRows.all(db, { topicId }).map(toQuestion);
}

export function findQuestion(db: Db, studentId: number, id: number): StoredQuestion | undefined {
  const row = questionRows.find(db, { id });
  return row && ownsTopic(db, studentId, row.topicId) ? toQuestion(row) : undefined;
}

const inOrderOfNeed = prepared((db) =>
  db
    .select()
    .from(questions)
    .where(isInTopic)
    .orderBy(
      sql`ifnull(${questions.wasWrong} or ${questions.missedDay} < ${slot("today")}, 0) desc`,
      questions.askedAt,
      questions.position,
    )
    .limit(limitSlot("most"))
    .prepare(),
);

/** Missed questions come first, and then the longest unasked. */
export function findQuestionsToAsk(db: Db, topicId: number, today: Day, most: number): StoredQuestion[] {
  return inOrderOfNeed(db).all({ topicId, today, most }).map(toQuestion);
}

const missed = prepared((db) =>
  db
    .select()
    .from(questions)
    .where(and(inArray(questions.topicId, listSlot("topicIds")), lt(questions.missedDay, slot("today"))))
    .orderBy(questions.askedAt)
    .limit(limitSlot("most"))
    .prepare(),
);

/** These topics' questions that were missed before today and have not been got right since, longest ago first. */
export function findMissedQuestions(db: Db, topicIds: number[], today: Day, most: number): StoredQuestion[] {
  return missed(db)
    .all({ topicIds: JSON.stringify(topicIds), today, most })
    .map(toQuestion);
}

/** Each is compared with what was typed, while other students wait. */
const MOST_ALIKE = 20;

const typedAnswers = prepared((db) =>
  db
    .select({ answer: questions.answer })
    .from(questions)
    .where(and(isInTopic, eq(questions.prompt, slot("prompt")), eq(questions.wrongChoices, "[]")))
    .limit(MOST_ALIKE)
    .prepare(),
);

/** The answers of a topic's questions that have this prompt and no choices. */
export function findAnswersTo(db: Db, topicId: number, prompt: string): string[] {
  return typedAnswers(db)
    .all({ topicId, prompt })
    .map(({ answer }) => answer);
}

const highest = (column: typeof questions.position | typeof questions.askedAt) =>
  prepared((db) =>
    db
      .select({ value: max(column) })
      .from(questions)
      .where(isInTopic)
      .prepare(),
  );
const [lastPosition, latestAsking] = [highest(questions.position), highest(questions.askedAt)];

export function findNextPosition(db: Db, topicId: number): number {
  return (lastPosition(db).get({ topicId })?.value ?? -1) + 1;
}

const upsert = prepared((db) =>
  db
    .insert(questions)
    .values(slots(["id", "topicId", "position", ...WORDING, "askedAt", "wasWrong", "missedDay"]))
    .onConflictDoUpdate({ target: questions.id, set: slots(["topicId", "position", ...WORDING]) })
    .prepare(),
);

/** Adds a question, or with an id, rewrites that one and leaves how it last went. Returns the id. */
export function saveQuestion(db: Db, question: Omit<StoredQuestion, "id">, id: number | null = null): number {
  const { answerIndex = null, explanation = null, lastAsking } = question;
  const { lastInsertRowid } = upsert(db).run({
    ...question,
    id,
    wrongChoices: JSON.stringify(question.wrongChoices),
    answerIndex,
    explanation,
    askedAt: lastAsking?.askedAt ?? null,
    wasWrong: lastAsking ? Number(lastAsking.wasWrong) : null,
    missedDay: lastAsking?.missedDay ?? null,
  });
  const questionId = id ?? Number(lastInsertRowid);
  saveMediaUses(db, { questionId }, joinWording(question), id === null);
  return questionId;
}

export function findLatestAskedAt(db: Db, topicId: number): Instant {
  return latestAsking(db).get({ topicId })?.value ?? 0;
}

export function saveAsking(db: Db, id: number, { askedAt, wasWrong, missedDay }: Asking): void {
  questionRows.update(db, { id }, { askedAt, wasWrong: Number(wasWrong), missedDay });
}

const removal = prepared((db) =>
  db
    .delete(questions)
    .where(inArray(questions.id, listSlot("ids")))
    .returning({ topicId: questions.topicId })
    .prepare(),
);

/** Returns the id of each one's topic. */
export function deleteQuestions(db: Db, ids: readonly number[]): number[] {
  const rows = ids.length > 0 ? removal(db).all({ ids: JSON.stringify(ids) }) : [];
  return rows.map(({ topicId }) => topicId);
}

const recount = prepared((db) =>
  db
    .update(topics)
    .set({ questionCount: sql`(select count(*) from ${questions} where ${questions.topicId} = ${topics.id})` })
    .where(eq(topics.id, slot("id")))
    .prepare(),
);

/** A write to `questions` is followed by this, as a topic that has been read holds its count and its only question. */
export function recountQuestions(db: Db, id: number): void {
  noteWrite(db, "topics");
  recount(db).run({ id });
}
