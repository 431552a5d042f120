import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import type { Db } from "./connection.js";

const OWN = "student_id = :id";
const OF_OWN_TOPIC = "topic_id in (select id from main.topics)";
/** These are all the rows that an import reads, in the order in which they can be copied. */
const COPIED = {
  students: "id = :id",
  ...Object.fromEntries(
    ["accounts", "topics", "exams", "papers", "pauses", "study_days", "batches"].map((name) => [name, OWN]),
  ),
  questions: OF_OWN_TOPIC,
  history: OF_OWN_TOPIC,
};

/** Runs `work` on a copy of one student's rows, in a file that SQLite deletes. The real database is only read. */
export function withScratchCopy<T>(db: Db, studentId: number, work: (copy: Db) => T): T {
  const client = new Sqlite("");
  try {
    client.prepare("attach ? as live").run(db.$client.name);
    client.transaction(() => {
      const schema = client.prepare("select sql from live.sqlite_master where name not like 'sqlite%'").pluck().all();
      client.exec(schema.join(";"));
      for (const [table, condition] of Object.entries(COPIED))
        client
          .prepare(`insert into main.${table} select * from live.${table} where ${condition}`)
          .run({ id: studentId });
    })();
    client.exec("detach live; pragma busy_timeout = 0");
    return work(drizzle({ client, casing: "snake_case" }));
  } finally {
    client.close();
  }
}
