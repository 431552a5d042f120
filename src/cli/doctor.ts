import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Config } from "../config.js";
import { OperatorError } from "../core/operator-error.js";
import { excerpt } from "../core/text.js";
import { english } from "../language/translator.js";
import { damageIn } from "../store/integrity.js";
import { type Audit, auditing } from "../study/account/audit.js";
import { countStudentsDatedAhead, mendFutureDates } from "../study/account/clock-faults.js";
import { contextFor } from "../study/core/context.js";
import type { Services } from "../study/core/services.js";
import { becomeTeacher, listUntaughtCourses } from "../study/courses/teachers.js";
import { callerNamed, configOf, type Flags, findEnvPath, withApp } from "./app.js";
import { IF_THE_BOT_RUNS } from "./backups.js";
import { asTyped } from "./command-name.js";
import { checkToken, HOW_TO_ADD_A_TOKEN, platformsIn } from "./platforms.js";

export interface Mends {
  rebuild?: boolean;
  mendDates?: boolean;
  /** Such as `3=discord:1234`. */
  teacher?: string;
}

const STUDENTS_PER_PROGRESS_LINE = 10_000;

const say = (verdict: "ok" | "note" | "FAIL", text: string): void =>
  console.log(`${verdict.padEnd(5)} ${asTyped(text)}`);

function fail(text: string): void {
  say("FAIL", text);
  process.exitCode = 1;
}

/** Goes on after a failed check wherever it can, so that one run shows everything. */
export async function doctor(flags: Flags, mends: Mends): Promise<void> {
  checkEnvName();
  try {
    await checkAll(configOf(flags), flags, mends);
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    fail(error.message);
  }
}

async function checkAll(
  config: Config,
  flags: Flags,
  { rebuild = false, mendDates = false, teacher }: Mends,
): Promise<void> {
  say(
    "ok",
    `Settings. The default zone is ${config.defaultZone}, and ${config.allowList ? "only the allow-list" : "anyone"} may use the bot.`,
  );
  checkAllowList(config);
  checkOperator(config);
  await checkTokens(config);

  const path = resolve(config.databasePath);
  if (!existsSync(path))
    return say("note", `There is no database at ${path} yet, so none was checked. ${IF_THE_BOT_RUNS}`);
  await withApp(config, flags, async ({ services }) => {
    const damage = damageIn(services.db.$client);
    if (damage.length > 0)
      return fail(`The database is damaged: ${damage.join("; ")}. Put a backup in its place with ebbing restore.`);
    say("ok", `The database ${path} is sound.`);
    await checkDates(services, mendDates);
    checkTeachers(services, teacher);
    checkStoredState(services, rebuild);
  });
}

function checkAllowList({ allowList }: Config): void {
  for (const id of allowList?.groups.filter((group) => /^telegram:\d/.test(group)) ?? [])
    fail(`ALLOWED_GROUPS has ${id}, but a Telegram group's id is negative. Did you mean ${id.replace(":", ":-")}?`);
  for (const id of allowList?.users.filter((user) => user.includes("-")) ?? [])
    fail(`ALLOWED_USERS has ${id}, which is a group's id. Move it to ALLOWED_GROUPS.`);
}

async function checkDates(services: Services, mends: boolean): Promise<void> {
  const count = countStudentsDatedAhead(services);
  if (mends) await mendFutureDates(services, true);
  if (count === 0) return say("ok", "No mark or reminder is dated in the future.");
  if (mends) return say("ok", `Moved the future marks and reminders of ${students(count)} to today.`);
  const now = new Date(services.clock()).toISOString();
  fail(
    `Marks or reminders of ${students(count)} are dated in the future. If the clock (${now}) is right, mend them with: ebbing doctor --mend-dates`,
  );
}

function checkTeachers(services: Services, given: string | undefined): void {
  if (given !== undefined) {
    const [id, user = ""] = given.split("=");
    const course = listUntaughtCourses(services).find((each) => String(each.id) === id);
    if (!course || !user)
      throw new OperatorError(
        `--teacher needs the number of a course that has no teacher, and a user, such as 3=discord:1234.`,
      );
    const context = contextFor(services, callerNamed(user));
    if (context.student.id === 0)
      throw new OperatorError(`${user} has never used this bot. They can see their id with /privacy.`);
    becomeTeacher(context, course.id, "");
    say("ok", `${user} is now the teacher of course ${id}.`);
  }
  for (const { id, name } of listUntaughtCourses(services))
    say(
      "note",
      `Course ${id}, “${excerpt(name)}”, has no teacher. Name one with: ebbing doctor --teacher ${id}=discord:ID`,
    );
}

async function checkTokens(config: Config): Promise<void> {
  if (platformsIn(config).length === 0) say("note", `No bot token is set. ${HOW_TO_ADD_A_TOKEN}`);
  for (const platform of platformsIn(config))
    await checkToken(config, platform).then(
      ({ name }) => say("ok", `The ${platform} token belongs to ${name}.`),
      ({ message }) => fail(message),
    );
}

/** Notepad adds .txt to a name unasked, and Windows then hides it. */
function checkEnvName(): void {
  const path = findEnvPath();
  if (!existsSync(`${path}.txt`)) return;
  if (existsSync(path))
    say("note", `${path}.txt is not read, as the settings are in ${path}. Delete it, in case it holds a token.`);
  else fail(`${path}.txt is not read. Rename it to ${path}, or run: ebbing setup`);
}

function checkOperator(config: Config): void {
  const { contact, privacyUrl } = config.operator;
  if (!contact) say("note", "OPERATOR_CONTACT is not set, so /privacy cannot say who holds your students' data.");
  if (!privacyUrl)
    say(
      "note",
      "PRIVACY_URL is not set. Both platforms ask a bot for a privacy policy, which docs/privacy.md can start.",
    );
}

const students = (count: number): string => (count === 1 ? "1 student" : `${count.toLocaleString("en")} students`);

function checkStoredState(services: Services, rebuilds: boolean): void {
  let audit: Audit = { students: 0, topics: 0, staleStudents: 0 };
  for (audit of auditing(services, rebuilds)) {
    if (audit.students > 0 && audit.students % STUDENTS_PER_PROGRESS_LINE === 0)
      console.error(`      ${students(audit.students)} checked…`);
  }
  const stale = students(audit.staleStudents);
  const topics = english.text("common.topicCount", { count: audit.topics });
  if (audit.staleStudents === 0) say("ok", `Stored state equals replay, for ${topics} of ${students(audit.students)}.`);
  else if (rebuilds) say("ok", `Rebuilt the stored state of ${stale} from their history.`);
  else fail(`Stored state differs from replay for ${stale}. To mend it: ebbing doctor --rebuild`);
}
