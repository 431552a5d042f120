import { inRows, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { clip } from "../../core/text.js";
import type { TableLayout } from "../../formats/import/reading.js";
import type { Translator } from "../../language/translator.js";
import { COLUMN_ROLES } from "../../parsing/column-roles.js";
import { pageButtons, pageHeading } from "../paging.js";
import { acceptColumns, pickRole, showColumn, showColumns, toggleHeadings } from "./buttons.js";

const COLUMNS_PER_PAGE = 9;
const MOST_NAMED = 12;
const MOST_TABLES = 4;

function headingOf({ columns }: TableLayout, index: number, t: Translator): string {
  return clip(columns[index]?.heading ?? "", 30) || t.text("import.columns.unnamed", { number: index + 1 });
}

const roleWords = (role: string, t: Translator): string => t.text("import.columns.role", { role });

/** `Chapter title → topic, Score → mark; left out: Lecture`. */
export function rolesLine(table: TableLayout, t: Translator, mostNamed: number = MOST_NAMED): Line {
  const some = (names: string[]): Line => {
    const shown = t.list(names.slice(0, mostNamed));
    return names.length > mostNamed
      ? t("common.namesAndMore", { names: shown, count: names.length - mostNamed })
      : shown;
  };
  const roles = table.roles.flatMap((role, index) =>
    role === "skip" ? [] : `${headingOf(table, index, t)} → ${roleWords(role, t)}`,
  );
  const unused = table.columns.flatMap(({ heading, samples }, index) =>
    table.roles[index] === "skip" && (heading || samples.length > 0) ? headingOf(table, index, t) : [],
  );
  return unused.length > 0
    ? t("import.columns.withLeftOut", { roles: some(roles), headings: some(unused) })
    : some(roles);
}

/** One for each different set of headings. */
export function mappingLines(tables: readonly TableLayout[], t: Translator, isWhole: boolean): Line[] {
  const keys = [...new Set(tables.map(({ key }) => key))].slice(0, isWhole ? undefined : MOST_TABLES);
  return keys.flatMap((key) => {
    const alike = tables.filter((table) => table.key === key);
    const roles = alike[0] ? rolesLine(alike[0], t, isWhole ? Infinity : MOST_NAMED) : [];
    const sheet = clip(alike.flatMap((table) => table.sheet ?? []).join(", "), 100);
    return [sheet ? t("import.columns.ofSheet", { sheet, roles }) : t("import.columns", { roles })];
  });
}

export const pageOfColumn = (column: number): number => Math.floor(column / COLUMNS_PER_PAGE);

/** `nextKey` is of the file's next table with other headings, if it has one. */
export function columnsView(
  table: TableLayout,
  nextKey: string | undefined,
  draftId: number,
  page: number,
  t: Translator,
): Reply {
  const at = { draftId, key: table.key };
  const pages = { index: page, count: pageOfColumn(table.columns.length - 1) + 1 };
  const shown = [...table.columns.entries()].filter(([index]) => pageOfColumn(index) === page);
  const lines = shown.map(([index, { samples }]) => {
    const some = samples.length > 0 ? ` (${clip(samples.join(", "), 50)})` : "";
    return line`• ${headingOf(table, index, t)} → ${strong(roleWords(table.roles[index] ?? "skip", t))}${some}`;
  });
  const columns = shown.map(([column]) => showColumn.button(headingOf(table, column, t), { ...at, column }));
  const toggle = t.text(table.hasHeadings ? "import.columns.hasNoHeadings" : "import.columns.hasHeadings");
  return {
    lines: [
      pageHeading(t("import.columns.which"), pages, t),
      ...(table.sheet ? [[strong(table.sheet)]] : []),
      ...lines,
    ],
    buttons: [
      ...inRows(columns, 3),
      [
        ...pageButtons(pages, (label, to) => showColumns.button(label, { ...at, page: to }), t),
        ...(nextKey
          ? [showColumns.button(t.text("import.columns.nextTable"), { draftId, key: nextKey, page: 0 })]
          : []),
      ],
      [toggleHeadings.button(toggle, at), acceptColumns.button(t.text("import.columns.done"), at)],
    ],
    replaces: true,
  };
}

export function columnView(table: TableLayout, draftId: number, column: number, t: Translator): Reply {
  const samples = t.list(table.columns[column]?.samples ?? []);
  const buttons = COLUMN_ROLES.map((role) =>
    pickRole.button(roleWords(role, t), { draftId, key: table.key, column, role }),
  );
  return {
    lines: [t("import.columns.whatIs", { heading: headingOf(table, column, t), samples })],
    buttons: inRows(buttons, 3),
    replaces: true,
  };
}
