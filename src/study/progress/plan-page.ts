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
import type { Basics } from "../syllabus/basics.js";
import { basicsOf } from "../syllabus/basics.js";
import type { Part } from "../syllabus/parts.js";
import { EVERYTHING, isIn } from "../syllabus/parts.js";
import type { Advice } from "../today/advice.js";
import { adviceFor } from "../today/advice.js";
import { listSettings } from "../today/list.js";
import type { CardPace } from "./cards.js";
import { readCardPaces } from "./cards.js";
import type { Prospects } from "./plan.js";
import { planFor, prospectsFor } from "./plan.js";

/** A plan with everything that is said around it. */
export interface PlanPage extends Prospects, Basics {
  part: Part;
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
  cardPaces: CardPace[];
  /** It matters which topics start first. */
  isShortOfTimeToStart: boolean;
  exams: ExamNews;
  /** It asks for more only where the plan leaves something out. */
  advice: Advice;
}

/** A part's plan is the whole plan with the other topics left out, as they take places on the same days. */
export async function planPage(context: StudentContext, part: Part = EVERYTHING): Promise<PlanPage> {
  const [plan, prospects] = [await planFor(context), await prospectsFor(context, part)];
  const settings = listSettings(context);
  const { today, dailyLimit } = settings;
  const endDay = planEnd(settings);
  const { runs } = runsOf(readTopics(context), settings);
  const isShown = (topic: Topic): boolean => isIn(part, topic);
  const unrevised = plan.leftOut.filter((topic) => isShown(topic) && topic.progress && topic.progress.lastDay < today);
  const isAllSeen = prospects.coverage.every(({ unseen }) => unseen.length === 0);
  const advice = adviceFor(context);
  const needsMore = !isAllSeen || unrevised.length > 0;
  const days = plan.days.map(({ day, entries }) => ({ day, entries: entries.filter(({ topic }) => isShown(topic)) }));
  return {
    ...prospects,
    part,
    ...basicsOf(context),
    endDay,
    days: busyDays({ days }),
    unseen: [...new Set(prospects.coverage.flatMap(({ exam, unseen }) => (exam ? unseen : [])))],
    unrevised,
    strongEnoughCount: plan.strongEnough.filter(isShown).length,
    pauses: settings.calendar.pauses.filter(({ firstDay }) => firstDay < endDay),
    limits: context.student,
    cardCount: readCards(context).length,
    cardPaces: readCardPaces(context, part),
    isShortOfTimeToStart: runs.some(({ phase, unstartedCount }) => phase !== "steady" && unstartedCount > 0),
    exams: examNewsOf(context),
    advice: {
      ...advice,
      limit: needsMore ? advice.limit : dailyLimit,
      shortfall: isAllSeen ? undefined : advice.shortfall,
    },
  };
}
