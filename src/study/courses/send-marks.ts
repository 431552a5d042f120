import { type Message, message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import { scoreMark } from "../../parsing/marks.js";
import { nameKey } from "../../parsing/names.js";
import type { CourseTopic } from "../../planning/course.js";
import { encodeMark } from "../../scheduling/mark.js";
import { type Course, courseRows, reviseCourse } from "../../store/courses.js";
import { type FollowerName, followerNames, followerRows } from "../../store/followers.js";
import { type GivenMark, givenMarkRows, marksGivenTo } from "../../store/given-marks.js";
import type { Seal } from "../conversation/sealed-drafts.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { record } from "../core/journal.js";
import { transactWithUndo } from "../core/transact.js";
import { type Gradebook, gradebooks, rowKey, type SheetCell, type SheetStudent, type SheetTest } from "./gradebook.js";
import type { NamedFollower } from "./listing.js";
import { namedFollowers } from "./listing.js";
import { courseContent } from "./versions.js";

/** What sending a gradebook does, as it is matched now. */
export interface Sending {
  marks: Omit<GivenMark, "revision">[];
  newCount: number;
  correctedCount: number;
  withdrawnCount: number;
  /** Marks that have been sent already. */
  repeatedCount: number;
  faults: { student: string; test: string; cause: Message }[];
}

/** A gradebook with all that its views need. */
export interface Sheet extends Gradebook {
  seal: Seal;
  course: Course;
  topics: CourseTopic[];
  followers: NamedFollower[];
  sending: Sending;
  /** The tests that have a topic, and bare numbers with nothing to say what they are out of. */
  totalless: number[];
}

export function sheetOf(context: StudentContext, course: Course, gradebook: Gradebook, seal: Seal): Sheet {
  return {
    ...gradebook,
    seal,
    course,
    topics: courseContent(context, course).topics.filter(({ kind }) => kind !== "card"),
    followers: namedFollowers(context, course.id),
    sending: sendingOf(context, course, gradebook),
    totalless: gradebook.tests.flatMap(({ topicId }, index) => (topicId && needsTotal(gradebook, index) ? index : [])),
  };
}

function needsTotal({ tests, students }: Gradebook, test: number): boolean {
  return (
    tests[test]?.outOf === undefined &&
    students.some(({ cells }) => cells.some((cell) => cell.test === test && cell.value !== undefined))
  );
}

/** Null for a blank cell. */
function markIn({ mark, value, fault }: SheetCell, { outOf }: SheetTest): string | null {
  if (fault) throw new Refusal(fault);
  if (value === undefined) return mark ?? null;
  if (outOf === undefined) throw new Refusal(message("file.mark.noTotal", { value }));
  return encodeMark(scoreMark(value, outOf));
}

const wasRow = ({ sheetId, sheetName }: FollowerName, { id, name }: SheetStudent): boolean =>
  sheetName !== null && rowKey(sheetName, sheetId) === rowKey(name, id);

/** Each follower's row. One who was matched to a row that is now another's gets its cells blank, to take the marks back. */
function rowsOfFollowers(context: StudentContext, course: Course, { students }: Gradebook) {
  const byFollower = new Map(students.map((student) => [student.followerId, student]));
  return followerNames(dbOf(context), course.id).flatMap((follower) => {
    const own = byFollower.get(follower.id);
    if (own) return { follower, student: own, isMatched: true };
    const lost = follower.sheetName === null ? undefined : students.find((row) => !row.isTwin && wasRow(follower, row));
    const cells = lost?.cells.map(({ test, day }) => ({ test, day })) ?? [];
    return lost ? { follower, student: { ...lost, cells }, isMatched: false } : [];
  });
}

function sendingOf(context: StudentContext, course: Course, sheet: Gradebook): Sending {
  const { today } = context;
  const topics = new Map<number | undefined, CourseTopic>(
    courseContent(context, course).topics.map((topic) => [topic.id, topic]),
  );
  const sending: Sending = {
    marks: [],
    newCount: 0,
    correctedCount: 0,
    withdrawnCount: 0,
    repeatedCount: 0,
    faults: [],
  };
  for (const { follower, student } of rowsOfFollowers(context, course, sheet)) {
    const standing = marksGivenTo(dbOf(context), follower.id);
    // A test that was sent as new has a numbered key, and it is the latest of its name that a sheet corrects.
    const latest = new Map([...standing.values()].map((mark) => [mark.key.replace(/\n\d+$/, ""), mark]));
    const repeats = new Map<string, number>();
    for (const cell of student.cells) {
      const test = sheet.tests[cell.test];
      const topic = topics.get(test?.topicId);
      if (!test || !topic) continue;
      const mark = attempt(() => markIn(cell, test));
      const name = `${nameKey(test.name)} ${cell.day ?? ""}`;
      repeats.set(name, (repeats.get(name) ?? 0) + 1);
      if (mark instanceof Refusal) {
        sending.faults.push({ student: student.name, test: test.name, cause: mark.reason });
        continue;
      }
      const stem = `${name} ${repeats.get(name)}`;
      const former = sheet.isNew ? undefined : latest.get(stem);
      const stated = cell.day ?? test.day;
      const day = stated !== undefined && stated <= today ? stated : (former?.day ?? today);
      if (former?.mark === mark && former.day === day && former.topicId === topic.id) sending.repeatedCount++;
      else if (former || mark !== null) {
        sending[mark === null ? "withdrawnCount" : former ? "correctedCount" : "newCount"]++;
        const key = former?.key ?? (latest.has(stem) ? `${stem}\n${course.revision}` : stem);
        sending.marks.push({ followerId: follower.id, key, topicId: topic.id, topicName: topic.name, day, mark });
      }
    }
  }
  return sending;
}

/** Stores the marks of the confirmed rows, and what was said of the rows and tests. The rest of the sheet is dropped. */
export function sendMarks(
  context: StudentContext,
  course: Course,
  sheet: Gradebook,
  seal: Seal,
): Sending & { changeId?: number } {
  const db = dbOf(context);
  return transactWithUndo(context, (change) => {
    const sending = {
      ...sendingOf(context, course, sheet),
      undoLabel: message("undo.label.course", { verb: "marks", name: course.name }),
    };
    for (const { follower, student, isMatched } of rowsOfFollowers(context, course, sheet))
      followerRows.update(
        db,
        { id: follower.id },
        isMatched ? { sheetName: student.name, sheetId: student.id ?? null } : { sheetName: null, sheetId: null },
      );
    const choices = sheet.tests.flatMap(({ name, topicId, outOf }) =>
      topicId !== undefined ? [[nameKey(name), { topicId, outOf }]] : [],
    );
    courseRows.update(
      db,
      { id: course.id },
      { testChoices: { ...course.testChoices, ...Object.fromEntries(choices) } },
    );
    gradebooks.drop(context, seal);
    if (sending.marks.length === 0) return sending;

    const revision = reviseCourse(db, course.id);
    for (const mark of sending.marks) givenMarkRows.save(db, { ...mark, revision });
    record(change, { kind: "course", edit: { kind: "gradebook", courseId: course.id, revision } });
    return sending;
  });
}
