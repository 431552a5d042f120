import type { Calendar } from "../planning/calendar.js";
import type { StudyDay } from "../planning/points.js";
import { type Day, EVERY_DAY } from "../scheduling/day.js";
import { DEFAULT_RULES } from "../scheduling/rules.js";
import { type Clock, type DayBoundary, type Instant, studyDayOf, wallTimeAt } from "../scheduling/study-day.js";
import type { Db } from "../store/connection.js";
import { hasEvent, insertEvent } from "../store/events.js";
import { type ExamRow, examsOf } from "../store/exams.js";
import { inTransaction, writeStamp } from "../store/prepared.js";
import {
  type Account,
  findEnrolment,
  type Identity,
  insertAccount,
  insertStudent,
  pausesOf,
  type Student,
  updateAccount,
  updateStudent,
} from "../store/students.js";
import { latestStudyDay } from "../store/study-days.js";
import { type Topic, topicsOf } from "../store/topics.js";

export type { Account, Identity, Student, Topic };

/** What every use of the service needs. */
export interface Study {
  db: Db;
  clock: Clock;
  defaultZone: string;
}

/** One student's use of the service, at one instant. Someone who has stored nothing yet has id 0. */
export interface Visit extends DayBoundary {
  study: Study;
  db: Db;
  now: Instant;
  today: Day;
  calendarDay: Day;
  account: Account;
  student: Student;
  /** The platform event behind this visit, until a write stores it. */
  eventId: string | undefined;
  /** Tells whether what it has read is still current. */
  stamp: string;
  topics: Map<number, Topic> | undefined;
  calendar: Calendar | undefined;
  exams: ExamRow[] | undefined;
  standing: StudyDay | null | undefined;
}

export class RepeatedEvent extends Error {}

export const NEW_STUDENT: Readonly<Student> = {
  id: 0,
  ...DEFAULT_RULES,
  zone: null,
  dayStartHour: 4,
  target: 0.7,
  subjectPassMarks: [],
  dailyLimit: 3,
  weekendLimit: null,
  restDays: 0,
  reminderMinute: null,
  reminderDays: EVERY_DAY,
  remindersOn: false,
  unansweredCount: 0,
  firstUnansweredDay: null,
  lastRemindedDay: null,
  latestMarkDay: null,
  passMarkOfferedDay: null,
  boardRetention: null,
  boardRetentionDay: null,
};

function newAccount({ platform, userId }: Identity): Account {
  return {
    id: 0,
    studentId: 0,
    platform,
    userId,
    getsReminders: true,
    nextReminderAt: null,
    privateChatId: null,
    unreachableAdvice: null,
    question: null,
    questionExpiresAt: null,
  };
}

export function beginVisit(study: Study, identity: Identity): Visit {
  const now = study.clock();
  return { study, db: study.db, now, eventId: undefined, ...load(study, identity, now) };
}

/** Ties the visit's next write to a platform event, which must not have been acted on before. */
export function actOnEvent(visit: Visit, eventId: string): void {
  if (hasEvent(visit.db, eventId)) throw new RepeatedEvent();
  visit.eventId = eventId;
}

const UNREAD = { topics: undefined, calendar: undefined, exams: undefined, standing: undefined };

function load(study: Study, identity: Identity, now: Instant): Omit<Visit, "study" | "db" | "now" | "eventId"> {
  const stamp = writeStamp(study.db);
  const { account, student } = findEnrolment(study.db, identity) ?? {
    account: newAccount(identity),
    student: NEW_STUDENT,
  };
  const { dayStartHour, latestMarkDay } = student;
  const zone = student.zone ?? study.defaultZone;
  const wallTime = wallTimeAt(now, zone);
  const today = Math.max(studyDayOf(wallTime, dayStartHour), latestMarkDay ?? 0);
  const calendarDay = Math.max(wallTime.day, today);
  return { account, student, zone, dayStartHour, today, calendarDay, stamp, ...UNREAD };
}

/** Forgets what the visit has read, after that has changed. */
export function reload(visit: Visit): void {
  Object.assign(visit, load(visit.study, visit.account, visit.now));
}

const writing = new WeakSet<Visit>();

/** Every write made for a caller goes through here: all of `work` is stored, once for its event, or none of it is. */
export function write<T>(visit: Visit, work: () => T): T {
  return writeAsGuest(visit, () => {
    if (visit.student.id === 0) enrol(visit);
    return work();
  });
}

/** A write that stores nothing about a caller who is not yet a student, such as a group's admin. */
export function writeAsGuest<T>(visit: Visit, work: () => T): T {
  if (writing.has(visit)) return work();
  writing.add(visit);
  try {
    const result = inTransaction(visit.db, () => {
      if (writeStamp(visit.db) !== visit.stamp) reload(visit);
      if (visit.eventId !== undefined && !insertEvent(visit.db, visit.eventId, visit.now)) throw new RepeatedEvent();
      return work();
    });
    visit.eventId = undefined;
    return result;
  } catch (error) {
    reload(visit);
    throw error;
  } finally {
    writing.delete(visit);
  }
}

function enrol(visit: Visit): void {
  visit.student = insertStudent(visit.db, visit.student);
  visit.account = insertAccount(visit.db, { ...visit.account, studentId: visit.student.id });
}

export function patchStudent(visit: Visit, patch: Partial<Student>): void {
  updateStudent(visit.db, visit.student.id, patch);
  visit.student = { ...visit.student, ...patch };
}

export function patchAccount(visit: Visit, patch: Partial<Account>): void {
  updateAccount(visit.db, visit.account.id, patch);
  visit.account = { ...visit.account, ...patch };
}

/** Archived ones too, in syllabus order. */
export function topicsById(visit: Visit): Map<number, Topic> {
  if (!visit.topics) {
    visit.topics = new Map();
    for (const topic of topicsOf(visit.db, visit.student.id)) visit.topics.set(topic.id, topic);
  }
  return visit.topics;
}

export function allTopics(visit: Visit): Topic[] {
  return [...topicsById(visit).values()];
}

export function activeTopics(visit: Visit): Topic[] {
  return allTopics(visit).filter(({ isArchived }) => !isArchived);
}

export function calendarOf(visit: Visit): Calendar {
  visit.calendar ??= { restDays: visit.student.restDays, pauses: pausesOf(visit.db, visit.student.id, visit.today) };
  return visit.calendar;
}

/** The latest study day that earned points. */
export function standingOf(visit: Visit): StudyDay | null {
  if (visit.standing === undefined) visit.standing = latestStudyDay(visit.db, visit.student.id);
  return visit.standing;
}

/** Soonest first. One that is over stays until the student has said what becomes of its topics. */
export function allExams(visit: Visit): ExamRow[] {
  visit.exams ??= examsOf(visit.db, visit.student.id);
  return visit.exams;
}
