import type { ColumnMapping, ColumnRole } from "../../parsing/column-roles.js";
import type { KeyStyle } from "../../parsing/key-styles.js";
import { mappingsOf } from "../../store/column-mappings.js";
import { transact } from "../changes/transact.js";
import { type Drafts, draftsOf } from "../conversation/drafts.js";
import type { StudentContext } from "../student/context.js";
import { dbOf } from "../student/database.js";
import { type Imported, type ImportOptions, importBundles } from "./apply.js";
import type { Bundle } from "./bundle.js";

export type DateOrder = "dmy" | "mdy";

/** What the student has said to settle an ambiguity in a file. */
export interface FileAnswers {
  dates?: DateOrder;
  outOf?: number;
  encoding?: string;
  keys?: KeyStyle;
  /** What a text is that does not look like a list of names. */
  listAs?: "topics" | "cards";
  /** By the key of the table. */
  mappings?: Record<string, ColumnMapping>;
  /** From `--columns`: a role, and the heading or number of the column that has it. */
  namedColumns?: [ColumnRole, string][];
}

/** A file that waits to be confirmed, with what the student has said about it. */
export const pendingImports: Drafts<FileAnswers> = draftsOf("import", 4);

/**
 * Undefined when the draft has gone. It is taken in the import's own transaction, so that of two presses one imports,
 * and a failure leaves it to be tried again.
 */
export function importPending(
  context: StudentContext,
  draftId: number,
  bundle: Bundle,
  options: ImportOptions,
): Imported | undefined {
  return transact(context, () => pendingImports.take(context, draftId) && importBundles(context, [bundle], options));
}

/** The answers, with the mappings that the student has chosen before for any other headings. */
export function withRememberedMappings(context: StudentContext, answers: FileAnswers): FileAnswers {
  return { ...answers, mappings: { ...mappingsOf(dbOf(context), context.student.id), ...answers.mappings } };
}
