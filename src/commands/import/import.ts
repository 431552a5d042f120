import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { ENCODINGS, spellingsOf } from "../../formats/import/encodings.js";
import { readScale } from "../../formats/import/file-marks.js";
import { readFile } from "../../formats/import/read.js";
import { chosenMappings } from "../../formats/import/reading.js";
import type { ImportOptions } from "../../study/import/apply.js";
import { importPending, keepPendingFile, pendingImports } from "../../study/import/pending.js";
import { adviceFor } from "../../study/today/advice.js";
import {
  arePeople,
  cancelImport,
  chooseFile,
  confirmImport,
  pasteList,
  pickDateOrder,
  pickEncoding,
  pickFileScale,
  pickKeyStyle,
  pickListKind,
  showEncodings,
  showPreview,
  typeFileScale,
} from "../../views/import/buttons.js";
import {
  encodingsView,
  importCancelledView,
  importClosedView,
  importedView,
  importInvitationView,
  peopleRefusedView,
} from "../../views/import/steps.js";
import { type CommandCall, defineCommand, type Feature, onPress, withWork } from "../define.js";
import { columnActions } from "./columns.js";
import { fileWith, pendingFile, preview, previewAgain } from "./preview.js";
import { bytesOf } from "./source.js";

export async function beginImport(call: CommandCall, pasted: string): Promise<Reply> {
  const { context, request, t } = call;
  if (!request.file && !pasted.trim()) return importInvitationView(t);
  const bytes = await bytesOf(request.file, pasted);
  return preview(call, fileWith(context, bytes, {}), () => keepPendingFile(context, bytes));
}

async function confirm({ context, t }: CommandCall, draftId: number, options: ImportOptions): Promise<Reply> {
  const file = pendingFile(context, draftId);
  if (!file) return importClosedView(t);
  const reading = await readFile(file.bytes, file.readContext);
  const { bundle, ruleSet: fileRuleSet } = reading;
  const imported = await importPending(context, draftId, bundle, { ...options, mappings: chosenMappings(reading) });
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
    work: (_, { list, answer }) => (list || answer ? "heavy" : "light"),
    options: { list: { description: message("import.option.list") } },
    run: (call, { list }) => beginImport(call, list),
  }),
  actions: [
    { ...onPress(chooseFile, (call, _, pasted) => beginImport(call, pasted)), file: message("import.option.file") },
    onPress(pasteList, (call, _, pasted) => beginImport(call, pasted)),
    ...withWork("file", [
      onPress(pickDateOrder, (call, { draftId, dates }) => previewAgain(call, draftId, { dates })),
      onPress(pickKeyStyle, (call, { draftId, keys }) => previewAgain(call, draftId, { keys })),
      onPress(pickListKind, (call, { draftId, listAs }) => previewAgain(call, draftId, { listAs })),
      onPress(pickFileScale, (call, { draftId, outOf }) => previewAgain(call, draftId, { outOf })),
      onPress(typeFileScale, (call, { draftId }, text) => previewAgain(call, draftId, { outOf: readScale(text) })),
      onPress(pickEncoding, (call, { draftId, index }) => previewAgain(call, draftId, { encoding: ENCODINGS[index] })),
      onPress(showPreview, (call, { draftId }) => previewAgain(call, draftId)),
      onPress(showEncodings, ({ context, t }, { draftId }) => {
        const file = pendingFile(context, draftId);
        return file ? encodingsView(spellingsOf(file.bytes), draftId, t) : importClosedView(t);
      }),
      ...columnActions,
      onPress(confirmImport, (call, { draftId, areKnown, replaces }) =>
        confirm(call, draftId, { areKnown: areKnown === 1, replaces: replaces === 1 }),
      ),
    ]),
    onPress(arePeople, ({ context, t }, { draftId }) =>
      pendingImports.take(context, draftId) ? peopleRefusedView(t) : importClosedView(t),
    ),
    onPress(cancelImport, ({ context, t }, { draftId }) =>
      pendingImports.take(context, draftId) ? importCancelledView(t) : importClosedView(t),
    ),
  ],
};
