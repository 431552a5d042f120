// This runs after migration 0016. Like that, it must never change once it is released, so it imports nothing else of ours.
import type Sqlite from "better-sqlite3";

/** It had a list for each kind of row that was added or replaced. */
type OldReversal = Record<string, Record<string, unknown>[] | undefined>;

const ROWS_A_PIECE = 500;

function cut<T>(rows: T[]): T[][] {
  return Array.from({ length: Math.ceil(rows.length / ROWS_A_PIECE) }, (_, index) =>
    rows.slice(index * ROWS_A_PIECE, (index + 1) * ROWS_A_PIECE),
  );
}

/** Steps are reversed from the last, so topics come back before their marks, and go after them. */
function listPieces(old: OldReversal): object[][] {
  const pieces = (name: string, toSteps: (rows: Record<string, unknown>[]) => object[]): object[][] =>
    cut(old[name] ?? []).map(toSteps);
  return [
    ...pieces("touchedTopicIds", (topicIds) => [{ kind: "entries", topicIds }]),
    ...pieces("addedTopicIds", (ids) => ids.map((id) => ({ kind: "topic", id }))),
    ...pieces("addedEntryIds", (addedIds) => [{ kind: "entries", topicIds: [], addedIds }]),
    ...pieces("formerEntries", (former) => [{ kind: "entries", topicIds: [], former: former.toReversed() }]),
    ...pieces("addedQuestionIds", (ids) => ids.map((id) => ({ kind: "question", id }))),
    ...pieces("formerQuestions", (rows) => rows.map((former) => ({ kind: "question", id: former.id, former }))),
    ...pieces("formerTopics", (rows) => rows.map((former) => ({ kind: "topic", id: former.id, former }))),
  ];
}

function listLastSteps(old: OldReversal): object[] {
  const all = (name: string): Record<string, unknown>[] => old[name] ?? [];
  return [
    ...Object.entries({
      addedBatchIds: "batch",
      addedDays: "day",
      addedExamIds: "exam",
      addedPaperIds: "paper",
      addedPauseIds: "pause",
    }).flatMap(([name, kind]) => all(name).map((id) => ({ kind, id }))),
    ...all("formerDays").map((former) => ({ kind: "day", id: former.day, former })),
    ...all("formerExams").map((former) => ({ kind: "exam", id: former.id, former: { sections: [], ...former } })),
    ...all("formerPapers").map((former) => ({ kind: "paper", id: former.id, former })),
    ...all("changedSettings").map((step) => ({ kind: "settings", ...step })),
    ...all("followings").map((step) => ({ kind: "following", ...step })),
    ...all("courseSteps").map((edit) => ({ kind: "course", edit })),
  ];
}

export function moveReversalsToJournal(client: Sqlite.Database): void {
  const read = client.prepare("select reversal from changes where id = ?").pluck();
  const write = client.prepare("update changes set reversal = ? where id = ?");
  const insert = client.prepare("insert into pieces (change_id, bytes) values (?, cast(? as blob))");
  for (const id of client.prepare("select id from changes").pluck().all()) {
    const text = read.get(id) as string;
    const old: OldReversal = JSON.parse(text);
    const pieces = listPieces(old);
    const own = text.length < 100_000 ? pieces.splice(0).flat() : [];
    for (const piece of pieces) insert.run(id, JSON.stringify(piece));
    write.run(JSON.stringify([...own, ...listLastSteps(old)]), id);
  }
}
