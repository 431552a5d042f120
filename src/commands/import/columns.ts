import type { Reply } from "../../chat/reply.js";
import { readLayouts } from "../../formats/import/read.js";
import type { TableLayout } from "../../formats/import/reading.js";
import { type ColumnMapping, withRole } from "../../parsing/column-roles.js";
import {
  type AtTable,
  acceptColumns,
  notPeople,
  pickRole,
  showColumn,
  showColumns,
  toggleHeadings,
} from "../../views/import/buttons.js";
import { columnsView, columnView, pageOfColumn } from "../../views/import/columns.js";
import { importClosedView } from "../../views/import/steps.js";
import { type CommandCall, type Handler, onPress } from "../define.js";
import { pendingFile, previewAgain } from "./preview.js";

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

export const columnActions: readonly Handler[] = [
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
  onPress(acceptColumns, (call, at) =>
    withTable(call, at, ({ key, hasHeadings, roles }) =>
      previewAgain(call, at.draftId, { mappings: { [key]: { hasHeadings, roles } } }),
    ),
  ),
  onPress(notPeople, (call, at) =>
    withTable(call, at, ({ key, hasHeadings, roles }) => {
      const mapping = { hasHeadings, roles: roles.map((role) => (role === "student" ? "skip" : role)) };
      return previewAgain(call, at.draftId, { mappings: { [key]: mapping } });
    }),
  ),
];
