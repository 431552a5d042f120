import { type Button, inRows, line, type Reply, strong } from "../../chat/reply.js";
import { readPastDay } from "../../parsing/dates.js";
import { changeMark, deleteMark, type Entry, ownEntry, topicHistory } from "../../study/edit-marks.js";
import { readLoneMark } from "../../study/log-reading.js";
import { topicsById, type Visit } from "../../study/visit.js";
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

export function entryWords({ today }: Visit, entry: Entry): string {
  return `${dateWords(entry.day, today)}: ${entry.source === "baseline" ? "imported progress" : markWords(entry.mark)}`;
}

function marksView(visit: Visit, topicId: number, wanted: number): Reply {
  const topic = topicsById(visit).get(topicId);
  if (!topic?.progress) return OUTDATED;
  const entries = topicHistory(visit, topic).reverse();
  const count = Math.ceil(entries.length / MARKS_PER_PAGE);
  const page = { lines: [], count, index: Math.min(wanted, count - 1) };
  const shown = entries.slice(page.index * MARKS_PER_PAGE, (page.index + 1) * MARKS_PER_PAGE);
  return {
    lines: [line`Which mark for ${topicSpan(visit, topic)}?${pageWords(page)}`],
    buttons: [
      ...inRows(
        shown.map((entry) => openMark.button(entryWords(visit, entry), { entryId: entry.id })),
        2,
      ),
      pageButtons(page, (label, to) => listMarks.button(label, { topicId, page: to, isTurn: 1 })),
    ],
  };
}

function markView(visit: Visit, entryId: number): Reply {
  const found = ownEntry(visit, entryId);
  if (!found) return OUTDATED;
  const { entry, topic } = found;
  const isCovered = topicHistory(visit, topic).some(({ source, day }) => source === "baseline" && day > entry.day);
  const changes = [newValue.button("Change the mark", { entryId }), newDay.button("Change the day", { entryId })];
  return {
    lines: [
      line`${topicSpan(visit, topic)} · ${strong(entryWords(visit, entry))}`,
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
  listMarks.handle(({ visit }, { topicId, page, isTurn }) =>
    isTurn ? replacing(marksView(visit, topicId, page)) : marksView(visit, topicId, page),
  ),
  openMark.handle(({ visit }, { entryId }) => markView(visit, entryId)),
  newValue.handle(({ visit }, { entryId }, answer) => {
    const mark = readLoneMark(visit, answer);
    return replacing(amendedView(visit, changeMark(visit, entryId, { mark }), `Changed to ${markWords(mark)}.`));
  }),
  newDay.handle(({ visit }, { entryId }, answer) => {
    const { day } = readPastDay(answer, visit);
    return replacing(
      amendedView(visit, changeMark(visit, entryId, { day }), `Moved to ${dateWords(day, visit.today)}.`),
    );
  }),
  removeMark.handle(({ visit }, { entryId }) => replacing(amendedView(visit, deleteMark(visit, entryId), "Deleted."))),
];
