import type Sqlite from "better-sqlite3";

// A release's fixture records these, so each must give the same rows for the same facts in every release.
const FACTS = {
  topic: `select topics.id, student_id, name, subject, section, ifnull(note, prompt), iif(note is null, answer, null),
    is_known, is_archived, not_before_day from topics left join questions on topic_id = topics.id`,
  mark: "select topic_id, day, source, value from history",
  exam: "select student_id, name, day, subjects from exams",
  pause: "select student_id, first_day, last_day from pauses",
  settings: `select id, zone, day_start_hour, rule_set, pass_mark, starting_ease, target, daily_limit, rest_days,
    reminder_minute, reminder_days, reminders_on from students`,
  account: "select platform, user_id, student_id, gets_reminders from accounts",
  member: "select group_id, student_id, shares from members",
  group: "select id, zone, first_counted_day, partner_id from groups",
  syllabus: "select group_id from courses join course_versions on course_versions.id = version_id where not is_ended",
};

/** What students have told the bot, a line a row. */
export function factsIn(client: Sqlite.Database): Set<string> {
  return new Set(
    Object.entries(FACTS).flatMap(([kind, sql]) =>
      client
        .prepare(sql)
        .raw()
        .all()
        .map((row) => `${kind} ${row.join("|")}`),
    ),
  );
}

/** The rows that have gone, and then those that have come. */
export function differences(before: Set<string>, after: Set<string>): string[] {
  const only = (these: Set<string>, others: Set<string>) => [...these].filter((fact) => !others.has(fact)).sort();
  return [...only(before, after).map((fact) => `- ${fact}`), ...only(after, before).map((fact) => `+ ${fact}`)];
}
