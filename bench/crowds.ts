import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { english } from "../src/language/translator.js";
import { closeDatabase, openDatabase } from "../src/store/connection.js";
import { createRandom } from "../test/support/random.js";
import { workersOf } from "../test/support/served.js";
import { grouped, ms, type Result } from "./measure.js";
import { addStudents, RECEIPT, TODAY, topicName } from "./population.js";
import { served } from "./served.js";

/** A message as long as this is read in a lane. */
const MARKS_IN_A_LONG_LOG = 12;

/** Many students with large histories log at once, and then again while the lanes' processes are killed at random. */
export async function crowds(databasePath: string, studentCount: number): Promise<Result[]> {
  const count = studentCount / 250;
  const db = openDatabase(databasePath);
  const first = addStudents(db, count, 600, 5);
  closeDatabase(db);
  const { start, person } = await served(databasePath);
  const run = await start();
  const people = Array.from({ length: count }, (_, index) => person(first + index));
  const countExact = (marksEach: number): number => {
    const client = new Sqlite(databasePath, { readonly: true });
    const counts = client
      .prepare(
        "select count(*) from history join topics on topics.id = topic_id where student_id between ? and ? and day = ? group by student_id",
      )
      .pluck()
      .all(first, first + count - 1, TODAY);
    client.close();
    return counts.filter((stored) => stored === marksEach).length;
  };

  const began = performance.now();
  const receipts = await Promise.all(people.map((me) => me.send(`/log ${topicName(1)} 17/20`)));
  const time = performance.now() - began;
  const recorded = Math.min(countExact(1), receipts.filter(({ text }) => RECEIPT.test(text)).length);

  const random = createRandom(11);
  let [kills, isOver] = [0, false];
  const killing = (async () => {
    for (; !isOver; await sleep(200 + 2_500 * random())) {
      for (const pid of workersOf(run)) kills += Number(process.kill(pid, "SIGKILL"));
    }
  })();
  const marks = Array.from({ length: MARKS_IN_A_LONG_LOG }, (_, index) => `${topicName(index + 2)} 17/20`);
  const replies = await Promise.all(people.map((me) => me.send(`/log ${marks.join(", ")}`)));
  isOver = true;
  await killing;
  const others = replies.filter(({ text }) => !RECEIPT.test(text));
  const failures = others.filter(({ text }) => text !== english.text("dispatch.replyLost"));
  for (const { text } of failures) console.error(`  A student was told: ${text}`);
  const [failedCount, lostCount] = [failures.length, others.length - failures.length];
  const exact = countExact(1 + MARKS_IN_A_LONG_LOG);
  run.child.kill("SIGTERM");
  await run.exited;
  return [
    {
      work: `${grouped(count)} students of 600 topics logging at once`,
      figure: `${recorded} recorded`,
      floor: `${ms(time)} until all are answered, at Telegram's pace`,
      target: "all",
      isMet: recorded === count,
    },
    {
      work: "The same with long messages, while the lane's process is killed at random",
      figure: `${exact} stored once, ${failedCount} told of a failure`,
      floor: `${kills} kills, ${lostCount} receipts lost`,
      target: "all, and none",
      isMet: exact === count && failedCount === 0 && kills > 0,
    },
  ];
}
