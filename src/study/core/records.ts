import type { Calendar, Pause } from "../../planning/calendar.js";
import { LONGEST_PAUSE_DAYS } from "../../planning/calendar.js";
import type { StudyDay } from "../../planning/points.js";
import type { CardTotals } from "../../store/cards.js";
import { cardTotalsOf } from "../../store/cards.js";
import type { Db } from "../../store/connection.js";
import { type ExamRow, examsOf } from "../../store/exams.js";
import type { StoredPaper } from "../../store/papers.js";
import { papersOf } from "../../store/papers.js";
import { accountsOf, pausesOf } from "../../store/students.js";
import { latestStudyDay } from "../../store/study-days.js";
import { cardsOf, findCardsNamed, findFirstCards, findTopic, topicsOf } from "../../store/topics.js";
import type { CachedTable } from "../../store/versions.js";
import { type CachedRead, cachedRead } from "./cached-read.js";
import type { Account, StudentContext, Topic } from "./context.js";
import { dbOf } from "./database.js";

type Records<T> = CachedRead<StudentContext, T>;

function records<T>(table: CachedTable, read: (db: Db, studentId: number, context: StudentContext) => T): Records<T> {
  const studentIdOf = ({ student }: StudentContext): number => student.id;
  return cachedRead([table], (context) => read(dbOf(context), studentIdOf(context), context), studentIdOf);
}

interface LoadedTopics {
  byId: Map<number, Topic>;
  hasAllCards: boolean;
}

/** Every topic that is no card, and those cards that have been asked for. There may be too many to read them all. */
export const loadedTopics: Records<LoadedTopics> = records("topics", (db, studentId): LoadedTopics => {
  const byId = new Map<number, Topic>();
  for (const topic of topicsOf(db, studentId)) byId.set(topic.id, topic);
  return { byId, hasAllCards: false };
});

export const cardTotals: Records<CardTotals> = records("topics", cardTotalsOf);

/** It may be a card. */
export function topicById(context: StudentContext, id: number): Topic | undefined {
  const { byId } = loadedTopics(context);
  const topic = byId.get(id) ?? (id > 0 ? findTopic(dbOf(context), context.student.id, id) : undefined);
  if (topic) byId.set(id, topic);
  return topic;
}

type Reach = "active" | "with archived";

function loadedOfKind(context: StudentContext, kind: Topic["kind"] | undefined, reach: Reach): Topic[] {
  return [...loadedTopics(context).byId.values()].filter(
    (topic) => topic.kind === (kind ?? topic.kind) && (reach === "with archived" || !topic.isArchived),
  );
}

function loadCards(context: StudentContext): void {
  const loaded = loadedTopics(context);
  if (loaded.hasAllCards) return;
  const cards = cardsOf(dbOf(context), context.student.id);
  if (cards.length > 0) {
    const all = [...cards, ...loaded.byId.values()].sort((a, b) => a.id - b.id);
    loaded.byId = new Map(all.map((topic) => [topic.id, topic]));
  }
  loaded.hasAllCards = true;
}

const ordinaryTopics = records("topics", (_db, _studentId, context): Record<Reach, readonly Topic[]> => {
  const all = loadedOfKind(context, "topic", "with archived");
  return { "with archived": all, active: all.filter(({ isArchived }) => !isArchived) };
});

/** The topics that the daily list and the plans are made from, in syllabus order. No card is among them. */
export function readTopics(context: StudentContext, reach: Reach = "active"): readonly Topic[] {
  return ordinaryTopics(context)[reach];
}

/** This reads a whole deck, so a review finds its cards by index instead. */
export function readCards(context: StudentContext, reach: Reach = "active"): Topic[] {
  loadCards(context);
  return loadedOfKind(context, "card", reach);
}

/** Both kinds, in the order in which they were added. */
export function readTopicsAndCards(context: StudentContext, reach: Reach = "active"): Topic[] {
  loadCards(context);
  return loadedOfKind(context, undefined, reach);
}

/** Every topic, and of the cards only those that `find` gives. It takes little time however large the deck. */
function readTopicsAnd(context: StudentContext, find: (db: Db, studentId: number) => Topic[], reach: Reach): Topic[] {
  const { byId, hasAllCards } = loadedTopics(context);
  if (!hasAllCards && cardTotals(context).cardCount > 0)
    for (const card of find(dbOf(context), context.student.id)) if (!byId.has(card.id)) byId.set(card.id, card);
  return loadedOfKind(context, undefined, reach).sort((a, b) => a.id - b.id);
}

const firstCards = records("topics", findFirstCards);

/** Every subject and section has a topic or card among these. */
export function readPlaces(context: StudentContext, reach: Reach = "with archived"): Topic[] {
  return readTopicsAnd(context, () => firstCards(context), reach);
}

/** Whatever has `key` as its name's key or its id is among these. */
export function readCandidates(context: StudentContext, key: string): Topic[] {
  return readTopicsAnd(context, (db, studentId) => findCardsNamed(db, studentId, key), "with archived");
}

/** A streak allows for pauses that have ended, and the longest pause may have followed straight on from such a one. */
export const recentPauses: (context: StudentContext) => readonly Pause[] = records(
  "pauses",
  (db, studentId, { today }) => pausesOf(db, studentId, today - LONGEST_PAUSE_DAYS),
);

export function calendarOf(context: StudentContext): Calendar {
  const { student, today } = context;
  return { restDays: student.restDays, pauses: recentPauses(context).filter(({ lastDay }) => lastDay >= today) };
}

/** The latest study day that earned points. */
export const latestStudyDayOf: Records<StudyDay | null> = records("study_days", latestStudyDay);

/** Soonest first. One that is over stays until the student has said what becomes of its topics. */
export const allExams: Records<ExamRow[]> = records("exams", examsOf);

/** Oldest first. */
export const allPapers: Records<StoredPaper[]> = records("papers", papersOf);

export const allAccounts: Records<Account[]> = records("accounts", accountsOf);
