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

export const FEWEST_STUDENTS: number = 5;
export const FEWEST_CHANGES: number = 3;

/**
 * A figure that moved with one student's mark would give that mark away, so each is renewed only when several of its own
 * have changed. Marks that the reader can see anyway are no cover for the others.
 */
export function renewedSnapshot(
  former: Snapshot,
  current: Map<number, Values>,
  isSeen: (studentId: number, key: string) => boolean,
): Snapshot {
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

/** One that has lost a student waits for its renewal, as the difference would be their mark. */
export function figuresOf({ byStudent, sizes }: Snapshot): Map<string, Figure> {
  const students = [...byStudent.values()];
  return new Map(
    Object.entries(sizes).flatMap(([key, size]) => {
      const values = students.flatMap((each) => each[key] ?? []);
      const isShown = values.length === size && size >= FEWEST_STUDENTS;
      return isShown ? [[key, { percent: Math.round(mean(values)), studentCount: size }] as const] : [];
    }),
  );
}
