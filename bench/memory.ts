import { allLanguages } from "../dist/language/languages.js";
import { openDatabase } from "../dist/store/connection.js";
import { grouped, percentile, type Result } from "./measure.js";
import { DUE_LIST, TOPICS_EACH, topicName } from "./population.js";
import { ask, megabytes, served } from "./served.js";

const AT_ONCE = 20;
/** Rate limits and discord.js keep something about each user for a minute or two, so memory first has to fill. */
const FULL_WARM_UP_MS = 120_000;

const LANGUAGES = allLanguages();
const RECEIPT = /17\/20 \(85\s?%\)/;
/** In another language, a list is told from a failure by the topic that it names. */
const ANY_DUE_LIST = new RegExp(`${DUE_LIST.source}|${topicName(0).slice(0, -1)}`);

const languageOf = (student: number): string => LANGUAGES[Math.floor(student / 4) % LANGUAGES.length] ?? "en";

function shareOutLanguages(databasePath: string): void {
  const { $client: client } = openDatabase(databasePath);
  client.function("language_of", (id) => languageOf(Number(id)));
  client.exec("update students set language = language_of(id)");
  client.close();
}

export async function memoryOverCommands(databasePath: string, studentCount: number): Promise<Result[]> {
  shareOutLanguages(databasePath);
  const { discord, telegram, start, person } = await served(databasePath);
  const run = await start();
  const idle = megabytes(run, "VmRSS");
  let sent = 0;
  async function sendRound(): Promise<void> {
    // Telegram's 30 replies a second would make an even share take an hour, so it gets one command in a hundred.
    const students = Array.from(
      { length: AT_ONCE },
      (_, index) => 2 * (sent + index + 1) - Number((sent + index) % 100 === 0),
    );
    await Promise.all(
      students.map((student, index) =>
        index % 2 && student <= studentCount
          ? ask(person(student), "/due", ANY_DUE_LIST)
          : ask(person(student), `/log ${topicName(sent % TOPICS_EACH)} 17/20`, RECEIPT),
      ),
    );
    for (const standIn of [discord, telegram]) standIn.calls.length = 0;
    discord.messages.length = 0;
    discord.exchanges.clear();
    sent += AT_ONCE;
  }
  const warmUpMs = FULL_WARM_UP_MS * Math.min(1, studentCount / 100_000);
  for (const end = performance.now() + warmUpMs; performance.now() < end; ) await sendRound();
  const sizes: number[] = [];
  for (const last = sent + studentCount; sent < last; ) {
    await sendRound();
    if (sent % (studentCount / 100) === 0) sizes.push(megabytes(run, "VmRSS"));
  }
  const peak = megabytes(run, "VmHWM");
  for (let student = 2; student <= 200; student += 2) {
    const command = student % 4 ? "/stats" : `/topic ${topicName(1)}`;
    if (!(await ask(person(student), command, /85\s?%/)).file) throw new Error(`${command} gave no picture`);
  }
  const withPictures = megabytes(run, "VmHWM");
  run.child.kill("SIGTERM");
  await run.exited;
  const [early, late] = [sizes.slice(0, 20), sizes.slice(-20)].map((part) => percentile(part, 0.5)) as [number, number];
  return [
    {
      work: `Peak memory over ${grouped(studentCount)} commands from distinct users, in ${LANGUAGES.length} languages`,
      figure: `${peak} MB`,
      floor: `${idle} MB idle`,
      target: "under 200 MB",
      isMet: peak < 200,
    },
    {
      work: "Its median over the first fifth, and over the last",
      figure: `${early} MB, ${late} MB`,
      floor: "",
      target: "within 5%",
      isMet: late <= 1.05 * early,
    },
    {
      work: "Peak after 100 pictures more",
      figure: `${withPictures} MB`,
      floor: "",
      target: "under 200 MB",
      isMet: withPictures < 200,
    },
  ];
}
