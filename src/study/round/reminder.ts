import { cardsLeft } from "../../planning/cards.js";
import { setQuestion } from "../conversation/questions.js";
import type { StudentContext } from "../core/context.js";
import { transact } from "../core/transact.js";
import { noteAskedAbout } from "../exams/news.js";
import type { Recap } from "../progress/recap.js";
import { readRecap } from "../progress/recap.js";
import { EVERYTHING } from "../syllabus/parts.js";
import type { DayOverview } from "../today/overview.js";
import { dayOverview } from "../today/overview.js";
import { needsSmallerDay, noteSmallerDayOffered } from "../today/smaller-day.js";
import { beginRound, isLong } from "./begin.js";
import type { OpenStep } from "./round.js";
import { openNextStep } from "./round.js";

/** What a reminder says. It asks the first step of a round, unless all that it has is a word about an exam. */
export interface Reminder {
  day: DayOverview;
  open?: OpenStep;
  isLong?: boolean;
  recap?: Recap;
  /** A smaller day is offered, in place of this daily limit. */
  smallerDayFrom?: number;
}

/** Undefined when there is nothing to say. */
export function beginReminder(context: StudentContext): Reminder | undefined {
  const overview = dayOverview(context);
  const { latestMarkDay, lastRemindedDay } = context.student;
  // A word of comfort is said once a week, or it becomes noise.
  const isWeeklyTurn = (overview.today - (latestMarkDay ?? 0)) % 7 === 0 || lastRemindedDay !== overview.today - 1;
  const day = { ...overview, isBackAfterGap: overview.isBackAfterGap && isWeeklyTurn };
  const { required, retries, missedCount, cards, exams, today } = day;
  const hasWork = required.length + retries.length + missedCount + cardsLeft(cards) > 0;
  const isExamTomorrow = exams.next?.day === today + 1;
  // On the eve or the day of one exam, the last one can wait.
  const asksAboutExam = exams.justOver !== undefined && !isExamTomorrow && exams.next?.day !== today;
  if (!hasWork && !asksAboutExam && !isExamTomorrow) return undefined;
  const recap = readRecap(context);
  if (!hasWork || asksAboutExam)
    return { day: { ...day, alarming: [], exams: asksAboutExam ? exams : { next: exams.next } }, recap };
  return transact(context, () => {
    // A question that has gone unanswered is unlikely to tempt the student by coming again.
    const turn = day.alarming.length > 0 ? 0 : context.student.unansweredCount;
    const round = beginRound(context, EVERYTHING, "day", turn);
    const smallerDayFrom = needsSmallerDay(context) ? context.student.dailyLimit : undefined;
    return round && { day, recap, open: openNextStep(context, round), isLong: isLong(round), smallerDayFrom };
  });
}

/** Call it once the reminder has arrived. `question` is what a typed message would answer. */
export function noteReminderArrived(
  context: StudentContext,
  { day, open }: Reminder,
  question: string | undefined,
  offersSmallerDay: boolean,
): void {
  if (offersSmallerDay) noteSmallerDayOffered(context);
  if (question) setQuestion(context, question, true);
  if (!open && day.exams.justOver) noteAskedAbout(context, day.exams.justOver.id);
}
