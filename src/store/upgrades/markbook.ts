// This runs after migration 0017. Like that, it must never change once it is released, so it imports nothing else of ours.
import type Sqlite from "better-sqlite3";

interface GivenRow {
  course_id: number;
  follower_id: number;
  revision: number;
  key: string;
  topic_id: number;
  topic_name: string;
  day: number;
  mark: string | null;
}

const FEWEST_IN_AN_AVERAGE = 5;

export function moveMarksToMarkbook(client: Sqlite.Database): void {
  chooseTeachers(client);
  closeUnnamedTests(client);
  moveGivenMarks(client);
  // Each follower's next command notes where sharing starts, as nothing says which marks were made within the course.
  client.exec(`update followers set revision = -1, group_id = (select members.group_id from members
      join groups on groups.id = members.group_id join courses on courses.group_id in (groups.id, groups.partner_id)
      where courses.id = course_id and courses.code is null and members.student_id = followers.student_id);
    update followers set sheet_name = null, sheet_id = null where not is_active`);
}

/** The teacher is the owner, or whoever an undo step shows to have made it, or else the only admin who ever ran it. */
function chooseTeachers(client: Sqlite.Database): void {
  client.exec(`
    insert into teachers (course_id, student_id, name)
    select id, student_id, '' from (select courses.id, coalesce(courses.student_id,
      (select changes.student_id from changes, json_each(reversal) step where label like '%"verb":"make"%'
        and step.value ->> '$.edit.courseId' = courses.id and step.value ->> '$.edit.from' = 0),
      (select iif(count(distinct accounts.student_id) = 1, accounts.student_id, null) from admins
        join accounts on accounts.id = account_id join groups on groups.id = admins.group_id
        where courses.group_id in (groups.id, groups.partner_id))) as student_id from courses)
    where student_id not null;
    update courses set student_id = null`);
}

/** Their takers were promised that only an average of five or more would be seen, so that is all that is kept. */
function closeUnnamedTests(client: Sqlite.Database): void {
  const topicName = `ifnull((select topic.value ->> 'name' from course_versions, json_each(content, '$.topics') topic
    where course_id = class_tests.course_id and topic.value ->> 'id' = topic_id order by course_versions.id desc), '')`;
  const [score, outOf] = ["cast(value as real)", "cast(substr(value, instr(value, '/') + 1) as real)"];
  client.exec(`update class_tests set kind = iif(out_of is null, 'quiz', 'entered'), due_day = day - 1, name = ${topicName},
    topics = json_array(json_object('id', topic_id, 'name', ${topicName})),
    unnamed = (select json_object('count', count(*), 'percent',
        iif(count(*) >= ${FEWEST_IN_AN_AVERAGE}, avg(iif(value like '%/%', 100 * ${score} / ${outOf}, ${score})), null))
      from test_takers join history on history.id = entry_id
      where test_id = class_tests.id and source = 'test' and value glob '[0-9]*')`);
}

/** Marks that share a key are one test, which takes the topic and the day of the latest of them. */
function moveGivenMarks(client: Sqlite.Database): void {
  const rows = client
    .prepare(
      "select course_id, given_marks.* from given_marks join followers on followers.id = follower_id order by given_marks.id",
    )
    .all() as GivenRow[];
  const addTest =
    client.prepare(`insert into class_tests (course_id, topic_id, name, heading, topics, out_of, day, code)
    values (?, 0, ?, ?, ?, ?, ?, '')`);
  const tests = new Map<string, { id: number; day: number }>();
  const latest = new Map(rows.map((row) => [`${row.course_id} ${row.key}`, row]));
  const marked = new Map<string, GivenRow>(
    rows.flatMap((row) => (row.mark === null ? [] : [[`${row.course_id} ${row.key}`, row] as const])),
  );
  for (const [key, last] of latest) {
    const { course_id, topic_id, topic_name, day, mark } = marked.get(key) ?? last;
    const heading = last.key.replace(/ \d* \d+(\n\d+)?$/, "");
    const name = heading === topic_name.toLowerCase().replaceAll(" ", "") ? topic_name : `${topic_name} (${heading})`;
    const topics = JSON.stringify([{ id: topic_id, name: topic_name }]);
    const outOf = mark?.includes("/") ? Number(mark.split("/")[1]) : null;
    tests.set(key, { id: Number(addTest.run(course_id, name, heading, topics, outOf, day).lastInsertRowid), day });
  }
  const addResult = client.prepare("insert into results (test_id, follower_id, revision, mark) values (?, ?, ?, ?)");
  for (const { course_id, key, follower_id, revision, mark } of rows)
    addResult.run(tests.get(`${course_id} ${key}`)?.id, follower_id, revision, mark);

  const followers = client.prepare("select id, course_id, delivered from followers where delivered <> '{}'").raw();
  const save = client.prepare("update followers set delivered = ? where id = ?");
  for (const [id, courseId, text] of followers.all() as [number, number, string][]) {
    const delivered = Object.entries<{ topicId: number }>(JSON.parse(text)).map(([key, mark]) => {
      const test = tests.get(`${courseId} ${key}`);
      return test ? [`${test.id} ${mark.topicId}`, { ...mark, day: test.day }] : [key, mark];
    });
    save.run(JSON.stringify(Object.fromEntries(delivered)), id);
  }
}
