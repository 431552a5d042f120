import { withoutFloatError } from "../scheduling/mark.js";
import { mean } from "../scheduling/summary.js";

/** One student's percentages, by the key of the topic or question. */
export type Values = Record<string, number>;

/** The values that a class's figures were last made from. */
export interface Snapshot {
  byStudent: Map<number, Values>;
  /** How many went into each figure. Fewer are left once one has gone. */
  sizes: Record<string, number>;
}

export interface Figure {
  percent: number;
  studentCount: number;
}

/** Whether the reader is shown that value by name anyway. */
export type IsSeen = (studentId: number, key: string) => boolean;

export const FEWEST_STUDENTS: number = 5;
export const FEWEST_CHANGES: number = 3;

/**
 * A figure that moved with one student's mark would give that mark away, so each is renewed only when several of its own
 * have changed. Marks that the reader can see anyway are no cover for the others.
 */
export function renewedSnapshot(former: Snapshot, current: Map<number, Values>, isSeen: IsSeen): Snapshot {
  const byStudent = new Map([...current.keys()].map((id) => [id, { ...former.byStudent.get(id) }]));
  const sizes = { ...former.sizes };
  for (const key of new Set([...current.values()].flatMap(Object.keys).concat(Object.keys(sizes)))) {
    const changed = [...current.keys()].filter((id) => current.get(id)?.[key] !== byStudent.get(id)?.[key]);
    const unseen = new Set(changed.filter((id) => !isSeen(id, key)));
    const isWhole = unseen.size === 0 || unseen.size >= FEWEST_CHANGES;
    const renewed = new Set(isWhole ? changed : changed.filter((id) => !unseen.has(id)));
    if (renewed.size < FEWEST_CHANGES) continue;
    const countWith = (valuesOf: (id: number) => Values | undefined): number =>
      [...current.keys()].filter((id) => valuesOf(id)?.[key] !== undefined).length;
    const size = countWith((id) => (renewed.has(id) ? current : byStudent).get(id));
    const hasLostOne = countWith((id) => byStudent.get(id)) < (sizes[key] ?? 0);
    if (hasLostOne ? !isWhole : size < FEWEST_STUDENTS && !sizes[key]) continue;
    for (const id of renewed) {
      const [values = {}, value] = [byStudent.get(id), current.get(id)?.[key]];
      if (value === undefined) delete values[key];
      else values[key] = value;
    }
    sizes[key] = size;
  }
  return { byStudent, sizes };
}

/**
 * One that has lost a student waits for its renewal, as the difference would be their mark. Where the reader can see all
 * but one or two of its marks, those are left out of it.
 */
export function figuresOf({ byStudent, sizes }: Snapshot, isSeen: IsSeen): Map<string, Figure> {
  return new Map(
    Object.entries(sizes).flatMap(([key, size]) => {
      const all = [...byStudent].filter(([, values]) => key in values);
      const seen = all.filter(([id]) => isSeen(id, key));
      const counted = (all.length - seen.length < FEWEST_CHANGES ? seen : all).map(([, values]) => values[key] ?? 0);
      if (all.length !== size || counted.length < FEWEST_STUDENTS) return [];
      return [[key, { percent: Math.floor(withoutFloatError(mean(counted))), studentCount: counted.length }] as const];
    }),
  );
}
