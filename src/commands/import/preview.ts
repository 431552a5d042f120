import type { Reply } from "../../chat/reply.js";
import type { ArrangedReading } from "../../formats/import/arrange.js";
import { arrange } from "../../formats/import/arrange.js";
import { readFile, readLayouts } from "../../formats/import/read.js";
import { Ambiguity, type ReadContext, readContextOf } from "../../formats/import/reading.js";
import { findLanguage } from "../../parsing/glossary.js";
import { actingOn } from "../../study/core/context.js";
import { rehearseImport } from "../../study/import/apply.js";
import { type FileAnswers, pendingImports, withRememberedMappings } from "../../study/import/pending.js";
import { partsView } from "../../views/import/parts.js";
import { ambiguityView, importClosedView, importPreviewView } from "../../views/import/steps.js";
import type { CommandCall } from "../define.js";
import { createKeeper } from "../media.js";

/** A file that waits to be confirmed, with all that is known of how to read it. */
export interface PendingFile {
  bytes: Uint8Array;
  readContext: ReadContext;
}

export function fileWith({ context, operator }: CommandCall, bytes: Uint8Array, answers: FileAnswers): PendingFile {
  return {
    bytes,
    readContext: {
      ...readContextOf(context),
      ...withRememberedMappings(context, answers),
      keepMedia: createKeeper(context, operator),
    },
  };
}

/** Adds `given` to what the student has said about the file. Undefined once its draft has gone. */
export function pendingFile(call: CommandCall, draftId: number, given?: FileAnswers): PendingFile | undefined {
  const { context } = call;
  const draft = pendingImports.find(context, draftId);
  if (!draft) return undefined;
  const answers = { ...draft.content, ...given, mappings: { ...draft.content.mappings, ...given?.mappings } };
  if (given) pendingImports.revise(actingOn(context, context.owner), draftId, answers);
  return fileWith(call, pendingImports.readBytes(context, draft), answers);
}

/** A preview shows what was assumed, and one tap changes it, so these doubts need no question first. */
function assume({ question }: Ambiguity, { language }: ReadContext): FileAnswers | undefined {
  if (question.about === "list" && question.mayBeCards) return { listAs: "cards" };
  return question.about === "dates" && findLanguage(language) ? { dates: "dmy" } : undefined;
}

export async function readPending({ bytes, readContext }: PendingFile): Promise<ArrangedReading> {
  try {
    const reading = await readFile(bytes, readContext);
    return { ...reading, ...arrange(reading.bundle, readContext), answers: readContext };
  } catch (error) {
    const assumed = error instanceof Ambiguity && assume(error, readContext);
    const isNew = assumed && Object.keys(assumed).every((key) => readContext[key as keyof FileAnswers] === undefined);
    if (!isNew) throw error;
    const reading = await readPending({ bytes, readContext: { ...readContext, ...assumed } });
    return { ...reading, hasAssumedDates: reading.hasAssumedDates || assumed.dates !== undefined };
  }
}

/** `keepDraft` gives the file's draft, and is not called for a file that is refused. */
export async function preview(
  { context, t }: CommandCall,
  file: PendingFile,
  keepDraft: () => Promise<number>,
): Promise<Reply> {
  try {
    const reading = await readPending(file);
    const isEmpty = reading.bundle.topics.length === 0 && !reading.bundle.settings;
    const rehearsed = isEmpty ? undefined : rehearseImport(context, [reading.bundle]);
    return importPreviewView({ reading, rehearsed, today: context.today, draftId: await keepDraft() }, t);
  } catch (error) {
    if (!(error instanceof Ambiguity)) throw error;
    const hasTables = "table" in error.question || (await readLayouts(file.bytes, file.readContext)).length > 0;
    return ambiguityView(error, await keepDraft(), hasTables, t);
  }
}

/** This shows the parts of a file with their ticks, after turning over the one at `place`. */
export async function showParts(call: CommandCall, draftId: number, page: number, place?: number): Promise<Reply> {
  const { context, t } = call;
  const former = pendingImports.find(context, draftId)?.content.leftOut ?? [];
  const leftOut =
    place === undefined
      ? undefined
      : former.includes(place)
        ? former.filter((other) => other !== place)
        : [...former, place];
  const file = pendingFile(call, draftId, leftOut && { leftOut });
  return file ? partsView(await readPending(file), draftId, page, t) : importClosedView(t);
}

export function previewAgain(call: CommandCall, draftId: number, given?: FileAnswers): Reply | Promise<Reply> {
  const file = pendingFile(call, draftId, given);
  return file ? preview(call, file, async () => draftId) : importClosedView(call.t);
}
