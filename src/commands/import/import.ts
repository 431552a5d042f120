import type { Reply } from "../../chat/reply.js";
import { MOST_IN_A_ROW } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import { ENCODINGS, spellingsOf } from "../../formats/import/encodings.js";
import { readScale } from "../../formats/import/file-marks.js";
import { readLayouts } from "../../formats/import/read.js";
import { chosenMappings, type TableLayout } from "../../formats/import/reading.js";
import type { Translator } from "../../language/translator.js";
import { type ColumnMapping, withRole } from "../../parsing/column-roles.js";
import type { ImportOptions } from "../../study/import/apply.js";
import { type FileAnswers, importPending, keepPendingFile, pendingImports } from "../../study/import/pending.js";
import { adviceFor } from "../../study/today/advice.js";
import { findAdded } from "../../study/topics/add.js";
import type { ButtonKind } from "../../views/buttons.js";
import {
  type AtTable,
  acceptColumns,
  arePeople,
  cancelImport,
  chooseFile,
  confirmImport,
  dropHeadings,
  notPeople,
  pasteList,
  pasteMore,
  pickBothWays,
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
  tickPart,
  toggleHeadings,
  turnParts,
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
import { outcomeWords } from "../../views/import/summary.js";
import { afterAddingView } from "../../views/start.js";
import { offerToCourse } from "../courses/gradebook.js";
import type { Args, Handler, Work } from "../define.js";
import { type CommandCall, defineCommand, type Feature, onPress, withWork } from "../define.js";
import { fileWith, pendingFile, preview, previewAgain, readPending, showParts } from "./preview.js";
import { bytesOf, checkFileSize, findJoint } from "./source.js";

/** `mapping` is first stored as the student's word on the table. */
async function withTable(
  call: CommandCall,
  { draftId, key, mapping }: AtTable & { mapping?: ColumnMapping },
  reply: (table: TableLayout, nextKey: string | undefined) => Reply | Promise<Reply>,
): Promise<Reply> {
  const file = pendingFile(call, draftId, mapping && { mappings: { [key]: mapping } });
  const tables = file ? await readLayouts(file.bytes, file.readContext) : [];
  const table = tables.find((each) => each.key === key) ?? tables[0];
  if (!table) return importClosedView(call.t);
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

/** Both platforms cut a paste at about 4,000 characters, so one of this length may have more to come. */
const LONG_PASTE = 3_000;

/** The next message is taken as more of the same text. */
const withRoomForMore = (reply: Reply, draftId: number, t: Translator): Reply => {
  const more = pasteMore.button(t.text("import.more"), { draftId });
  const [first = [], ...rest] = (reply.buttons ?? []).filter(({ length }) => length > 0);
  return { ...reply, buttons: [[...first.slice(0, MOST_IN_A_ROW - 1), more], ...rest], expects: more };
};

export async function beginImport(call: CommandCall, pasted: string, given: FileAnswers = {}): Promise<Reply> {
  const { context, request, t } = call;
  if (!request.file && !pasted.trim()) return importInvitationView(t);
  const offered = await offerToCourse(call, pasted);
  if (offered) return offered;
  const bytes = await bytesOf(request.file, pasted);
  const answers = request.file ? given : { isText: true, guessesHeadings: true, ...given };
  let draftId = 0;
  const reply = await preview(call, fileWith(call, bytes, answers), async () => {
    draftId = await keepPendingFile(context, bytes, answers);
    return draftId;
  });
  return !request.file && (pasted.length >= LONG_PASTE || given.intendedTopics)
    ? withRoomForMore(reply, draftId, t)
    : reply;
}

async function addToPaste(call: CommandCall, draftId: number, pasted: string): Promise<Reply> {
  const { context, t } = call;
  const draft = pendingImports.find(context, draftId);
  if (!draft) return importClosedView(t);
  const before = pendingImports.readBytes(context, draft);
  checkFileSize({ name: "", size: before.length + Buffer.byteLength(pasted) });
  const bytes = Buffer.from(findJoint(before.toString(), pasted) + pasted);
  const reply = await preview(call, fileWith(call, Buffer.concat([before, bytes]), draft.content), async () => {
    pendingImports.appendBytes(context, draft, bytes);
    return draftId;
  });
  return pasted.length >= LONG_PASTE || draft.content.intendedTopics ? withRoomForMore(reply, draftId, t) : reply;
}

async function confirm(call: CommandCall, draftId: number, options: ImportOptions): Promise<Reply> {
  const { context, t } = call;
  const file = pendingFile(call, draftId);
  if (!file) return importClosedView(t);
  const reading = await readPending(file);
  const { bundle, ruleSet: fileRuleSet } = reading;
  const imported = await importPending(context, draftId, bundle, { ...options, mappings: chosenMappings(reading) });
  if (!imported) return importClosedView(t);
  const added = findAdded(context, imported.newTopics + imported.newCards);
  const { setUpFor } = file.readContext;
  if (setUpFor)
    return afterAddingView(
      outcomeWords(imported, true, t),
      imported.newTopics > 0 && setUpFor === "exams",
      added.firstId,
      context.today,
      t,
    );
  return importedView(
    { imported, added, advice: adviceFor(context), ruleSet: context.student.ruleSet, fileRuleSet },
    t,
  );
}

/** A button whose values, besides its draft, are what the student says about the file. */
function answering<T extends FileAnswers & { draftId: number }>(kind: ButtonKind<T>): Handler {
  return onPress(kind, (call, { draftId, ...given }) => previewAgain(call, draftId, given));
}

/** A paste or a starter must not wait behind other people's large files. */
function weighDraft({ context }: Pick<CommandCall, "context">, { draftId }: Args): Work {
  return pendingImports.find(context, Number(draftId))?.content.isText ? "heavy" : "file";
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
    ...withWork(weighDraft, [
      answering(pickDateOrder),
      answering(pickKeyStyle),
      onPress(pickListKind, (call, { draftId, listAs }) => previewAgain(call, draftId, { listAs, leftOut: [] })),
      onPress(dropHeadings, (call, { draftId }) =>
        previewAgain(call, draftId, { guessesHeadings: false, leftOut: [] }),
      ),
      onPress(pickBothWays, (call, { draftId, isOn }) => previewAgain(call, draftId, { isBothWays: isOn === 1 })),
      onPress(turnParts, (call, { draftId, page }) => showParts(call, draftId, page)),
      onPress(tickPart, (call, { draftId, page, place }) => showParts(call, draftId, page, place)),
      onPress(pasteMore, (call, { draftId }, pasted) => addToPaste(call, draftId, pasted)),
      answering(pickFileScale),
      onPress(typeFileScale, (call, { draftId }, text) => previewAgain(call, draftId, { outOf: readScale(text) })),
      onPress(pickEncoding, (call, { draftId, index }) => previewAgain(call, draftId, { encoding: ENCODINGS[index] })),
      onPress(showPreview, (call, { draftId }) => previewAgain(call, draftId)),
      onPress(showEncodings, (call, { draftId }) => {
        const { t } = call;
        const file = pendingFile(call, draftId);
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
