import type { Message } from "../../core/message.js";
import { holdsName, nameKey, nameWords } from "../../parsing/names.js";
import type { CourseTopic } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import type { Course } from "../../store/courses.js";
import type { FollowerName } from "../../store/followers.js";
import { type SealedDrafts, sealedDraftsOf } from "../conversation/sealed-drafts.js";

/** One student's mark in one test, as the sheet has it. A cell with neither `mark` nor `fault` is blank. */
export interface SheetCell {
  /** Its index among the tests. */
  test: number;
  /** Encoded, or a bare `value`, which waits for the test's total. */
  mark?: string;
  value?: number;
  fault?: Message;
  /** Where each row has its own. */
  day?: Day;
}

export interface SheetTest {
  name: string;
  outOf?: number;
  day?: Day;
  /** The course's topic, or 0 where the teacher chose to leave it out. */
  topicId?: number;
}

export interface SheetStudent {
  name: string;
  /** An address or a number, where the sheet has one. */
  id?: string;
  cells: SheetCell[];
  /** Another row has the same name, and nothing tells them apart. */
  isTwin?: boolean;
  /** Confirmed, now or for an earlier sheet. */
  followerId?: number;
  /** It goes by this row's name, which is not enough to send it a mark. */
  suggestedId?: number;
}

export interface Gradebook {
  tests: SheetTest[];
  students: SheetStudent[];
  courseId?: number;
  /** Its tests are new ones, though earlier ones had the same names. */
  isNew?: boolean;
}

export const gradebooks: SealedDrafts<Gradebook> = sealedDraftsOf("gradebook", 3);

const personKey = (name: string): string => nameWords(name).join(" ");

/** A match holds while both agree, as an id may be no more than a row's number. */
export const rowKey = (name: string, id?: string | null): string => `${id ?? ""}\n${personKey(name)}`;

/** Those that alone have their key. */
function uniqueBy<T>(items: T[], keyOf: (item: T) => string | null | undefined): Map<string, T | undefined> {
  const byKey = new Map<string, T | undefined>();
  for (const item of items) {
    const key = keyOf(item);
    if (key) byKey.set(key, byKey.has(key) ? undefined : item);
  }
  return byKey;
}

/** Fills in what the course remembers, and what the names suggest. */
export function placedIn(
  sheet: Gradebook,
  course: Course,
  topics: CourseTopic[],
  followers: FollowerName[],
): Gradebook {
  const tests = sheet.tests.map((test) => {
    const chosen = course.testChoices[nameKey(test.name)];
    const isStillThere = chosen && (chosen.topicId === 0 || topics.some(({ id }) => id === chosen.topicId));
    return {
      ...test,
      outOf: test.outOf ?? chosen?.outOf,
      topicId: isStillThere ? chosen.topicId : topicIn(test.name, topics),
    };
  });
  const bySheetRow = uniqueBy(followers, ({ sheetName, sheetId }) => sheetName && rowKey(sheetName, sheetId));
  const bySheetName = uniqueBy(followers, ({ sheetName }) => personKey(sheetName ?? ""));
  const byName = uniqueBy(followers, ({ name }) => personKey(name));
  const rowsByName = uniqueBy(sheet.students, ({ name }) => personKey(name));
  const students = sheet.students.map((student): SheetStudent => {
    if (student.isTwin) return student;
    const key = personKey(student.name);
    const isOnlyOne = rowsByName.get(key) !== undefined;
    const known = bySheetRow.get(rowKey(student.name, student.id));
    if (known && (student.id || isOnlyOne)) return { ...student, followerId: known.id };
    const unmatched = byName.get(key)?.sheetName === null ? byName.get(key) : undefined;
    return isOnlyOne ? { ...student, suggestedId: (bySheetName.get(key) ?? unmatched)?.id } : student;
  });
  const taken = new Set(students.map(({ followerId }) => followerId));
  for (const student of students) if (taken.has(student.suggestedId)) student.suggestedId = undefined;
  return { ...sheet, courseId: course.id, tests, students };
}

/** The one topic that a test is named after. `Acids and bases quiz` holds `Acids` too, so the longest name wins. */
function topicIn(testName: string, topics: CourseTopic[]): number | undefined {
  const held = topics
    .filter(({ name, kind }) => kind !== "card" && (nameKey(name) === nameKey(testName) || holdsName(testName, name)))
    .sort((a, b) => b.name.length - a.name.length);
  const [longest, ...others] = held;
  const isClear = others.every(({ name }) => longest && name !== longest.name && holdsName(longest.name, name));
  return longest && isClear ? longest.id : undefined;
}

/** A follower is one row at most. With no follower, the row is left out. */
export function matchRow({ students }: Gradebook, row: number, followerId: number | undefined): void {
  for (const [index, student] of students.entries()) {
    if (index === row) Object.assign(student, { followerId, suggestedId: undefined });
    else if (student.followerId === followerId) student.followerId = undefined;
    if (student.suggestedId === followerId) student.suggestedId = undefined;
  }
}
