import { and, eq } from "drizzle-orm";
import type { Snapshot } from "../planning/class-figures.js";
import type { Db } from "./connection.js";
import { courseRows, findCourse } from "./courses.js";
import { type Readership, snapshots } from "./schema/courses.js";

export type { Readership };

const isOf = (courseId: number, readership: Readership) =>
  and(eq(snapshots.courseId, courseId), eq(snapshots.readership, readership));

export function snapshotOf(db: Db, courseId: number, readership: Readership): Snapshot {
  const rows = db.select().from(snapshots).where(isOf(courseId, readership)).all();
  return {
    byStudent: new Map(rows.map(({ studentId, percents }) => [studentId, percents])),
    sizes: findCourse(db, courseId)?.snapshotSizes[readership] ?? {},
  };
}

export function saveSnapshot(db: Db, courseId: number, readership: Readership, { byStudent, sizes }: Snapshot): void {
  db.delete(snapshots).where(isOf(courseId, readership)).run();
  for (const [studentId, percents] of byStudent)
    if (Object.keys(percents).length > 0)
      db.insert(snapshots).values({ courseId, readership, studentId, percents }).run();
  courseRows.update(
    db,
    { id: courseId },
    { snapshotSizes: { ...findCourse(db, courseId)?.snapshotSizes, [readership]: sizes } },
  );
}
