import type { Day } from "../scheduling/day.js";
import { retentionOn } from "../scheduling/retention.js";
import { type Calendar, isDayOff } from "./calendar.js";
import type { PlannedTopic } from "./topic.js";

export interface Exam {
  day: Day;
  /** Spelt as the topics spell them. Null covers everything. */
  subjects: readonly string[] | null;
}

/** The topics whose next exam is on one day, and how hard time presses on them. */
export interface Run<T> {
  examDay: Day;
  topics: T[];
  unstartedCount: number;
  studyDaysLeft: number;
  /** The reviews that there should be time for, less those that earlier exams need. */
  places: number;
  /** `steady` is plain spaced repetition, `hurried` starts new topics first, and `final` goes over everything. */
  phase: "steady" | "hurried" | "final";
}

export interface Runs<T> {
  runs: Run<T>[];
  /** Those that are not resting after their exam, in syllabus order. */
  current: readonly T[];
}

export const FURTHEST_EXAM_DAYS: number = 2 * 366;

/** Students miss days. */
const SHARE_OF_DAYS_KEPT = 0.85;
/** After its first sitting, before it can be left for long. */
const REVIEWS_A_NEW_TOPIC_NEEDS = 3;
/** Lets a final pass survive a missed day, however few the topics. */
const SPARE_DAYS = 1;
const STRONG_EASE = 250;

export function covers({ subjects }: Exam, { subject }: Pick<PlannedTopic, "subject">): boolean {
  return subjects === null || subjects.includes(subject);
}

/** It can do without another review before the exam. */
export function isStrongOn(examDay: Day, { progress }: PlannedTopic, target: number): boolean {
  return progress !== null && progress.ease >= STRONG_EASE && retentionOn(progress, examDay) >= target;
}

function countStudyDays(calendar: Calendar, from: Day, before: Day): number {
  let count = 0;
  for (let day = from; day < before; day++) if (!isDayOff(calendar, day)) count++;
  return count;
}

/** `exams` come soonest first. A topic whose exams are over rests while there are others to work for. */
export function runsOf<T extends PlannedTopic>(
  topics: readonly T[],
  exams: readonly Exam[],
  today: Day,
  dailyLimit: number,
  calendar: Calendar,
): Runs<T> {
  if (!exams.some(({ day }) => day >= today)) return { runs: [], current: topics };
  const byDay = new Map<Day, T[]>(exams.flatMap(({ day }) => (day > today ? [[day, []]] : [])));
  const homes = new Map<string, T[] | "rests" | "no exam">();
  const homeOf = (topic: T): T[] | "rests" | "no exam" => {
    const own = exams.filter((exam) => covers(exam, topic));
    return byDay.get(own.find(({ day }) => day > today)?.day ?? today) ?? (own.length > 0 ? "rests" : "no exam");
  };
  const current = topics.filter((topic) => {
    const home = homes.get(topic.subject) ?? homeOf(topic);
    homes.set(topic.subject, home);
    if (typeof home !== "string") home.push(topic);
    return home !== "rests";
  });

  const runs: Run<T>[] = [];
  let [from, studyDaysLeft, spokenFor] = [today, 0, 0];
  for (const [examDay, own] of byDay) {
    studyDaysLeft += countStudyDays(calendar, from, examDay);
    from = examDay;
    const room = SHARE_OF_DAYS_KEPT * dailyLimit * studyDaysLeft;
    const places = room - Math.min(spokenFor, room);
    const unstartedCount = own.reduce((count, { progress }) => count + (progress ? 0 : 1), 0);
    const needed = own.length + REVIEWS_A_NEW_TOPIC_NEEDS * unstartedCount;
    const phase = places <= own.length + SPARE_DAYS * dailyLimit ? "final" : places < needed ? "hurried" : "steady";
    // An earlier exam must not wait to start its own pass while a later one's takes up its days.
    if (phase === "final" && own.length > 0) for (const earlier of runs) earlier.phase = phase;
    if (own.length > 0) runs.push({ examDay, topics: own, unstartedCount, studyDaysLeft, places, phase });
    spokenFor += Math.min(needed, places);
  }
  return { runs, current };
}

/** The daily limit at which every topic that needs a review gets one, and every miss another. */
export function limitThatFits(runs: readonly Run<PlannedTopic>[], target: number, passRate: number): number {
  const perDay = runs.reduce((sum, { topics, examDay, studyDaysLeft }) => {
    const reviews = topics.filter((topic) => !isStrongOn(examDay, topic, target)).length / passRate;
    return studyDaysLeft > 0 ? sum + reviews / (SHARE_OF_DAYS_KEPT * studyDaysLeft) : sum;
  }, 0);
  return Math.max(Math.ceil(perDay), 1);
}
