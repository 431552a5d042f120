import { isDeepStrictEqual } from "node:util";
import { accountsAfter } from "../../store/students.js";
import { inSnapshot } from "../../store/transactions.js";
import { contextFor, type StudentContext } from "../core/context.js";
import { readTopicsAndCards } from "../core/records.js";
import { replayed } from "../core/replay.js";
import type { Services } from "../core/services.js";
import { transact } from "../core/transact.js";
import { latestDayOf, refreshStudent } from "../today/follow-up.js";

export interface Audit {
  students: number;
  topics: number;
  /** Students whose stored state is not what their history gives. */
  staleStudents: number;
}

const STUDENTS_AT_ONCE = 1_000;

function isStale(context: StudentContext): boolean {
  const differs = readTopicsAndCards(context, "with archived").some(
    (topic) =>
      !isDeepStrictEqual(replayed(context, topic), { progress: topic.progress, lastEntryId: topic.lastEntryId }),
  );
  return differs || latestDayOf(context) !== context.student.latestMarkDay;
}

/** Replays every history, a student at a time, so that it can run beside the bot. It yields as it goes. */
export function* auditing(services: Services, rebuilds: boolean): Generator<Audit> {
  const audit: Audit = { students: 0, topics: 0, staleStudents: 0 };
  for (let lastId = 0; ; ) {
    const accounts = accountsAfter(services.db, lastId, STUDENTS_AT_ONCE);
    for (const account of accounts) {
      const stale = inSnapshot(services.db, () => {
        const context = contextFor(services, account);
        audit.topics += readTopicsAndCards(context, "with archived").length;
        return isStale(context) ? context : undefined;
      });
      audit.students++;
      if (stale) audit.staleStudents++;
      if (stale && rebuilds) rebuild(stale);
      lastId = account.studentId;
    }
    yield audit;
    if (accounts.length < STUDENTS_AT_ONCE) return;
  }
}

function rebuild(context: StudentContext): void {
  transact(context, (change) => {
    for (const topic of readTopicsAndCards(context, "with archived")) change.stale.add(topic);
    refreshStudent(context);
  });
}
