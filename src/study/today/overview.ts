import { isAlarming, pickAlarming } from "../../planning/alarm.js";
import { isDayOff } from "../../planning/calendar.js";
import type { CardQueue } from "../../planning/cards.js";
import { claimDay } from "../../planning/rest.js";
import type { TodaysList } from "../../planning/today.js";
import type { Started } from "../../planning/topic.js";
import { isStarted, returnDay } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import type { Queue } from "../../scheduling/retention.js";
import { QUEUES, queueOf, retentionOn } from "../../scheduling/retention.js";
import type { StudentContext, Topic } from "../core/context.js";
import { allExams, calendarOf, cardTotals, readTopics } from "../core/records.js";
import type { ExamNews } from "../exams/news.js";
import { examNewsOf } from "../exams/news.js";
import { readMissedQuestions } from "../questions/missed.js";
import type { Basics } from "../syllabus/basics.js";
import { basicsOf } from "../syllabus/basics.js";
import type { Part } from "../syllabus/parts.js";
import { EVERYTHING, topicsInPart } from "../syllabus/parts.js";
import { cardsToday, isHeldByBacklog } from "./cards.js";
import { listToday } from "./list.js";
import type { Points } from "./points.js";
import { pointsOf } from "./points.js";

/** Today's list, with everything that is said around it. */
export interface DayOverview extends Basics, TodaysList<Topic> {
  part: Part;
  topicCount: number;
  cardCount: number;
  cards: CardQueue;
  isHeldByBacklog: boolean;
  /** How many missed questions a review would begin with. */
  missedCount: number;
  isDayOff: boolean;
  isBackAfterGap: boolean;
  /** Those that a reminder would name as critical. */
  alarming: Started<Topic>[];
  /** The topic that comes back soonest after today, if that is sure. */
  nextUp?: Started<Topic>;
  exams: ExamNews;
  hasExams: boolean;
  points: Points;
}

export interface Queues extends Basics {
  part: Part;
  /** Every started topic with the queue that it waits in after any rest, soonest and weakest first. */
  queued: { queue: Queue; topic: Started<Topic> }[];
}

/** A longer silence than a weekend's is a holiday. */
const DAYS_BETWEEN_USUAL_REMINDERS = 3;
const DAYS_THAT_ARE_A_GAP = 7;
const DAYS_OVERDUE_AFTER_A_GAP = 3;

export function dayOverview(context: StudentContext, part: Part = EVERYTHING): DayOverview {
  const [basics, list, exams] = [basicsOf(context), listToday(context, part), examNewsOf(context)];
  const listed = [...list.required, ...list.retries].map(({ topic }) => topic).filter(isStarted);
  const critical = listed.filter((topic) => isAlarming(topic, context.student, context.today));
  const cards = cardsToday(context, part);
  const isBack = isBackAfterGap(context, list);
  // An alarm is no way to be greeted after a holiday.
  const wasAway =
    isBack && context.today - (context.student.lastRemindedDay ?? context.today) > DAYS_BETWEEN_USUAL_REMINDERS;
  const isNextSure = list.waiting.length + list.required.length === 0 && !exams.next;
  return {
    part,
    ...basics,
    ...list,
    topicCount: readTopics(context).length,
    cardCount: cardTotals(context).cardCount,
    cards,
    isHeldByBacklog: isHeldByBacklog(context, cards),
    missedCount: readMissedQuestions(
      context,
      part,
      list.required.map(({ topic }) => topic),
    ).length,
    isDayOff: isDayOff(calendarOf(context), context.today),
    isBackAfterGap: isBack,
    alarming: wasAway ? [] : pickAlarming(critical, context.student.alarms ?? {}, context.student, context.today),
    nextUp: isNextSure ? nextToReturn(topicsInPart(context, part), context.today) : undefined,
    exams,
    hasExams: allExams(context).length > 0,
    points: pointsOf(context),
  };
}

function nextToReturn(topics: Topic[], today: Day): Started<Topic> | undefined {
  let soonest: Started<Topic> | undefined;
  for (const topic of topics.filter(isStarted)) {
    if (returnDay(topic) > today && (!soonest || returnDay(topic) < returnDay(soonest))) soonest = topic;
  }
  return soonest;
}

/** A week in which nothing was due is no gap. */
function isBackAfterGap({ student, today }: StudentContext, { open }: TodaysList<Topic>): boolean {
  return (
    today - (student.latestMarkDay ?? today) >= DAYS_THAT_ARE_A_GAP &&
    open.some(({ progress }) => today - progress.dueDay >= DAYS_OVERDUE_AFTER_A_GAP)
  );
}

export function queuesOf(context: StudentContext, part: Part): Queues {
  const { today } = context;
  const queued = topicsInPart(context, part)
    .filter(isStarted)
    .map((topic) => ({ topic, queue: queueOf({ ...topic.progress, dueDay: claimDay(topic.progress) }, today) }))
    .sort(
      (a, b) =>
        QUEUES.indexOf(a.queue) - QUEUES.indexOf(b.queue) ||
        claimDay(a.topic.progress) - claimDay(b.topic.progress) ||
        retentionOn(a.topic.progress, today) - retentionOn(b.topic.progress, today),
    );
  return { ...basicsOf(context), part, queued };
}
