import { OperatorError } from "../core/operator-error.js";
import type { FileDoubt, TableLayout } from "../formats/import/reading.js";
import { COLUMN_ROLES, type ColumnRole } from "../parsing/column-roles.js";

/** Reads `topic=Was,mark=Punkte`. A heading may hold a comma. */
export function readColumnFlag(text: string): [ColumnRole, string][] {
  return text.split(/,\s*(?=[a-z_ -]+=)/i).map((pair) => {
    const [, word = "", heading = ""] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    const role = COLUMN_ROLES.find((name) => name === word.toLowerCase().replace(/[ _-]/g, ""));
    if (role && heading.trim()) return [role, heading.trim()];
    throw new OperatorError(
      `--columns: “${pair}” is not a role and a heading, as in topic=Chapter,mark=Score. The roles are: ${COLUMN_ROLES.join(", ")}.`,
    );
  });
}

/** The flag that gives a table its roles as they stand, and leaves out the column `skipped`. */
export function columnFlag({ columns, roles }: TableLayout, skipped?: number): string {
  const nameOf = (index: number): string => {
    const heading = columns[index]?.heading;
    return heading && columns.filter((other) => other.heading === heading).length === 1 ? heading : String(index + 1);
  };
  const pairs = roles.flatMap((role, index) =>
    role !== "skip" || index === skipped ? `${role}=${nameOf(index)}` : [],
  );
  const value = pairs.join(",") || `topic=${nameOf(0)}`;
  return `--columns ${/^[\p{L}\p{N}=,_.%/-]+$/u.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`}`;
}

/** How to settle a question without being asked. */
export function adviceOn(question: FileDoubt): string {
  switch (question.about) {
    case "dates":
      return "Say which with --dates dmy or --dates mdy.";
    case "list":
      return `${question.mayBeCards ? "If it is cards, add --as cards. " : ""}If it is a list of topics, add --as topics.`;
    case "scale":
      return "Say which with --out-of N.";
    case "columns":
      return `${question.isUsable ? "If this is right, add it, or else change it:" : "Name it, as in:"} ${columnFlag(question.isUsable ? question.table : { ...question.table, roles: [] })}`;
    case "people":
      return `If those are not people, add: ${columnFlag(question.table, question.column)}`;
  }
}
