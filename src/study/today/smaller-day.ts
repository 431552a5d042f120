import { studyDaysOf } from "../../store/study-days.js";
import type { Student, StudentContext } from "../core/context.js";
import { updateStudent } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { cardTotals, readTopics } from "../core/records.js";
import { transact } from "../core/transact.js";
import { changeSettings } from "../settings/settings.js";

export type DaySize = Pick<Student, "dailyLimit" | "weekendLimit" | "cardLimit" | "newCardLimit">;

const DAYS_JUDGED = 14;
const FEWEST_STUDY_DAYS = 5;
const MOST_SHARE_FINISHED = 0.3;
const SMALL_CARD_LIMITS = { cardLimit: 20, newCardLimit: 5 };

/** The limits that would ask less of this student. Undefined where theirs are as small as they can usefully be. */
function findSmallerDay(context: StudentContext): Partial<DaySize> | undefined {
  const { dailyLimit, weekendLimit, cardLimit, newCardLimit } = context.student;
  const halved = (limit: number): number => Math.ceil(limit / 2);
  const hasFewerTopics = readTopics(context).length > 0 && dailyLimit > 1;
  const hasFewerCards =
    cardTotals(context).cardCount > 0 &&
    (cardLimit > SMALL_CARD_LIMITS.cardLimit || newCardLimit > SMALL_CARD_LIMITS.newCardLimit);
  if (!hasFewerTopics && !hasFewerCards) return undefined;
  return {
    ...(hasFewerTopics && { dailyLimit: halved(dailyLimit), weekendLimit: weekendLimit && halved(weekendLimit) }),
    ...(hasFewerCards && {
      cardLimit: Math.min(cardLimit, SMALL_CARD_LIMITS.cardLimit),
      newCardLimit: Math.min(newCardLimit, SMALL_CARD_LIMITS.newCardLimit),
    }),
  };
}

/** They keep starting their day, rarely finish it, and have never had the offer. */
export function needsSmallerDay(context: StudentContext): boolean {
  const { student, today } = context;
  if (student.smallerDayOfferedDay !== null) return false;
  const days = studyDaysOf(dbOf(context), student.id, today - DAYS_JUDGED).filter(({ day }) => day < today);
  const finishedCount = days.filter(({ clearUntilDay }) => clearUntilDay !== null).length;
  return (
    days.length >= FEWEST_STUDY_DAYS &&
    finishedCount <= MOST_SHARE_FINISHED * days.length &&
    findSmallerDay(context) !== undefined
  );
}

export function noteSmallerDayOffered(context: StudentContext): void {
  transact(context, () => updateStudent(context, { smallerDayOfferedDay: context.today }));
}

/** A second press changes nothing more, as the button holds the daily limit that it was drawn under. */
export function acceptSmallerDay(context: StudentContext, formerLimit: number): DaySize {
  const smaller = context.student.dailyLimit === formerLimit && findSmallerDay(context);
  if (smaller) changeSettings(context, smaller);
  return context.student;
}
