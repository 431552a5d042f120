import { patched } from "../../core/patched.js";
import type { SentMessage } from "../../core/sent-message.js";
import type { Today } from "../../parsing/dates.js";
import { findLanguage } from "../../parsing/glossary.js";
import type { Day } from "../../scheduling/day.js";
import {
  believedSendTime,
  type DayBoundary,
  type Instant,
  latestDayAnywhere,
  studyDayAt,
  studyDayOf,
  wallTimeAt,
} from "../../scheduling/study-day.js";
import { type Account, findAccount, type Identity, type Student, studentRows } from "../../store/students.js";
import type { Topic } from "../../store/topics.js";
import type { HasCache } from "./cached-read.js";
import { CACHE, cachedRead } from "./cached-read.js";
import { dbOf, SERVICES, servicesOf } from "./database.js";
import { NEW_STUDENT, newAccount } from "./defaults.js";
import type { Services } from "./services.js";

export type { Account, Identity, Student, Topic };

/** Who acts, on whose data, and when. None of it ever changes. */
interface Acting extends HasCache {
  readonly caller: Identity;
  /** The caller, unless they act on someone else's data. */
  readonly owner: Identity;
  readonly now: Instant;
  /** When the caller asked, which is before now if the bot was down. */
  readonly askedAt: Instant;
  /** What they asked in, if they can edit it. */
  readonly message: SentMessage | undefined;
  readonly startsWith: Circumstances["startsWith"];
}

/** What a request tells of itself. */
interface Circumstances {
  sentAt?: Instant;
  message?: SentMessage;
  /** The settings of a caller who is not yet a student, where they differ from everyone's. */
  startsWith?: () => Partial<Student>;
}

/** The owner as the database has them. Someone who has stored nothing yet has id 0. */
interface Owner extends DayBoundary {
  student: Student;
  account: Account;
  today: Day;
  /** The date on the wall, which runs ahead of the study day in the small hours. */
  calendarDay: Day;
  /** The days that the caller meant by "today". They are behind the two above only for a late request or an edit. */
  askedOn: Today;
  /** The request was sent on an earlier study day than it came. */
  isLate: boolean;
}

/** What every service function takes first. What it says of the owner is always current, and cannot be assigned. */
export interface StudentContext extends Acting, Readonly<Owner>, Readonly<Today> {}

const accountOf = cachedRead(
  ["accounts"],
  (context: Acting) => findAccount(dbOf(context), context.owner) ?? newAccount(context.owner),
);

const studentOf = cachedRead(
  ["students"],
  (context: Acting): Student =>
    studentRows.find(dbOf(context), { id: accountOf(context).studentId }) ?? {
      ...NEW_STUDENT,
      ...context.startsWith?.(),
    },
  (context) => accountOf(context).studentId,
);

/** No undo takes this back, so a setting goes through `editSettings`. */
export function updateStudent(context: StudentContext, patch: Partial<Student>): void {
  const { student } = context;
  if (student.id === 0) return;
  studentRows.update(dbOf(context), { id: student.id }, patch);
  studentOf.replace(context, patched(student, patch));
}

const ownerOf = cachedRead(["students", "accounts"], (context: Acting): Owner => {
  const [account, student] = [accountOf(context), studentOf(context)];
  const { dayStartHour, latestMarkDay } = student;
  const zone = student.zone ?? servicesOf(context).defaultZone;
  const wallTime = wallTimeAt(context.askedAt, zone);
  const studyDay = studyDayOf(wallTime, dayStartHour);
  const isLate = context.askedAt < context.now && studyDay < studyDayAt(context.now, { zone, dayStartHour });
  const isExplainedByTravel = latestMarkDay !== null && latestMarkDay <= latestDayAnywhere(context.now);
  const today = isExplainedByTravel ? Math.max(studyDay, latestMarkDay) : studyDay;
  const calendarDay = Math.max(wallTime.day, today);
  const written = context.message?.isEdit ? wallTimeAt(context.message.writtenAt, zone) : wallTime;
  const writtenDay = studyDayOf(written, dayStartHour);
  const askedOn: Today =
    isLate || writtenDay < studyDay ? { today: writtenDay, calendarDay: written.day } : { today, calendarDay };
  askedOn.speaksOtherLanguage = findLanguage(student.language) !== undefined;
  return { account, student, zone, dayStartHour, today, calendarDay, askedOn, isLate };
});

class LiveContext implements StudentContext {
  readonly [SERVICES]: Services;
  readonly [CACHE] = new Map();

  constructor(
    services: Services,
    readonly caller: Identity,
    readonly owner: Identity,
    readonly now: Instant,
    readonly askedAt: Instant,
    readonly message: SentMessage | undefined,
    readonly startsWith: Circumstances["startsWith"],
  ) {
    this[SERVICES] = services;
  }

  get student(): Student {
    return ownerOf(this).student;
  }

  get account(): Account {
    return ownerOf(this).account;
  }

  get zone(): string {
    return ownerOf(this).zone;
  }

  get dayStartHour(): number {
    return ownerOf(this).dayStartHour;
  }

  get today(): Day {
    return ownerOf(this).today;
  }

  get calendarDay(): Day {
    return ownerOf(this).calendarDay;
  }

  get askedOn(): Today {
    return ownerOf(this).askedOn;
  }

  get speaksOtherLanguage(): boolean | undefined {
    return this.askedOn.speaksOtherLanguage;
  }

  get isLate(): boolean {
    return ownerOf(this).isLate;
  }
}

export function contextFor(
  services: Services,
  caller: Identity,
  { sentAt, message, startsWith }: Circumstances = {},
): StudentContext {
  const now = services.clock();
  return new LiveContext(
    services,
    caller,
    caller,
    now,
    believedSendTime(message?.isEdit ? undefined : sentAt, now),
    message,
    startsWith,
  );
}

/** The same caller at the same instant, acting on another student's data. */
export function actingOn(
  context: StudentContext,
  owner: Identity,
  services: Services = servicesOf(context),
): StudentContext {
  return new LiveContext(services, context.caller, owner, context.now, context.askedAt, undefined, context.startsWith);
}
