import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import type { CourseTopic } from "../../planning/course.js";
import type { Day } from "../../scheduling/day.js";
import { classTestRows, findResults, insertResults } from "../../store/class-tests.js";
import type { Course } from "../../store/courses.js";
import { courseRows, reviseCourse } from "../../store/courses.js";
import { enqueueCourseNews, followerNames, followerRows } from "../../store/followers.js";
import { lockedOutError } from "../../store/write-lock.js";
import type { Seal } from "../conversation/sealed-drafts.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { record } from "../core/journal.js";
import { transactWithUndo } from "../core/transact.js";
import type { Gradebook } from "./gradebook.js";
import { gradebooks, isPartOfName, rowKey } from "./gradebook.js";
import type { NamedFollower } from "./listing.js";
import { namedFollowers } from "./listing.js";
import { runningCourse } from "./reach.js";
import type { PlacedCell, PlannedTest } from "./sheet-tests.js";
import { idsOf, markIn, planTests } from "./sheet-tests.js";
import { courseContent } from "./versions.js";

/** What sending a gradebook does, as it is matched now. */
export interface Sending {
  tests: PlannedTest[];
  marks: { test: PlannedTest; followerId: number; mark: string | null }[];
  newCount: number;
  correctedCount: number;
  withdrawnCount: number;
  /** Marks that have been sent already. */
  repeatedCount: number;
  /** Marks that were sent before and are blank now. They stay unless the teacher says otherwise. */
  blankCount: number;
  /** Earlier tests that get another name, date, total or topic. */
  edited: PlannedTest[];
  faults: { student: string; test: string; cause: Message }[];
}

/** A gradebook with all that its views need. */
export interface Sheet extends Pick<Gradebook, "students" | "takesBack">, Sending {
  seal: Seal;
  course: Course;
  today: Day;
  topics: CourseTopic[];
  followers: NamedFollower[];
}

const testableTopics = (context: StudentContext, course: Course): CourseTopic[] =>
  courseContent(context, course).topics.filter(({ kind }) => kind !== "card");

export function sheetOf(context: StudentContext, course: Course, gradebook: Gradebook, seal: Seal): Sheet {
  return {
    ...gradebook,
    ...planSending(context, course, gradebook),
    seal,
    course,
    today: context.today,
    topics: testableTopics(context, course),
    followers: namedFollowers(context, course.id),
  };
}

/** Each follower's row, or else the one that they were matched to before. */
function rowsOfFollowers(context: StudentContext, course: Course, { students }: Gradebook) {
  const byFollower = new Map(students.map((student) => [student.followerId, student]));
  const byKey = new Map(students.flatMap((row) => (row.isTwin ? [] : [[rowKey(row.name, row.id), row] as const])));
  return followerNames(dbOf(context), course.id).flatMap((follower) => {
    const own = byFollower.get(follower.id);
    const student =
      own ?? (follower.sheetName === null ? undefined : byKey.get(rowKey(follower.sheetName, follower.sheetId)));
    // A row that has only not been confirmed yet is nobody else's.
    const isUnsettled = !own && student?.followerId === undefined && !student?.isLeftOut;
    return student && !isUnsettled ? { follower, student, hasLostRow: !own } : [];
  });
}

function planSending(context: StudentContext, course: Course, sheet: Gradebook): Sending {
  const [db, courseId] = [dbOf(context), course.id];
  const cellsByTest = sheet.tests.map((): PlacedCell[] => []);
  for (const { follower, student, hasLostRow } of rowsOfFollowers(context, course, sheet))
    for (const cell of student.cells)
      cellsByTest[cell.test]?.push({ cell, student: student.name, followerId: follower.id, hasLostRow });
  const results = findResults(db, { courseId });
  const setting = { topics: testableTopics(context, course), today: context.today };
  const tests = planTests(sheet, cellsByTest, classTestRows.all(db, { courseId }), results, setting);
  const counts = { newCount: 0, correctedCount: 0, withdrawnCount: 0, repeatedCount: 0, blankCount: 0 };
  const sending: Sending = { tests, marks: [], ...counts, edited: tests.filter(isEdited), faults: [] };
  for (const [index, test] of tests.entries()) {
    if (test.topics.length === 0 || test.doubt || test.needsTotal) continue;
    for (const { cell, student, followerId, hasLostRow } of cellsByTest[index] ?? []) {
      const mark = hasLostRow ? null : attempt(() => markIn(cell, test.outOf));
      const standing = results.get(test.earlier?.id ?? 0)?.get(followerId);
      const former = standing?.isGiven ? standing.mark : null;
      if (mark instanceof Refusal) sending.faults.push({ student, test: test.name, cause: mark.reason });
      else if (mark === former) sending.repeatedCount += Number(mark !== null);
      else if (mark === null && !hasLostRow && !sheet.takesBack) sending.blankCount++;
      else {
        sending[mark === null ? "withdrawnCount" : former ? "correctedCount" : "newCount"]++;
        sending.marks.push({ test, followerId, mark });
      }
    }
  }
  return sending;
}

function isEdited({ earlier, name, topics, outOf, day }: PlannedTest): boolean {
  if (!earlier || topics.length === 0) return false;
  return (
    earlier.name !== name || earlier.outOf !== outOf || earlier.day !== day || idsOf(earlier.topics) !== idsOf(topics)
  );
}

/**
 * Stores the marks of the confirmed rows, and what was said of the rows and tests. The rest of the sheet is dropped.
 * Undefined if there is something to ask after all, as another sheet may have come since the preview.
 */
export function sendMarks(
  context: StudentContext,
  course: Course,
  sheet: Gradebook,
  seal: Seal,
): (Sending & { changeId?: number }) | undefined {
  const [db, courseId] = [dbOf(context), course.id];
  // This is worked out before the write lock is taken, as 12,000 cells would hold up everyone's marks.
  const { revision: plannedAt } = runningCourse(context, courseId);
  const sending = planSending(context, course, sheet);
  const rows = rowsOfFollowers(context, course, sheet);
  if (sending.tests.some(({ doubt, needsTotal }) => doubt || needsTotal)) return undefined;
  return transactWithUndo(context, (change) => {
    if (runningCourse(context, courseId).revision !== plannedAt) throw lockedOutError();
    const activeIds = new Set(followerNames(db, courseId).map(({ id }) => id));
    for (const { follower, student, hasLostRow } of rows.filter((row) => activeIds.has(row.follower.id))) {
      const match = hasLostRow
        ? { sheetName: null, sheetId: null }
        : { sheetName: student.name, sheetId: student.id ?? null };
      if (hasLostRow || !isPartOfName(student.name, follower.sheetName ?? ""))
        followerRows.update(db, { id: follower.id }, match);
    }
    const skipped = sending.tests.flatMap(({ heading, isSkipped }) => (isSkipped ? heading : []));
    const others = course.skippedHeadings.filter((key) => !sending.tests.some(({ heading }) => heading === key));
    courseRows.update(db, { id: courseId }, { skippedHeadings: [...others, ...skipped] });
    gradebooks.drop(context, seal);
    const undoLabel = message("undo.label.course", { verb: "marks", name: course.name });
    const marks = sending.marks.filter(({ followerId }) => activeIds.has(followerId));
    const changed = new Set([...sending.edited, ...marks.map(({ test }) => test)]);
    if (changed.size === 0) return { ...sending, undoLabel };

    const revision = reviseCourse(db, courseId);
    for (const test of changed) {
      const { earlier, name, heading, topics, outOf, day } = test;
      const testId = classTestRows.save(db, { code: "", ...earlier, courseId, name, heading, topics, outOf, day });
      insertResults(
        db,
        testId,
        revision,
        marks.filter((mark) => mark.test === test),
      );
    }
    enqueueCourseNews(db, courseId, context.today, context.now, [
      ...new Set(marks.map(({ followerId }) => followerId)),
    ]);
    const formerTests = [...changed].flatMap(({ earlier }) => earlier ?? []);
    record(change, { kind: "course", edit: { kind: "gradebook", courseId, revision, formerTests } });
    return { ...sending, undoLabel };
  });
}
