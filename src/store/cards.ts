import { and, count, eq, isNotNull, isNull, lte, max, or, type SQL, sql } from "drizzle-orm";
import type { AnsweredCard, QueuedCard } from "../planning/cards.js";
import type { Day } from "../scheduling/day.js";
import type { Db } from "./connection.js";
import { limitSlot, prepared, readCells, slot } from "./prepared.js";
import { questions, topics } from "./schema/topics.js";
import { IS_CARD } from "./topics.js";

// A student may have 20,000 cards, so the day's are found here by index, and the rest are never read.

export interface CardTotals {
  /** Archived ones too. */
  cardCount: number;
  markCount: number;
  lastDay: Day | null;
}

const isOwnCard = and(eq(topics.studentId, slot("studentId")), IS_CARD);
const isActive = sql`not ${topics.isArchived}`;
const isInPart = sql`(${topics.subject} = ifnull(${slot("subject")}, ${topics.subject}) and ${topics.section} = ifnull(${slot("section")}, ${topics.section}))`;
const isReady = and(isOwnCard, isActive, isInPart, sql`ifnull(${topics.notBeforeDay}, 0) <= ${slot("today")}`);
const QUEUED = { id: topics.id, sourceKey: sql<string>`${topics.sourceKey}` };

const totals = prepared((db) =>
  db
    .select({ cardCount: count(), markCount: sql<number>`total(${topics.totalReviews})`, lastDay: max(topics.lastDay) })
    .from(topics)
    .where(isOwnCard)
    .prepare(),
);

export function cardTotalsOf(db: Db, studentId: number): CardTotals {
  const [cardCount, markCount, lastDay] = readCells<[number, number, Day | null]>(totals(db), { studentId });
  return { cardCount, markCount, lastDay };
}

const inOrderOfDue = (condition: SQL | undefined) =>
  prepared((db) =>
    db
      .select(QUEUED)
      .from(topics)
      .where(condition)
      .orderBy(topics.dueDay, topics.id)
      .limit(limitSlot("most"))
      .prepare(),
  );
const due = inOrderOfDue(and(isReady, lte(topics.dueDay, slot("today")), sql`+${topics.lastDay} < ${slot("today")}`));
const unstarted = inOrderOfDue(and(isReady, isNull(topics.dueDay)));
const started = inOrderOfDue(and(isOwnCard, isActive, isNotNull(topics.dueDay)));

const answered = prepared((db) =>
  db
    .select({
      ...QUEUED,
      firstDay: sql<Day>`${topics.firstDay}`,
      awaitsRetry: sql`${topics.lastMarkFailed} and ${isReady}`.mapWith(Boolean),
    })
    .from(topics)
    .where(and(isOwnCard, eq(topics.lastDay, slot("today"))))
    .orderBy(topics.lastEntryId)
    .prepare(),
);

/** What today's queue is chosen from, with at most `most` that are due and as many unstarted. */
export function cardCandidates(
  db: Db,
  studentId: number,
  { subject, section }: { subject?: string; section?: string },
  today: Day,
  most: number,
): { answered: AnsweredCard[]; due: QueuedCard[]; unstarted: QueuedCard[] } {
  const values = { studentId, today, subject: subject ?? null, section: section ?? null };
  const done = answered(db).all(values);
  const limited = { ...values, most: most + done.length };
  return { answered: done, due: due(db).all(limited), unstarted: unstarted(db).all(limited) };
}

export function hasUnstartedCard(db: Db, studentId: number, today: Day): boolean {
  return unstarted(db).get({ studentId, today, subject: null, section: null, most: 1 }) !== undefined;
}

export function soonestCardId(db: Db, studentId: number): number | undefined {
  return started(db).get({ studentId, most: 1 })?.id;
}

/** Either side may hold the text. `key` is its form as a name's key. */
export function searchCards(db: Db, studentId: number, text: string, key: string, most: number): number[] {
  const spellings = [...new Set([text, text.toLowerCase(), text.charAt(0).toUpperCase() + text.slice(1)])];
  const sides = sql`${questions.prompt} || char(10) || ${questions.answer}`;
  const holds = or(
    sql`instr(${topics.nameKey}, ${key})`,
    sql`instr(lower(${sides}), ${text.toLowerCase()})`,
    ...spellings.map((own) => sql`instr(${sides}, ${own})`),
  );
  return db
    .select({ id: topics.id })
    .from(topics)
    .innerJoin(questions, eq(questions.topicId, topics.id))
    .where(and(eq(topics.studentId, studentId), IS_CARD, holds))
    .orderBy(sql`min(length(${questions.prompt}), length(${questions.answer}))`, topics.id)
    .limit(most)
    .all()
    .map(({ id }) => id);
}
