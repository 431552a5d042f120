import type { Reply } from "../../chat/reply.js";
import { readFile, readLayouts } from "../../formats/import/read.js";
import { Ambiguity, type ReadContext, readContextOf } from "../../formats/import/reading.js";
import type { StudentContext } from "../../study/core/context.js";
import { actingOn } from "../../study/core/context.js";
import { rehearseImport } from "../../study/import/apply.js";
import { type FileAnswers, pendingImports, withRememberedMappings } from "../../study/import/pending.js";
import { ambiguityView, importClosedView, importPreviewView } from "../../views/import/steps.js";
import type { CommandCall } from "../define.js";

/** A file that waits to be confirmed, with all that is known of how to read it. */
export interface PendingFile {
  bytes: Uint8Array;
  readContext: ReadContext;
}

export function fileWith(context: StudentContext, bytes: Uint8Array, answers: FileAnswers): PendingFile {
  return { bytes, readContext: { ...readContextOf(context), ...withRememberedMappings(context, answers) } };
}

/** Adds `given` to what the student has said about the file. Undefined once its draft has gone. */
export function pendingFile(context: StudentContext, draftId: number, given?: FileAnswers): PendingFile | undefined {
  const draft = pendingImports.find(context, draftId);
  if (!draft) return undefined;
  const answers = { ...draft.content, ...given, mappings: { ...draft.content.mappings, ...given?.mappings } };
  if (given) pendingImports.revise(actingOn(context, context.owner), draftId, answers);
  return fileWith(context, pendingImports.readBytes(context, draft), answers);
}

/** `keepDraft` gives the file's draft, and is not called for a file that is refused. */
export async function preview(
  { context, t }: CommandCall,
  file: PendingFile,
  keepDraft: () => Promise<number>,
): Promise<Reply> {
  try {
    const reading = await readFile(file.bytes, file.readContext);
    const isEmpty = reading.bundle.topics.length === 0 && !reading.bundle.settings;
    const rehearsed = isEmpty ? undefined : rehearseImport(context, [reading.bundle]);
    return importPreviewView({ reading, rehearsed, today: context.today, draftId: await keepDraft() }, t);
  } catch (error) {
    if (!(error instanceof Ambiguity)) throw error;
    const hasTables = "table" in error.question || (await readLayouts(file.bytes, file.readContext)).length > 0;
    return ambiguityView(error, await keepDraft(), hasTables, t);
  }
}

export function previewAgain(call: CommandCall, draftId: number, given?: FileAnswers): Reply | Promise<Reply> {
  const file = pendingFile(call.context, draftId, given);
  return file ? preview(call, file, async () => draftId) : importClosedView(call.t);
}
