import type { ColumnMapping, ColumnRole } from "../../parsing/column-roles.js";
import type { KeyStyle } from "../../parsing/key-styles.js";
import type { TopicPath } from "../../parsing/names.js";
import { mappingsOf } from "../../store/column-mappings.js";
import { type Drafts, draftsOf } from "../conversation/drafts.js";
import type { StudentContext } from "../core/context.js";
import { actingOn } from "../core/context.js";
import { dbOf, purgeLeftovers } from "../core/database.js";
import { transact } from "../core/transact.js";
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
  /** Whether a line that opens a block of a plain list may be taken for its heading with no other sign of that. */
  guessesHeadings?: boolean;
  /** It was pasted, or is a starter, so it is small. */
  isText?: boolean;
  /** Each card is asked from its back too. */
  isBothWays?: boolean;
  /** The places of the parts that the student has unticked. */
  leftOut?: number[];
  /** The topics that its questions were asked for. */
  intendedTopics?: TopicPath[];
  /** The name of the starter that it is. */
  starter?: string;
  /** Topics that name no subject get this one. */
  subject?: string;
  /** It was given during `/start`, which goes on once it is stored. */
  setUpFor?: "exams" | "words";
  /** By the key of the table. */
  mappings?: Record<string, ColumnMapping>;
  /** From `--columns`: a role, and the heading or number of the column that has it. */
  namedColumns?: [ColumnRole, string][];
}

/** A file that waits to be confirmed, with what the student has said about it. */
export const pendingImports: Drafts<FileAnswers> = draftsOf("import", 4);

/**
 * Returns the draft's id. It does not use up the request's event, so a preview that is cut short can be made again. The
 * file that it pushes out is deleted at once, so that nobody can fill the disk.
 */
export async function keepPendingFile(
  context: StudentContext,
  bytes: Uint8Array,
  answers: FileAnswers,
): Promise<number> {
  const draftId = pendingImports.keep(actingOn(context, context.owner), answers, bytes);
  await purgeLeftovers(context);
  return draftId;
}

/**
 * Undefined when the draft has gone. It is taken in the import's last stage, so that of two presses one imports, and a
 * failure leaves it to be tried again.
 */
export async function importPending(
  context: StudentContext,
  draftId: number,
  bundle: Bundle,
  options: ImportOptions,
): Promise<Imported | undefined> {
  const imported = transact(context, (change) => {
    change.lastWrites.push(() => pendingImports.take(context, draftId));
    return pendingImports.find(context, draftId) && importBundles(context, [bundle], options);
  });
  await purgeLeftovers(context);
  return imported;
}

/** The answers, with the mappings that the student has chosen before for any other headings. */
export function withRememberedMappings(context: StudentContext, answers: FileAnswers): FileAnswers {
  return { ...answers, mappings: { ...mappingsOf(dbOf(context), context.student.id), ...answers.mappings } };
}
