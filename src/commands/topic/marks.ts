import { type Button, inRows, line, type Reply, strong } from "../../chat/reply.js";
import { readPastDay } from "../../parsing/dates.js";
import { changeMark, deleteMark, ownEntry, type StoredEntry, topicHistory } from "../../study/marks/edit.js";
import { readLoneMark } from "../../study/marks/log-items.js";
import type { StudentContext } from "../../study/student/context.js";
import { topicsById } from "../../study/student/records.js";
import { defineAction, type Handler, OUTDATED, whole } from "../define.js";
import { amendedView } from "../log/receipt.js";
import { dateWords, markWords, pageButtons, pageWords, topicSpan } from "../words.js";

const listMarks = defineAction("marks", { topicId: whole, page: whole, isTurn: whole });
const openMark = defineAction("entry", { entryId: whole });
const newValue = defineAction(
  "remark",
  { entryId: whole },
  { ask: { question: "What should the mark be?", example: "17/20" } },
);
const newDay = defineAction("redate", { entryId: whole }, { ask: { question: "Which day was it?", example: "3 Dec" } });
const removeMark = defineAction("unmark", { entryId: whole });

const MARKS_PER_PAGE = 8;

export function editMarksButton(topicId: number): Button {
  return listMarks.button("Edit marks", { topicId, page: 0, isTurn: 0 });
}

export function entryWords({ today }: StudentContext, entry: StoredEntry): string {
  return `${dateWords(entry.day, today)}: ${entry.source === "baseline" ? "imported progress" : markWords(entry.mark)}`;
}

function marksView(context: StudentContext, topicId: number, wanted: number): Reply {
  const topic = topicsById(context).get(topicId);
  if (!topic?.progress) return OUTDATED;
  const entries = topicHistory(context, topic).reverse();
  const count = Math.ceil(entries.length / MARKS_PER_PAGE);
  const page = { lines: [], count, index: Math.min(wanted, count - 1) };
  const shown = entries.slice(page.index * MARKS_PER_PAGE, (page.index + 1) * MARKS_PER_PAGE);
  return {
    lines: [line`Which mark for ${topicSpan(context, topic)}?${pageWords(page)}`],
    buttons: [
      ...inRows(
        shown.map((entry) => openMark.button(entryWords(context, entry), { entryId: entry.id })),
        2,
      ),
      pageButtons(page, (label, to) => listMarks.button(label, { topicId, page: to, isTurn: 1 })),
    ],
  };
}

function markView(context: StudentContext, entryId: number): Reply {
  const found = ownEntry(context, entryId);
  if (!found) return OUTDATED;
  const { entry, topic } = found;
  const isCovered = topicHistory(context, topic).some(({ source, day }) => source === "baseline" && day > entry.day);
  const changes = [newValue.button("Change the mark", { entryId }), newDay.button("Change the day", { entryId })];
  return {
    lines: [
      line`${topicSpan(context, topic)} · ${strong(entryWords(context, entry))}`,
      ...(isCovered
        ? [["It is older than the progress you imported, so changing it will not move the schedule."]]
        : []),
    ],
    buttons: [
      entry.source === "baseline" ? [] : changes,
      [
        removeMark.button("Delete it", { entryId }),
        listMarks.button("‹ Back", { topicId: topic.id, page: 0, isTurn: 1 }),
      ],
    ],
    replaces: true,
  };
}

const replacing = (reply: Reply): Reply => ({ ...reply, replaces: reply.buttons !== undefined });

export const markActions: readonly Handler[] = [
  listMarks.handle(({ context }, { topicId, page, isTurn }) =>
    isTurn ? replacing(marksView(context, topicId, page)) : marksView(context, topicId, page),
  ),
  openMark.handle(({ context }, { entryId }) => markView(context, entryId)),
  newValue.handle(({ context }, { entryId }, answer) => {
    const mark = readLoneMark(context, answer);
    return replacing(amendedView(context, changeMark(context, entryId, { mark }), `Changed to ${markWords(mark)}.`));
  }),
  newDay.handle(({ context }, { entryId }, answer) => {
    const { day } = readPastDay(answer, context);
    return replacing(
      amendedView(context, changeMark(context, entryId, { day }), `Moved to ${dateWords(day, context.today)}.`),
    );
  }),
  removeMark.handle(({ context }, { entryId }) =>
    replacing(amendedView(context, deleteMark(context, entryId), "Deleted.")),
  ),
];
