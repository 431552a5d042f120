import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { terminalCaller, terminalGroupChat } from "../adapters/terminal/terminal.js";
import { command, line } from "../chat/reply.js";
import { dateWords, timeWords } from "../language/dates.js";
import { english } from "../language/translator.js";
import { nameKey, readPath, readPathList } from "../parsing/names.js";
import { readQuestion, splitAtArrows } from "../parsing/questions.js";
import { isStarted } from "../planning/topic.js";
import { type Day, MINUTE_MS } from "../scheduling/day.js";
import { instantInStudyDay } from "../scheduling/study-day.js";
import { contextFor, type StudentContext } from "../study/core/context.js";
import { readTopics } from "../study/core/records.js";
import type { Services } from "../study/core/services.js";
import { createCourse } from "../study/courses/create.js";
import { followCourse, shareWithTeachers } from "../study/courses/follow.js";
import { namedFollowers } from "../study/courses/listing.js";
import { coursesInReach } from "../study/courses/reach.js";
import { sendMarks } from "../study/courses/send-marks.js";
import { addExam } from "../study/exams/edit.js";
import { setPosts } from "../study/groups/admin.js";
import { groupAt } from "../study/groups/group.js";
import { joinGroup, setOptIn } from "../study/groups/membership.js";
import { recordMarks } from "../study/marks/record.js";
import { addQuestion } from "../study/questions/edit.js";
import { setReminderTime } from "../study/reminders/reminders.js";
import { listToday } from "../study/today/list.js";
import { addTopics } from "../study/topics/add.js";
import { type App, configOf, type Flags, withApp } from "./app.js";
import { chat } from "./chat.js";

const SYLLABUS = readPathList(`Chemistry > Reactions > Acids and bases; Moles; Rates of reaction; Electrolysis
  Chemistry > Bonding > Ionic bonds; Covalent bonds; Metals
  Biology > Cells > Osmosis; Enzymes; Mitosis
  Biology > Plants > Photosynthesis; Transpiration`);
const QUESTIONS = [
  "Acids and bases -> What is a solution of pH 7? -> Neutral -> Acidic -> Alkaline",
  "Acids and bases -> Which gas do acids give off with a carbonate? -> Carbon dioxide; CO2",
  "Acids and bases -> Which ion makes a solution acidic? -> H⁺ -> OH⁻ -> Na⁺ -> Cl⁻",
  "Osmosis -> What crosses the membrane in osmosis? -> Water",
];
/** The last pattern answers the first question with its first choice. */
const FIRST_MINUTE = ["/start", /GCSE/, /Biology/, /Next/, /^(May|June|October) /, /20 min/, /60%/, /./];
const COURSE = "Chemistry";
/** It gives the teacher something to reteach. */
const HARD_TOPIC = "Electrolysis";
const YOU = "You";
/** Each sample student misses every nth day. */
const CLASSMATES = { Otter: 30, Wren: 9, Heron: 5, Badger: 3, Lynx: 2 };
const SCORES = [17, 19, 15, 18, 7, 16, 20, 14, 18, 17, 4];
const DAYS_OF_HISTORY = 24;
const DAYS_TO_EXAM = 21;
const REMINDER_MINUTE = 18 * 60;
const MOST_DAYS_TO_SKIP = 365;

/** A chat on a throw-away database, whose sample students were made by the real service, a day at a time. */
export async function demo(flags: Flags): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "ebbing-demo-"));
  try {
    await withApp(configOf({ ...flags, db: join(folder, "demo.db") }), flags, runDemo);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function runDemo(app: App): Promise<void> {
  let offsetMs = 0;
  const services: Services = { ...app.services, clock: () => app.services.clock() + offsetMs };
  const context = (name = YOU): StudentContext => contextFor(services, terminalCaller(name));
  const travelTo = (day: Day, minuteOfDay: number): void => {
    offsetMs = instantInStudyDay(day, minuteOfDay, context()) + MINUTE_MS - app.services.clock();
  };
  const liveThrough = (day: Day, students: Record<string, number>): void => {
    travelTo(day, REMINDER_MINUTE - 60);
    for (const [name, nth] of Object.entries(students)) if (day % nth !== 0) revise(context(name));
  };

  const { today } = context();
  const questions = QUESTIONS.map(splitAtArrows).map(([topic = "", prompt = "", answer = "", ...wrong]) => ({
    topic,
    question: readQuestion(prompt, answer, wrong),
  }));
  const topics = SYLLABUS.filter(({ subject }) => subject === COURSE).map((topic) => ({
    ...topic,
    questions: questions.flatMap(({ topic: name, question }) => (name === topic.name ? question : [])),
  }));
  createCourse(context(YOU), terminalGroupChat(YOU), { name: COURSE, topics }, YOU);
  for (const name of [YOU, ...Object.keys(CLASSMATES)]) {
    const groupChat = terminalGroupChat(name);
    addTopics(context(name), SYLLABUS);
    joinGroup(context(name), groupChat, name === YOU ? name : `${name} (sample)`);
    setOptIn(context(name), groupAt(context(name), groupChat)?.id ?? 0, { shares: true });
    const [course] = coursesInReach(context(name), "reader", groupChat);
    if (course && name !== YOU) {
      followCourse(context(name), course, { callerName: `${name} (sample)`, unnamedExam: "" });
      shareWithTeachers(context(name), course, name === "Lynx");
    }
  }
  // You have had a few days off, so that there is something to do.
  for (let day = today - DAYS_OF_HISTORY; day <= today; day++) {
    liveThrough(day, day < today - 3 ? { ...CLASSMATES, [YOU]: 6 } : CLASSMATES);
  }
  giveSampleMarks(context(YOU));
  for (const { topic, question } of questions) addQuestion(context(YOU), readPath(topic), question);
  addExam(context(YOU), { name: "Chemistry", day: today + DAYS_TO_EXAM, subjects: [] });
  setReminderTime(context(YOU), REMINDER_MINUTE);
  setPosts(context(YOU), terminalGroupChat(YOU), "weekly");

  function skip(typed: string): string | undefined {
    const [isSkip, count] = /^\/skip\b\s*(.*)$/.exec(typed.trim()) ?? [];
    if (!isSkip) return undefined;
    const days = Number(count || 1);
    if (!Number.isInteger(days) || days < 1 || days > MOST_DAYS_TO_SKIP) {
      return `Give a number of days, from 1 to ${MOST_DAYS_TO_SKIP}. For example: /skip 3`;
    }
    const { today: from, student } = context();
    for (let day = from + 1; day <= from + days; day++) liveThrough(day, CLASSMATES);
    const minute = student.reminderMinute ?? REMINDER_MINUTE;
    travelTo(from + days, minute);
    return `⏩ It’s now ${dateWords(from + days, from, english)}, just after ${timeWords(minute, english)}.`;
  }

  const caller = terminalCaller(YOU);
  await chat({ ...app, services }, caller, {
    scenes: [
      { title: "A new student's first minute", caller: terminalCaller("Newcomer"), steps: FIRST_MINUTE },
      { title: "You, three weeks in", caller, steps: ["/leaderboard month", "/due"] },
    ],
    greeting: [
      "This is a sample student in a sample class, and nothing is kept. Type a button's number to press it.",
      line`${command("/skip")} jumps to tomorrow's reminder, and ${command("/skip 7")} a week on. ${command("/quiz Acids and bases")} asks real questions, ${command("/course report")} shows the teacher's side, and ${command("/help")} lists the rest. Ctrl+D leaves.`,
    ],
    intercept: skip,
  });
}

function revise(context: StudentContext): void {
  const listed = listToday(context).required.map(({ topic }) => topic);
  const marks = (listed.length > 0 ? listed : readTopics(context).filter(isStarted).slice(0, 1)).map((topic) => {
    const usual = SCORES[(topic.id * 3 + topic.lastEntryId) % SCORES.length] ?? 0;
    const score = topic.name === HARD_TOPIC ? Math.round(0.6 * usual) : usual;
    return { topic, mark: { kind: "score", score, outOf: 20 } as const, day: context.today };
  });
  if (marks.length > 0) recordMarks(context, marks);
}

/** Three tests, of which the last student misses two. */
function giveSampleMarks(context: StudentContext): void {
  const [course] = coursesInReach(context, "teacher", undefined);
  if (!course) return;
  const names = [
    ...SYLLABUS.filter(({ subject, name }) => subject === COURSE && name !== HARD_TOPIC)
      .slice(0, 2)
      .map(({ name }) => name),
    HARD_TOPIC,
  ];
  const tests = names.map((name, index) => ({
    name,
    heading: nameKey(name),
    outOf: 20,
    day: context.today - 21 + 7 * index,
  }));
  const students = namedFollowers(context, course.id).map(({ id, name }, rank, { length }) => ({
    name,
    followerId: id,
    cells: tests
      .slice(0, rank === length - 1 ? 1 : 3)
      .map((_, test) => ({ test, value: 19 - 2 * rank - (test === 2 ? 6 : test) })),
  }));
  sendMarks(context, course, { tests, students }, { draftId: 0, key: "" });
}
