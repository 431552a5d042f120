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
}

export interface SheetTest {
  name: string;
  outOf?: number;
  day?: Day;
  /** The teacher's own date, which has no bearing on which earlier test it is. */
  typedDay?: Day;
  /** The key of its heading, which stays as it is when the teacher renames the test. */
  heading: string;
  /** Its heading is only a word such as Marks, so it is named after its topics. */
  isUnnamed?: boolean;
  /** The teacher's own choice. With none, they chose to leave it out. */
  topicIds?: number[];
  /** The earlier test that the teacher says that it corrects, or 0 if they say that it is new. */
  correctsId?: number;
}

export interface SheetStudent {
  name: string;
  /** An address or a number, where the sheet has one. */
  id?: string;
  cells: SheetCell[];
  /** Another row has the same name, and nothing tells them apart. */
  isTwin?: boolean;
  /** The teacher said that it is none of the followers. */
  isLeftOut?: boolean;
  /** Confirmed, now or for an earlier sheet. */
  followerId?: number;
  /** It goes by this row's name, which is not enough to send it a mark. */
  suggestedId?: number;
}

export interface Gradebook {
  tests: SheetTest[];
  students: SheetStudent[];
  courseId?: number;
  /** The teacher has said that a blank cell takes back the mark that was sent before. */
  takesBack?: boolean;
}

export const gradebooks: SealedDrafts<Gradebook> = sealedDraftsOf("gradebook", 3);

const personKey = (name: string): string => nameWords(name).join(" ");

/** A match holds while both agree, as an id may be no more than a row's number. */
export const rowKey = (name: string, id?: string | null): string => `${id ?? ""}\n${personKey(name)}`;

/** Each key gives its item, or nothing if several items have that key. */
function uniqueBy<T>(items: T[], keyOf: (item: T) => string | null | undefined): Map<string, T | undefined> {
  const byKey = new Map<string, T | undefined>();
  for (const item of items) {
    const key = keyOf(item);
    if (key) byKey.set(key, byKey.has(key) ? undefined : item);
  }
  return byKey;
}

/** Whether it is only some of the words of `whole`, as Ann is of Ann Lee. */
export function isPartOfName(part: string, whole: string): boolean {
  const [some, all] = [nameWords(part), nameWords(whole)];
  return some.length > 0 && some.length < all.length && some.every((word) => all.includes(word));
}

/** Fills in the matches that the course remembers, and those that the names suggest. */
export function placedIn(sheet: Gradebook, course: Course, followers: FollowerName[]): Gradebook {
  const tests = sheet.tests.map((test) =>
    course.skippedHeadings.includes(test.heading) ? { ...test, topicIds: [] } : test,
  );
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
    const alike = bySheetName.get(key) ?? unmatched;
    if (!isOnlyOne || alike) return isOnlyOne ? { ...student, suggestedId: alike?.id } : student;
    const [fuller, another] = followers.filter(
      ({ name, sheetName }) =>
        isPartOfName(student.name, sheetName ?? name) || isPartOfName(sheetName ?? "", student.name),
    );
    // A shorter form of a name that the teacher has confirmed, and that fits nobody else, needs no second check.
    const isConfirmed = fuller && !student.id && isPartOfName(student.name, fuller.sheetName ?? "");
    return another ? student : { ...student, [isConfirmed ? "followerId" : "suggestedId"]: fuller?.id };
  });
  const byFollower = uniqueBy(students, ({ followerId }) => followerId?.toString());
  for (const student of students) if (!byFollower.get(String(student.followerId))) student.followerId = undefined;
  const taken = new Set(students.map(({ followerId }) => followerId));
  const bySuggestion = uniqueBy(students, ({ suggestedId }) => suggestedId?.toString());
  for (const student of students)
    if (taken.has(student.suggestedId) || !bySuggestion.get(String(student.suggestedId)))
      student.suggestedId = undefined;
  return { ...sheet, courseId: course.id, tests, students };
}

/** The topics that a test is named after. `Acids and bases quiz` holds `Acids` too, so the longer name wins. */
export function topicsIn(testName: string, topics: CourseTopic[]): CourseTopic[] {
  const held = topics.filter(({ name }) => nameKey(name) === nameKey(testName) || holdsName(testName, name));
  const isUnclear = new Set(held.map(({ name }) => nameKey(name))).size < held.length;
  return isUnclear
    ? []
    : held.filter((topic) => !held.some((other) => other !== topic && holdsName(other.name, topic.name)));
}

/** A follower is one row at most. With no follower, the row is left out. */
export function matchRow({ students }: Gradebook, row: number, followerId: number | undefined): void {
  for (const [index, student] of students.entries()) {
    if (index === row) Object.assign(student, { followerId, suggestedId: undefined, isLeftOut: !followerId });
    else if (student.followerId === followerId) student.followerId = undefined;
    if (student.suggestedId === followerId) student.suggestedId = undefined;
  }
}
