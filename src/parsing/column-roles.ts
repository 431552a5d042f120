/** What a table's column can be taken for. These are also the words of `--columns`. */
export const COLUMN_ROLES = [
  "topic",
  "subject",
  "section",
  "mark",
  "outof",
  "date",
  "question",
  "answer",
  "wrong",
  "explanation",
  "code",
  "incorrect",
  "student",
  "skip",
] as const;

export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** A student's word on how a table is laid out. */
export interface ColumnMapping {
  hasHeadings: boolean;
  /** One for each column. Without them, the roles are judged afresh. */
  roles?: ColumnRole[];
}

const REPEATABLE: readonly ColumnRole[] = ["mark", "wrong", "student", "skip"];

/** Any other column that had the role is left out, unless several can have it. */
export function withRole(roles: readonly ColumnRole[], column: number, role: ColumnRole): ColumnRole[] {
  const hasSeveralMarks = roles.filter((own) => own === "mark").length > 1;
  const isShared = REPEATABLE.includes(role) || (hasSeveralMarks && (role === "date" || role === "outof"));
  return roles.map((own, index) => (index === column ? role : own === role && !isShared ? "skip" : own));
}
