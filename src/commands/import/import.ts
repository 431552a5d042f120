import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { readScale } from "../../formats/import/file-marks.js";
import { readFile } from "../../formats/import/read.js";
import { Ambiguity, type FileReading, readContextOf } from "../../formats/import/reading.js";
import { rehearseImport } from "../../study/import/apply.js";
import { type FileAnswers, importPending, pendingImports } from "../../study/import/pending.js";
import { adviceFor } from "../../study/today/advice.js";
import {
  cancelImport,
  chooseFile,
  confirmImport,
  pasteList,
  pickDateOrder,
  pickFileScale,
  typeFileScale,
} from "../../views/import/buttons.js";
import {
  ambiguityView,
  importCancelledView,
  importClosedView,
  importedView,
  importInvitationView,
  importPreviewView,
  onlyBadRowsView,
} from "../../views/import/steps.js";
import { asLongWork, type CommandCall, defineCommand, type Feature, onPress } from "../define.js";
import { bytesOf } from "./source.js";

/** `keepDraft` gives the file's draft, and is called only when there is something to press. */
async function preview(
  { context, t }: CommandCall,
  bytes: Uint8Array,
  answers: FileAnswers,
  keepDraft: () => number,
): Promise<Reply> {
  let reading: FileReading;
  try {
    reading = await readFile(bytes, { ...readContextOf(context), ...answers });
  } catch (error) {
    if (error instanceof Ambiguity) return ambiguityView(error, keepDraft(), t);
    throw error;
  }
  if (reading.bundle.topics.length === 0 && reading.badRows.length > 0) return onlyBadRowsView(reading, t);
  const rehearsed = rehearseImport(context, [reading.bundle]);
  const draftId = rehearsed.changeId === undefined ? undefined : keepDraft();
  return importPreviewView({ reading, rehearsed, today: context.today, draftId }, t);
}

async function begin(call: CommandCall, pasted: string): Promise<Reply> {
  const { context, request, t } = call;
  if (!request.file && !pasted.trim()) return importInvitationView(t);
  const bytes = await bytesOf(request.file, pasted);
  return preview(call, bytes, {}, () => pendingImports.keep(context, {}, bytes));
}

function answer(call: CommandCall, draftId: number, given: FileAnswers): Reply | Promise<Reply> {
  const draft = pendingImports.find(call.context, draftId);
  if (!draft?.bytes) return importClosedView(call.t);
  const answers = { ...draft.content, ...given };
  pendingImports.revise(call.context, draftId, answers);
  return preview(call, draft.bytes, answers, () => draftId);
}

async function confirm({ context, t }: CommandCall, draftId: number, areKnown: boolean): Promise<Reply> {
  const draft = pendingImports.find(context, draftId);
  if (!draft?.bytes) return importClosedView(t);
  const { bundle, ruleSet: fileRuleSet } = await readFile(draft.bytes, {
    ...readContextOf(context),
    ...draft.content,
  });
  const imported = importPending(context, draftId, bundle, { areKnown });
  if (!imported) return importClosedView(t);
  return importedView({ imported, advice: adviceFor(context), ruleSet: context.student.ruleSet, fileRuleSet }, t);
}

export const importCommand: Feature = {
  ...defineCommand({
    name: "import",
    description: message("import.description"),
    example: message("import.example"),
    details: [message("import.details.sending"), message("import.details.marks"), message("import.details.lists")],
    file: message("import.option.file"),
    isLongWork: ({ request }, { list }) => request.file !== undefined || list !== "",
    options: { list: { description: message("import.option.list") } },
    run: (call, { list }) => begin(call, list),
  }),
  actions: [
    ...[
      { ...onPress(chooseFile, (call, _, pasted) => begin(call, pasted)), file: message("import.option.file") },
      onPress(pasteList, (call, _, pasted) => begin(call, pasted)),
      onPress(pickDateOrder, (call, { draftId, dates }) => answer(call, draftId, { dates })),
      onPress(pickFileScale, (call, { draftId, outOf }) => answer(call, draftId, { outOf })),
      onPress(typeFileScale, (call, { draftId }, text) => answer(call, draftId, { outOf: readScale(text) })),
      onPress(confirmImport, (call, { draftId, areKnown }) => confirm(call, draftId, areKnown === 1)),
    ].map(asLongWork),
    onPress(cancelImport, ({ context, t }, { draftId }) =>
      pendingImports.take(context, draftId) ? importCancelledView(t) : importClosedView(t),
    ),
  ],
};
