import type { Day } from "../scheduling/day.js";
import { retentionOn } from "../scheduling/retention.js";
import { placesBetween } from "./calendar.js";
import type { Subjects } from "./subjects.js";
import { readSubjects } from "./subjects.js";
import type { PlannedTopic, Section } from "./topic.js";
import type { Outlook } from "./workload.js";

/** Subjects and sections are spelt as the topics spell them. */
export interface Exam {
  day: Day;
  /** An exam that is a period runs from `day` to this. */
  lastDay?: Day | null;
  /** Null covers everything. */
  subjects: readonly string[] | null;
  /** Of subjects that it covers only in part. */
  sections?: readonly Section[];
}

/** The topics whose next exam is on one day, and how hard time presses on them. */
export interface Run<T> {
  examDay: Day;
  topics: T[];
  unstartedCount: number;
  /** Every place from today until the exam. */
  allPlaces: number;
  /** The reviews that there should be time for, allowing for missed days and for what earlier exams need. */
  places: number;
  /** `steady` is plain spaced repetition, `hurried` starts new topics first, and `final` goes over everything. */
  phase: "steady" | "hurried" | "final";
}

export interface Runs<T> {
  runs: Run<T>[];
  /** Those that are not set aside after their exam, in syllabus order. */
  current: readonly T[];
  subjects: Subjects;
}

export const FURTHEST_EXAM_DAYS: number = 2 * 366;

/** Students miss days. */
export const SHARE_OF_DAYS_KEPT: number = 0.85;
/** After its first sitting, before it can be left for long. */
const REVIEWS_A_NEW_TOPIC_NEEDS = 3;
/** Lets a final pass survive a missed day, however few the topics. */
const SPARE_DAYS = 1;
/** A look from further back than this is no preparation for the day. */
const LONGEST_FINAL_PASS_DAYS = 60;
const STRONG_EASE = 250;

export function covers({ subjects, sections = [] }: Exam, { subject, section }: Section): boolean {
  return (
    subjects === null ||
    subjects.includes(subject) ||
    sections.some((covered) => covered.section === section && covered.subject === subject)
  );
}

/** Until a period begins the student works for its first day, and from then on for its last. Soonest first. */
export function examsAsOf<E extends Exam>(exams: readonly E[], today: Day): readonly E[] {
  const hasBegun = ({ day, lastDay }: Exam): boolean => day <= today && day < (lastDay ?? day);
  if (!exams.some(hasBegun)) return exams;
  return exams
    .map((exam) => (hasBegun(exam) ? { ...exam, day: exam.lastDay ?? exam.day } : exam))
    .sort((a, b) => a.day - b.day);
}

/** It can do without another review before the exam. */
export function isStrongOn(examDay: Day, { progress }: PlannedTopic, target: number): boolean {
  return progress !== null && progress.ease >= STRONG_EASE && retentionOn(progress, examDay) >= target;
}

/** `exams` come soonest first. A topic whose exams are over is set aside while there are others to work for. */
export function runsOf<T extends PlannedTopic>(
  topics: readonly T[],
  settings: Outlook & { exams: readonly Exam[] },
): Runs<T> {
  const { today } = settings;
  const exams = examsAsOf(settings.exams, today);
  if (!exams.some(({ day }) => day >= today))
    return { runs: [], current: topics, subjects: readSubjects(topics, today) };
  const byDay = new Map<Day, T[]>(exams.flatMap(({ day }) => (day > today ? [[day, []]] : [])));
  const current = topics.filter((topic) => {
    const next = exams.find((exam) => exam.day > today && covers(exam, topic));
    if (next) byDay.get(next.day)?.push(topic);
    return next !== undefined || !exams.some((exam) => covers(exam, topic));
  });

  const runs: Run<T>[] = [];
  let [from, allPlaces, spokenFor] = [today, 0, 0];
  for (const [examDay, own] of byDay) {
    allPlaces += placesBetween(settings, from, examDay);
    from = examDay;
    if (own.length === 0) continue;
    const places = Math.max(SHARE_OF_DAYS_KEPT * allPlaces - spokenFor, 0);
    const unstartedCount = own.reduce((count, { progress }) => count + (progress ? 0 : 1), 0);
    const needed = own.length + REVIEWS_A_NEW_TOPIC_NEEDS * unstartedCount;
    const phase = places <= finalPassPlaces(own, settings) ? "final" : places < needed ? "hurried" : "steady";
    // An earlier exam must not wait to start its own pass while a later one's takes up its days.
    if (phase === "final") for (const earlier of runs) earlier.phase = phase;
    runs.push({ examDay, topics: own, unstartedCount, allPlaces, places, phase });
    spokenFor += Math.min(needed, places);
  }
  return { runs, current, subjects: readSubjects(current, today) };
}

/** Whether the run can still be plain spaced repetition on that day, even if none of its topics is started before then. */
export function staysSteadyUntil(
  { topics, places, unstartedCount }: Run<unknown>,
  day: Day,
  settings: Outlook,
): boolean {
  const placesThen = places - SHARE_OF_DAYS_KEPT * placesBetween(settings, settings.today, day);
  return (
    placesThen > Math.max(finalPassPlaces(topics, settings), topics.length + REVIEWS_A_NEW_TOPIC_NEEDS * unstartedCount)
  );
}

function finalPassPlaces(topics: readonly unknown[], { dailyLimit, weekendLimit }: Outlook): number {
  return topics.length + SPARE_DAYS * Math.max(dailyLimit, weekendLimit ?? 0);
}

/** A topic seen on or after this day has had its look in the final pass. */
export function finalPassStart({ examDay, topics, allPlaces }: Run<unknown>, settings: Outlook): Day {
  const earliest = examDay - LONGEST_FINAL_PASS_DAYS;
  let [day, places] = [settings.today, allPlaces];
  for (; day > earliest; day--) {
    places += placesBetween(settings, day - 1, day);
    if (SHARE_OF_DAYS_KEPT * places > finalPassPlaces(topics, settings)) break;
  }
  return day;
}
