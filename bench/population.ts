import { DAY_MS } from "../dist/scheduling/day.js";
import { replay } from "../dist/scheduling/replay.js";
import { DEFAULT_RULES } from "../dist/scheduling/rules.js";
import { type Db, openDatabase } from "../dist/store/connection.js";

export const NOW = Date.parse("2027-01-20T12:00:00Z");
export const TODAY = Math.floor(NOW / DAY_MS);
export const TOPICS_EACH = 50;

/** What `/log` and `/due` say when they work. A refusal or a failure is quick, and must not be timed in their place. */
export const RECEIPT = /17\/20 \(85%\) · /;
export const DUE_LIST = /for today|Nothing’s due|list is done/;

/** Odd students are on Telegram, and even ones on Discord, whose ids are longer. */
export const callerOf = (student: number) =>
  student % 2
    ? { platform: "telegram", userId: String(student) }
    : { platform: "discord", userId: String(10n ** 17n + BigInt(student)) };

export const topicName = (index: number): string => `Topic number ${index}`;

const PROGRESS = Object.keys(
  replay([{ source: "test", day: 0, mark: { kind: "percent", percent: 85 } }], DEFAULT_RULES) ?? {},
);
const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** Adds students in bulk. Their stored state is what replay gives, and about a third of their topics are due. */
export function addStudents(db: Db, count: number, topicsEach = TOPICS_EACH, marksEach = 2): number {
  const client = db.$client;
  const first = Number(client.prepare("select ifnull(max(id), 0) + 1 from students").pluck().get());
  client.exec(`
      with recursive each(id) as (select ${first} union all select id + 1 from each where id < ${first + count - 1})
      insert into students (id, zone, day_start_hour, rule_set, pass_mark, starting_ease, target, daily_limit, rest_days,
        reminder_minute, reminder_days, reminders_on, unanswered_count, latest_mark_day)
      select id, 'UTC', 4, 'standard', 70, 250, 0.7, 6, 0, 1080, 127, 1, 0, ${TODAY - 1} from each;
      insert into accounts (student_id, platform, user_id, gets_reminders, next_reminder_at)
      select id, iif(id % 2, 'telegram', 'discord'), iif(id % 2, id, 100000000000000000 + id), 1, ${NOW + DAY_MS}
      from students where id >= ${first};
      insert into study_days (student_id, day, topic_ids, points, total_points, streak, safe_until_day) select id, ${TODAY - 1}, '[]', 40, 40, 1, ${TODAY} from students where id >= ${first};`);
  addTopics(db, [first, first + count - 1], topicsEach, marksEach);
  return first;
}

/** Gives the same topics to each student from `first` to `last`, with marks up to the day before `today`. */
export function addTopics(
  { $client: client }: Db,
  [first, last]: number[],
  topicsEach: number,
  marksEach: number,
  today = TODAY,
): void {
  const firstTopic = Number(client.prepare("select ifnull(max(id), 0) + 1 from topics").pluck().get());
  const columns = PROGRESS.map(snakeCase).join();
  client.exec(`create temp table template (n, name, name_key, ${columns}); create temp table marks (n, day)`);
  client.transaction(() => {
    const template = client.prepare(`insert into template values (?, ?, ?, ${PROGRESS.map(() => "?").join()})`);
    const mark = client.prepare("insert into marks values (?, ?)");
    for (let n = 0; n < topicsEach; n++) {
      const days = Array.from({ length: marksEach }, (_, index) => today - 1 - (n % 8) - (marksEach - 1 - index));
      const progress =
        replay(
          days.map((day) => ({ source: "test", day, mark: { kind: "percent", percent: 85 } })),
          DEFAULT_RULES,
        ) ?? {};
      template.run(
        n,
        topicName(n),
        `topicnumber${n}`,
        ...PROGRESS.map((name) => (name === "lastMark" ? "85%" : Number(progress[name]))),
      );
      for (const day of days) mark.run(n, day);
    }
    client.exec(`
      insert into topics (id, student_id, slug, name, name_key, subject, section, ${columns})
      select ${firstTopic} + (id - ${first}) * ${topicsEach} + n, id, name_key, name, name_key, 'Subject ' || cast(n % 4 as integer), '', ${columns}
      from students cross join template where id between ${first} and ${last};
      insert into history (topic_id, day, source, value, recorded_at)
      select ${firstTopic} + (id - ${first}) * ${topicsEach} + n, day, 'test', '85%', day * ${DAY_MS}
      from students cross join marks where id between ${first} and ${last};
      update topics set last_entry_id = (select max(id) from history where topic_id = topics.id) where id >= ${firstTopic};
      drop table template; drop table marks`);
  })();
  client.pragma("wal_checkpoint(truncate)");
}

export function populate(path: string, count: number): void {
  const db = openDatabase(path);
  db.$client.pragma("synchronous = off");
  addStudents(db, count);
  db.$client.close();
}
