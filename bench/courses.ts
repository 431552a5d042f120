import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { upload } from "../test/support/files.js";
import { DiscordPerson } from "../test/support/people.js";
import { grouped, ms, type Result, underMs } from "./measure.js";
import { DUE_LIST, topicName } from "./population.js";
import { ask, longestHoldSinceAsked, served } from "./served.js";

const TEACHER = 900_008;
const TESTS = 40;

const nameOf = (student: number): string => `Student ${student}`;

/** A course with many followers, of whom some are in a gradebook. */
export async function bigCourse(databasePath: string, studentCount: number): Promise<Result[]> {
  const [followerCount, rowCount] = [Math.min(studentCount / 20, 5_000), Math.min(studentCount / 100, 300)];
  const { discord, start, person } = await served(databasePath);
  const run = await start({ METRICS_PORT: "0" });
  const teacher = new DiscordPerson(discord, TEACHER);
  const tests = Array.from({ length: TESTS }, (_, index) => topicName(index));
  await ask(teacher, `/course new Course -> ${tests.join("; ")}`, /40 topics/);

  // The followers are written directly, with their rows confirmed, and each gets the topics at their first command.
  const firstId = studentCount - followerCount;
  const client = new Sqlite(databasePath);
  client
    .prepare(
      `insert into followers (course_id, student_id, is_active, name, sheet_name)
       select (select max(id) from courses), id, 1, 'Student ' || id, 'Student ' || id from students where id > ? and id <= ?`,
    )
    .run(firstId, studentCount);
  const students = Array.from({ length: rowCount }, (_, index) => firstId + 1 + index);
  const rows = students.map((student) => [nameOf(student), ...tests.map((_, test) => (student + test) % 21)]);
  const sheet = [["Student", ...tests.map((name) => `${name} /20`)], ...rows].join("\n");
  await ask(person(1), "/due", DUE_LIST);

  async function held(work: string, act: () => Promise<unknown>): Promise<Result> {
    await longestHoldSinceAsked(run);
    await sleep(500);
    await longestHoldSinceAsked(run);
    const began = performance.now();
    await act();
    const time = performance.now() - began;
    await sleep(30);
    return underMs(
      `The longest hold on the event loop, for ${work}`,
      await longestHoldSinceAsked(run),
      `${ms(time)} in all`,
      100,
    );
  }
  const results = [
    await held(`an edit to a course with ${grouped(followerCount)} followers`, () =>
      ask(teacher, "/course add One more", new RegExp(`Its ${grouped(followerCount)} followers`)),
    ),
    await held(`a gradebook of ${rowCount} students by ${TESTS} tests, read and sent`, async () => {
      await ask(teacher, "/course marks", new RegExp(`${grouped(rowCount * TESTS)} new`), upload(sheet));
      await teacher.press(/^Send/);
    }),
    await held("delivering those topics and marks to 20 of them", async () => {
      for (const student of students.slice(0, 20)) await ask(person(student), "/due", /entered your marks/);
    }),
  ];
  client.prepare("delete from followers where student_id > ?").run(firstId + rowCount);
  client.exec("update followers set shares = 1 where id % 2");
  const began = performance.now();
  await ask(teacher, "/course report", new RegExp(`${rowCount} students · ${TESTS} tests.*lowest first`, "s"));
  results.push(
    underMs(
      `The report for those ${rowCount} students, half of whom share, with its picture`,
      performance.now() - began,
      "",
      1_000,
    ),
    await held("that report", () => ask(teacher, "/course report", /lowest first/)),
  );
  run.child.kill("SIGTERM");
  await run.exited;
  client.exec("pragma foreign_keys = on; delete from courses").close();
  return results;
}
