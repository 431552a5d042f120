import type { Reply } from "../../chat/reply.js";
import { inRows, line, strong } from "../../chat/reply.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { MarkDetails, MarkList, StoredEntry } from "../../study/marks/edit.js";
import type { Amended } from "../../study/topics/edit.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { markWords, topicName, topicSpan } from "../common.js";
import { amendedView } from "../marks/receipt.js";
import { pageButtons, pageHeading } from "../paging.js";

type ForEntry = NumberButton<"entryId">;

const forEntry = { entryId: whole };
const MARKS_PER_PAGE = 8;

export const listMarks: NumberButton<"topicId" | "page" | "isTurn"> = defineButton("marks", {
  topicId: whole,
  page: whole,
  isTurn: whole,
});
export const openMark: ForEntry = defineButton("entry", forEntry);
export const newMarkValue: ForEntry = defineButton("remark", forEntry, {
  ask: { question: message("marks.whatValue"), example: message("log.markExample") },
});
export const newMarkDay: ForEntry = defineButton("redate", forEntry, {
  ask: { question: message("marks.whichDay"), example: message("marks.dayExample") },
});
export const removeMark: ForEntry = defineButton("unmark", forEntry);

export function entryWords(entry: StoredEntry, today: Day, t: Translator): string {
  const given = entry.source === "baseline" ? t.text("marks.baseline") : markWords(entry.mark, t);
  const dated = `${dateWords(entry.day, today, t)}: ${given}`;
  return entry.source === "teacher" ? `${dated} · ${t.text("marks.fromTeacher")}` : dated;
}

export function markListView(list: MarkList, wanted: number, t: Translator): Reply {
  const { topic, entries, today } = list;
  const count = Math.ceil(entries.length / MARKS_PER_PAGE);
  const page = { count, index: Math.min(wanted, count - 1) };
  const buttons = entries
    .slice(page.index * MARKS_PER_PAGE, (page.index + 1) * MARKS_PER_PAGE)
    .map((entry) => openMark.button(entryWords(entry, today, t), { entryId: entry.id }));
  return {
    lines: [pageHeading(t("marks.which", { topic: topicName(topic, list) }), page, t)],
    buttons: [
      ...inRows(buttons, 2),
      pageButtons(page, (label, to) => listMarks.button(label, { topicId: topic.id, page: to, isTurn: 1 }), t),
    ],
  };
}

export function markDetailsView(details: MarkDetails, t: Translator): Reply {
  const { topic, entry, isCovered, today } = details;
  const entryId = entry.id;
  const changes = [
    newMarkValue.button(t.text("marks.changeValue"), { entryId }),
    newMarkDay.button(t.text("marks.changeDay"), { entryId }),
  ];
  return {
    lines: [
      line`${topicSpan(topic, details)} · ${strong(entryWords(entry, today, t))}`,
      ...(isCovered ? [t("marks.covered")] : []),
    ],
    buttons: [
      entry.source === "baseline" ? [] : changes,
      [
        removeMark.button(t.text("marks.delete"), { entryId }),
        listMarks.button(t.text("marks.back"), { topicId: topic.id, page: 0, isTurn: 1 }),
      ],
    ],
    replaces: true,
  };
}

/** It takes the place of the mark's own message, unless it is only a remark. */
export function markChangedView(amended: Amended | undefined, what: Message, t: Translator): Reply {
  return { ...amendedView(amended, what, t), replaces: amended !== undefined };
}
