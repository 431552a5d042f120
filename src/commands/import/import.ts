import type { Reply } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { ENCODINGS, spellingsOf } from "../../formats/import/encodings.js";
import { readScale } from "../../formats/import/file-marks.js";
import { readFile, readLayouts } from "../../formats/import/read.js";
import { chosenMappings, type TableLayout } from "../../formats/import/reading.js";
import { type ColumnMapping, withRole } from "../../parsing/column-roles.js";
import type { ImportOptions } from "../../study/import/apply.js";
import { type FileAnswers, importPending, keepPendingFile, pendingImports } from "../../study/import/pending.js";
import { adviceFor } from "../../study/today/advice.js";
import type { ButtonKind } from "../../views/buttons.js";
import {
  type AtTable,
  acceptColumns,
  arePeople,
  cancelImport,
  chooseFile,
  confirmImport,
  notPeople,
  pasteList,
  pickDateOrder,
  pickEncoding,
  pickFileScale,
  pickKeyStyle,
  pickListKind,
  pickRole,
  showColumn,
  showColumns,
  showEncodings,
  showPreview,
  toggleHeadings,
  typeFileScale,
} from "../../views/import/buttons.js";
import { columnsView, columnView, pageOfColumn } from "../../views/import/columns.js";
import {
  encodingsView,
  importCancelledView,
  importClosedView,
  importedView,
  importInvitationView,
  peopleRefusedView,
} from "../../views/import/steps.js";
import { offerToCourse } from "../courses/gradebook.js";
import type { Handler } from "../define.js";
import { type CommandCall, defineCommand, type Feature, onPress, withWork } from "../define.js";
import { fileWith, pendingFile, preview, previewAgain } from "./preview.js";
import { bytesOf } from "./source.js";

/** `mapping` is first stored as the student's word on the table. */
async function withTable(
  { context, t }: CommandCall,
  { draftId, key, mapping }: AtTable & { mapping?: ColumnMapping },
  reply: (table: TableLayout, nextKey: string | undefined) => Reply | Promise<Reply>,
): Promise<Reply> {
  const file = pendingFile(context, draftId, mapping && { mappings: { [key]: mapping } });
  const tables = file ? await readLayouts(file.bytes, file.readContext) : [];
  const table = tables.find((each) => each.key === key) ?? tables[0];
  if (!table) return importClosedView(t);
  const keys = [...new Set(tables.map((each) => each.key))];
  return reply(table, keys.length > 1 ? keys[(keys.indexOf(table.key) + 1) % keys.length] : undefined);
}

function listColumns(call: CommandCall, at: AtTable & { mapping?: ColumnMapping }, page: number): Promise<Reply> {
  return withTable(call, at, (table, nextKey) => columnsView(table, nextKey, at.draftId, page, call.t));
}

function acceptRoles(call: CommandCall, at: AtTable, skipped?: "student"): Promise<Reply> {
  return withTable(call, at, ({ key, hasHeadings, roles }) => {
    const mapping = { hasHeadings, roles: roles.map((role) => (role === skipped ? "skip" : role)) };
    return previewAgain(call, at.draftId, { mappings: { [key]: mapping } });
  });
}

const columnActions: readonly Handler[] = [
  onPress(showColumns, (call, { page, ...at }) => listColumns(call, at, page)),
  onPress(showColumn, (call, { column, ...at }) =>
    withTable(call, at, (table) => columnView(table, at.draftId, column, call.t)),
  ),
  onPress(pickRole, (call, { column, role, ...at }) =>
    withTable(call, at, ({ hasHeadings, roles }) => {
      const mapping = { hasHeadings, roles: withRole(roles, column, role) };
      return listColumns(call, { ...at, mapping }, pageOfColumn(column));
    }),
  ),
  onPress(toggleHeadings, (call, at) =>
    withTable(call, at, ({ hasHeadings }) => listColumns(call, { ...at, mapping: { hasHeadings: !hasHeadings } }, 0)),
  ),
  onPress(acceptColumns, (call, at) => acceptRoles(call, at)),
  onPress(notPeople, (call, at) => acceptRoles(call, at, "student")),
];

export async function beginImport(call: CommandCall, pasted: string): Promise<Reply> {
  const { context, request, t } = call;
  if (!request.file && !pasted.trim()) return importInvitationView(t);
  const offered = await offerToCourse(call, pasted);
  if (offered) return offered;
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

/** A button whose values, besides its draft, are what the student says about the file. */
function answering<T extends FileAnswers & { draftId: number }>(kind: ButtonKind<T>): Handler {
  return onPress(kind, (call, { draftId, ...given }) => previewAgain(call, draftId, given));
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
      answering(pickDateOrder),
      answering(pickKeyStyle),
      answering(pickListKind),
      answering(pickFileScale),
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
