import type { StudyDay } from "../../planning/points.js";
import type { Day } from "../../scheduling/day.js";
import { saveChange } from "../../store/changes.js";
import type { ClassTestRow } from "../../store/class-tests.js";
import type { ExamRow } from "../../store/exams.js";
import type { Follower } from "../../store/followers.js";
import type { StoredEntry } from "../../store/history.js";
import type { StoredPaper } from "../../store/papers.js";
import { insertPiece } from "../../store/pieces.js";
import type { StoredQuestion } from "../../store/questions.js";
import { lockChange } from "../../store/server-lock.js";
import { studentRows } from "../../store/students.js";
import type { TopicDetails } from "../../store/topics.js";
import { canReleaseLock, withLockReleased } from "../../store/transactions.js";
import { lockedOutError } from "../../store/write-lock.js";
import type { Student, StudentContext, Topic } from "./context.js";
import { dbOf } from "./database.js";
import { replayed, storeProgress } from "./replay.js";

/** What someone did to a course. */
export type CourseStep = { courseId: number } & (
  | { kind: "version"; from: number; to: number }
  | { kind: "code"; from: string | null; to: string | null }
  | { kind: "gradebook"; revision: number; formerTests?: ClassTestRow[] }
  | { kind: "result"; id: number; former: string | null }
  | { kind: "test"; testId: number }
);

/** One write, with what it takes to go back. A step with no `former` row added one. */
export type Step =
  | { kind: "topic"; id: number; former?: TopicDetails }
  | { kind: "entries"; topicIds: number[]; addedIds?: number[]; former?: StoredEntry[] }
  | { kind: "question"; id: number; former?: StoredQuestion }
  | { kind: "exam"; id: number; former?: ExamRow }
  | { kind: "paper"; id: number; former?: StoredPaper }
  | { kind: "day"; id: Day; former?: StudyDay }
  | { kind: "pause" | "batch"; id: number }
  | { kind: "settings"; from: Partial<Student>; to: Partial<Student> }
  | { kind: "following"; id: number; former?: Pick<Follower, "isActive" | "name" | "versionId"> }
  | { kind: "course"; edit: CourseStep };

/** An edit in the making, inside `transact`. */
export interface Change {
  context: StudentContext;
  /** These are the steps that have not been stored yet, earliest first. */
  steps: Step[];
  isEmpty: boolean;
  /** Topics whose stored state is behind their history. */
  stale: Set<Topic>;
  /** Topics given a mark for today, which is what earns points. */
  reviewedIds: number[];
  /** Writes that no step could take back wait for the last stage. */
  lastWrites: (() => void)[];
  /** Each id in use, with the last suffix given to a topic that wanted it too. */
  slugs?: Map<string, number>;
  topicCount?: number;
  /** This row is deleted at the end, unless the change is saved as an undo step. */
  rowId?: number;
  /** This is set only inside `inStages`. */
  stageStartedAt?: number;
  /** How many entries an undo of this stage would have to put back. */
  formerEntryCount?: number;
  /** This is set once part of the change has been committed. */
  unlock?: () => void;
}

/** Others wait for about this long, and a commit, before they can write. */
const STAGE_MS = 40;
/** An undo reverses a stage at a time, and entries take several times longer to put back than to delete. */
const MOST_FORMER_ENTRIES = 3_000;

/** Every write that an undo takes back calls this. A stage may end here, as the journal now covers all that is written. */
export function record(change: Change, step: Step): void {
  change.steps.push(step);
  change.isEmpty = false;
  if (step.kind === "entries") change.formerEntryCount = (change.formerEntryCount ?? 0) + (step.former?.length ?? 0);
  checkSettled(change);
  endStageIfDue(change);
}

/** The request is tried again as if the database were locked, and waits for the other change then. */
function checkSettled({ context, unlock }: Change): void {
  if (!unlock && context.student.unsettledChangeId !== null) throw lockedOutError();
}

export function endStageIfDue(change: Change): void {
  const { stageStartedAt = Infinity, formerEntryCount = 0 } = change;
  if (performance.now() - stageStartedAt > STAGE_MS || formerEntryCount >= MOST_FORMER_ENTRIES)
    betweenStages(change, () => undefined);
}

/** Inside `inStages`, commits the writes so far with their steps, and runs a long `read` without the write lock. */
export function betweenStages<T>(change: Change, read: () => T): T {
  if (change.stageStartedAt === undefined) return read();
  const { context, steps } = change;
  const [db, studentId] = [dbOf(context), context.student.id];
  checkSettled(change);
  change.rowId ??= saveChange(db, { studentId, label: "", reversal: "[]", madeAt: context.now });
  if (!change.unlock) {
    change.unlock = lockChange(db, change.rowId, 0);
    studentRows.update(db, { id: studentId }, { unsettledChangeId: change.rowId });
  }
  if (steps.length > 0) insertPiece(db, { changeId: change.rowId }, Buffer.from(JSON.stringify(steps.splice(0))));
  const result = withLockReleased(db, read);
  change.stageStartedAt = performance.now();
  change.formerEntryCount = 0;
  return result;
}

/**
 * Runs a large `work` as many short transactions, where the process can wait between them. If it is cut short, its
 * journal is reversed, so every write in it and before it must be in the journal.
 */
export function inStages<T>(change: Change, work: () => T): T {
  if (change.stageStartedAt !== undefined || !canReleaseLock(dbOf(change.context))) return work();
  change.stageStartedAt = performance.now();
  const result = work();
  replayStale(change);
  change.stageStartedAt = undefined;
  return result;
}

export function replayStale(change: Change): void {
  for (const topic of change.stale) {
    storeProgress(change.context, Object.assign(topic, replayed(change.context, topic)));
    endStageIfDue(change);
  }
  change.stale.clear();
}
