import type { Limits, Pause } from "../../planning/calendar.js";
import type { CardLimits } from "../../planning/cards.js";
import { runsOf } from "../../planning/exam.js";
import type { PlanDay } from "../../planning/plan.js";
import { busyDays, planEnd } from "../../planning/plan.js";
import type { Day } from "../../scheduling/day.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readCards, readTopics } from "../core/records.js";
import type { ExamNews } from "../exams/news.js";
import { examNewsOf } from "../exams/news.js";
import type { Advice } from "../today/advice.js";
import { adviceFor } from "../today/advice.js";
import { listSettings } from "../today/list.js";
import type { Prospects } from "./plan.js";
import { planFor, prospectsFor } from "./plan.js";

/** A plan with everything that is said around it. */
export interface PlanPage extends Prospects {
  today: Day;
  endDay: Day;
  /** Only those with work. */
  days: PlanDay<Topic>[];
  /** Covered by an exam, and not to be seen before it. */
  unseen: Topic[];
  /** Seen, in need of another look, and given none. */
  unrevised: Topic[];
  strongEnoughCount: number;
  pauses: Pause[];
  limits: Limits & CardLimits;
  cardCount: number;
  /** It matters which topics start first. */
  isShortOfTimeToStart: boolean;
  exams: ExamNews;
  advice: Advice;
}

export async function planPage(context: StudentContext): Promise<PlanPage> {
  const [plan, prospects] = [await planFor(context), await prospectsFor(context)];
  const settings = listSettings(context);
  const { today } = settings;
  const endDay = planEnd(settings);
  const { runs } = runsOf(readTopics(context), settings);
  return {
    ...prospects,
    today,
    endDay,
    days: busyDays(plan),
    unseen: [...new Set(prospects.coverage.flatMap(({ exam, unseen }) => (exam ? unseen : [])))],
    unrevised: plan.leftOut.filter(({ progress }) => progress && progress.lastDay < today),
    strongEnoughCount: plan.strongEnough.length,
    pauses: settings.calendar.pauses.filter(({ firstDay }) => firstDay < endDay),
    limits: context.student,
    cardCount: readCards(context).length,
    isShortOfTimeToStart: runs.some(({ phase, unstartedCount }) => phase !== "steady" && unstartedCount > 0),
    exams: examNewsOf(context),
    advice: adviceFor(context),
  };
}
