import { nameKey } from "../parsing/names.js";

/** Lists of settings that a subject can have for itself. The entries of `newer` take the place of their subjects' others. */
export function mergeBySubject<T extends { subject: string }>(older: readonly T[], newer: readonly T[]): T[] {
  return [...withoutSubjects(older, newer), ...newer];
}

export function withoutSubjects<T extends { subject: string }>(
  list: readonly T[],
  unwanted: readonly { subject: string }[],
): T[] {
  const keys = new Set(unwanted.map(({ subject }) => nameKey(subject)));
  return list.filter(({ subject }) => !keys.has(nameKey(subject)));
}
