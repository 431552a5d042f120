import { isDeepStrictEqual } from "node:util";
import { inSnapshot } from "../store/prepared.js";
import { accountsAfter } from "../store/students.js";
import { latestDayOf, replayed, replayTopic, settle } from "./settle.js";
import { allTopics, beginVisit, type Study, type Visit, write } from "./visit.js";

export interface Audit {
  students: number;
  topics: number;
  /** Students whose stored state is not what their history gives. */
  staleStudents: number;
}

const STUDENTS_AT_ONCE = 1_000;

function isStale(visit: Visit): boolean {
  const differs = allTopics(visit).some(
    (topic) => !isDeepStrictEqual(replayed(visit, topic), { progress: topic.progress, lastEntryId: topic.lastEntryId }),
  );
  return differs || latestDayOf(visit) !== visit.student.latestMarkDay;
}

/** Replays every history, a student at a time, so that it can run beside the bot. It yields as it goes. */
export function* auditing(study: Study, rebuilds: boolean): Generator<Audit> {
  const audit: Audit = { students: 0, topics: 0, staleStudents: 0 };
  for (let lastId = 0; ; ) {
    const accounts = accountsAfter(study.db, lastId, STUDENTS_AT_ONCE);
    for (const account of accounts) {
      const stale = inSnapshot(study.db, () => {
        const visit = beginVisit(study, account);
        audit.topics += allTopics(visit).length;
        return isStale(visit) ? visit : undefined;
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

function rebuild(visit: Visit): void {
  write(visit, () => {
    for (const topic of allTopics(visit)) replayTopic(visit, topic);
    settle(visit);
  });
}
