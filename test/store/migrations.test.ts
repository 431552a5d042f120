import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cleanup.js";
import { ebbing } from "../support/cli.js";

const MIGRATIONS = new URL("../../drizzle/", import.meta.url);
const RELEASED = new URL("../fixtures/releases/0.1.0/in-use.db.gz", import.meta.url);
const steps = readdirSync(MIGRATIONS).filter((name) => name.endsWith(".sql"));

/** Columns that a migration removes or rewrites on purpose. The tests of each release check what became of them. */
const DROPPED = ["pass_mark_checked", "topics.prompt", "topics.answer", "changes.reversal", "drafts.bytes"];

const namesFrom = (client, sql: string): string[] => client.prepare(sql).pluck().all();
const tablesOf = (client) =>
  namesFrom(client, "select name from main.sqlite_master where type = 'table' and name not like 'sqlite%'");
const columnsOf = (client, table: string, schema = "main") =>
  namesFrom(client, `select name from pragma_table_info('${table}', '${schema}')`);

/** Makes a file of an earlier format, and fills it with as much of the released database as that format holds. */
function fillOlderDatabase(folder: string, format: number) {
  writeFileSync(join(folder, "released.db"), gunzipSync(readFileSync(RELEASED)));
  const client = new Sqlite(join(folder, "a.db"));
  for (const step of steps.slice(0, format)) client.exec(readFileSync(new URL(step, MIGRATIONS), "utf8"));
  client.exec(`pragma user_version = ${format}; pragma foreign_keys = off`);
  client.prepare("attach ? as released").run(join(folder, "released.db"));
  for (const table of tablesOf(client)) {
    const released = columnsOf(client, table, "released");
    const columns = columnsOf(client, table).flatMap((name) => (released.includes(name) ? `"${name}"` : []));
    if (columns.length > 0)
      client.exec(`insert into main.${table} (${columns}) select ${columns} from released.${table}`);
  }
  // A study day counts towards this column too, and the first format had none.
  if (format === 1)
    client.exec(
      "update main.students set latest_mark_day = (select max(last_day) from main.topics where student_id = students.id)",
    );
  client.close();
}

function rowsIn(path: string) {
  const client = new Sqlite(path);
  const rows = tablesOf(client).map((table) => {
    const columns = columnsOf(client, table).flatMap((name) =>
      DROPPED.includes(name) || DROPPED.includes(`${table}.${name}`) ? [] : `"${name}"`,
    );
    return [table, client.prepare(`select ${columns} from ${table} order by ${columns[0]}, ${columns[1]}`).all()];
  });
  client.close();
  return Object.fromEntries(rows);
}

test.each([1, 2, 3, 4])(
  "a full database of format %i is backed up, and then upgraded with every row",
  async (format) => {
    const folder = scratchFolder();
    fillOlderDatabase(folder, format);
    const before = rowsIn(join(folder, "a.db"));
    expect(Math.min(before.students.length, before.topics.length, before.history.length)).toBeGreaterThan(20);

    expect((await ebbing(folder, ["report", "--db", "a.db"])).code).toBe(0);
    const [{ syllabuses = [], ...kept }, after] = [before, rowsIn(join(folder, "a.db"))];
    expect(after).toMatchObject(kept);
    expect(after.course_versions.map(({ content }) => JSON.parse(content))).toMatchObject(
      syllabuses.map(({ content }) => {
        const { key, topics, exam } = JSON.parse(content);
        return {
          topics: topics.map(({ subject, name }, index) => ({ id: index + 1, subject, name })),
          exams: [{ key, ...exam }],
        };
      }),
    );
    expect(readdirSync(join(folder, "backups"))).toEqual([`a-before-upgrade-${format}.db`]);
    expect(rowsIn(join(folder, "backups", `a-before-upgrade-${format}.db`))).toEqual(before);
    // New columns of a topic's state are filled in from its history.
    expect((await ebbing(folder, ["doctor", "--db", "a.db"])).stdout).toContain("Stored state equals replay");
  },
);

test("a released word list becomes cards, with its histories and its daily limit", async () => {
  const folder = scratchFolder();
  fillOlderDatabase(folder, 4);
  const path = join(folder, "a.db");
  const client = new Sqlite(path);
  const word = client
    .prepare("select id, student_id, name, total_reviews from topics where total_reviews > 0 and answer is null")
    .get();
  client.prepare("update topics set prompt = name, answer = 'meaning' where id = ?").run(word.id);
  client.prepare("update students set daily_limit = 12 where id = ?").run(word.student_id);
  client.close();

  expect((await ebbing(folder, ["report", "--db", "a.db"])).code).toBe(0);
  const { topics, students, questions } = rowsIn(path);
  expect(topics.find(({ id }) => id === word.id)).toMatchObject({
    ...word,
    kind: "card",
    source_key: `word:${word.name}`,
  });
  expect(questions.find(({ topic_id }) => topic_id === word.id)).toMatchObject({
    prompt: word.name,
    answer: "meaning",
  });
  const { topic_id } = questions.find(({ answer }) => answer === "A proton donor");
  expect(topics.find(({ id }) => id === topic_id).kind).toBe("topic");
  expect(students.find(({ id }) => id === word.student_id)).toMatchObject({ card_limit: 12, new_card_limit: 12 });
});
