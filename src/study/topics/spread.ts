import { message } from "../../core/message.js";
import { spreadBacklog } from "../../planning/card-pace.js";
import { isStarted, returnDay } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import type { StudentContext } from "../core/context.js";
import { betweenStages, inStages } from "../core/journal.js";
import { calendarOf, readCards } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { editTopic } from "../core/writes.js";

/** Gives the cards that are waiting days of their own, the most overdue first. Gives the last of those days. */
export function spreadCards(context: StudentContext): { lastDay: Day; changeId?: number } | undefined {
  const { student, today } = context;
  return transactWithUndo(context, (change) =>
    inStages(change, () => {
      const started = betweenStages(change, () => readCards(context).filter(isStarted));
      const waiting = started
        .filter((card) => returnDay(card) <= today && card.progress.lastDay < today)
        .sort((a, b) => a.progress.dueDay - b.progress.dueDay);
      const counts = new Map([[today, started.filter(({ progress }) => progress.lastDay === today).length]]);
      for (const day of started.map(returnDay).filter((own) => own > today))
        counts.set(day, (counts.get(day) ?? 0) + 1);
      const days = spreadBacklog(waiting.length, counts, student.cardLimit, calendarOf(context), today);
      const lastDay = days.at(-1) ?? today;
      for (const [index, card] of waiting.entries())
        if (days[index] !== today) editTopic(change, card, { notBeforeDay: days[index] });
      return lastDay > today ? { lastDay, undoLabel: message("undo.label.spread") } : undefined;
    }),
  );
}
