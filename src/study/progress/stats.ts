import { isSameName } from "../../parsing/names.js";
import { mondayOf } from "../../planning/board.js";
import type { Limits } from "../../planning/calendar.js";
import { examsAsOf } from "../../planning/exam.js";
import { isResting } from "../../planning/rest.js";
import { dueCounts } from "../../planning/workload.js";
import type { Day } from "../../scheduling/day.js";
import type { Forecast } from "../../scheduling/forecast.js";
import { isTrusted } from "../../scheduling/forecast.js";
import type { Summary } from "../../scheduling/summary.js";
import { summarise } from "../../scheduling/summary.js";
import { marksPerDay } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { allPapers, readTopicsAndCards } from "../core/records.js";
import type { Part } from "../syllabus/parts.js";
import { EVERYTHING, isIn, subjectNames, topicsInPart } from "../syllabus/parts.js";
import type { Advice } from "../today/advice.js";
import { adviceFor } from "../today/advice.js";
import { listSettings } from "../today/list.js";
import type { Points } from "../today/points.js";
import { pointsOf } from "../today/points.js";
import type { CardFigures } from "./cards.js";
import { readCardFigures } from "./cards.js";
import type { ChecklistSubject } from "./checklist.js";
import { findFurthestFromTarget, readChecklist } from "./checklist.js";
import { forecastOf, overratedAmong } from "./forecast.js";
import type { SubjectLevel } from "./levels.js";
import { levelsOf } from "./levels.js";
import { planFor } from "./plan.js";

export interface SubjectStats extends Summary {
  /** Empty for the topics that are in none of the subjects named. */
  subject: string;
  topics: Topic[];
}

export interface TopicStats {
  kind: "topics";
  today: Day;
  levels: SubjectLevel[];
  checklist: ChecklistSubject[];
  furthest: { topicId: number; name: string; percent: number }[];
  cards: CardFigures;
  points: Points;
}

/** These are the scheduler's own figures. */
export interface DetailStats extends Summary {
  kind: "details";
  today: Day;
  restingCount: number;
  subjects: SubjectStats[];
  needingAttention: Topic[];
  overrated: Topic[];
  reviewsNextWeek: number;
}

export interface WorkloadStats {
  kind: "workload";
  today: Day;
  /** Reviews a day, from today. */
  counts: number[];
  limits: Limits;
  advice: Advice;
}

export interface CalendarStats {
  kind: "calendar";
  today: Day;
  /** A Monday. */
  firstDay: Day;
  /** How many marks each day has. A day with none is absent. */
  marks: Map<Day, number>;
  points: Points;
}

export interface GradeStats {
  kind: "grades";
  today: Day;
  levels: SubjectLevel[];
  hasChosenGrades: boolean;
}

export type Stats = TopicStats | DetailStats | GradeStats | WorkloadStats | CalendarStats;

const MOST_SUBJECTS = 8;
const DAYS_AHEAD = 30;
const WEEKS_IN_CALENDAR = 12;

/** Undefined when that part of the syllabus has no topics or papers. */
export async function statsOf(context: StudentContext, kind: Stats["kind"], part: Part): Promise<Stats | undefined> {
  const { today, student } = context;
  const topics = topicsInPart(context, part);
  const papers = allPapers(context).filter(
    ({ subject }) => part.section === undefined && isSameName(part.subject ?? subject, subject),
  );
  const withCards = readTopicsAndCards(context).filter((topic) => isIn(part, topic));
  const ownCards = withCards.filter(({ kind }) => kind === "card");
  if (topics.length + papers.length + ownCards.length === 0) return undefined;
  switch (topics.length + ownCards.length > 0 ? kind : "grades") {
    case "topics": {
      const levels = levelsOf(context, topics, papers);
      const [checklist, furthest] = [
        readChecklist(context, bySubject(topics)),
        findFurthestFromTarget(context, levels),
      ];
      return {
        kind: "topics",
        today,
        levels,
        checklist,
        furthest,
        cards: readCardFigures(context, part, ownCards),
        points: pointsOf(context),
      };
    }
    case "details":
      return detailStats(context, topics);
    case "grades": {
      const hasChosenGrades = student.gradeChoices.length > 0;
      return { kind: "grades", today, levels: levelsOf(context, topics, papers), hasChosenGrades };
    }
    case "workload": {
      const counts = await countReviewsAhead(context, topics, ownCards);
      const withCardLimit = (limit: number): number =>
        (topics.length > 0 ? limit : 0) + (ownCards.length > 0 ? student.cardLimit : 0);
      const { dailyLimit, weekendLimit } = student;
      const limits = {
        dailyLimit: withCardLimit(dailyLimit),
        weekendLimit: weekendLimit === null || topics.length === 0 ? null : withCardLimit(weekendLimit),
      };
      return { kind: "workload", today, counts, limits, advice: adviceFor(context) };
    }
    case "calendar": {
      const firstDay = mondayOf(today) - 7 * (WEEKS_IN_CALENDAR - 1);
      const ids = part === EVERYTHING ? undefined : withCards.map(({ id }) => id);
      const marks = marksPerDay(dbOf(context), student.id, firstDay, ids);
      return { kind: "calendar", today, firstDay, marks, points: pointsOf(context) };
    }
  }
}

/** An exam brings topics forward, so until the last one they are counted on the days that the plan gives them. */
async function countReviewsAhead(context: StudentContext, topics: Topic[], cards: Topic[]): Promise<number[]> {
  const settings = listSettings(context);
  const [topicCounts, cardCounts] = [dueCounts(topics, DAYS_AHEAD, settings), dueCounts(cards, DAYS_AHEAD, settings)];
  if (examsAsOf(settings.exams, context.today).some(({ day }) => day > context.today)) {
    const ids = new Set(topics.map(({ id }) => id));
    for (const { day, entries } of (await planFor(context, DAYS_AHEAD)).days)
      topicCounts[day - context.today] = entries.filter(({ topic }) => ids.has(topic.id)).length;
  }
  return cardCounts.map((count, index) => count + (topicCounts[index] ?? 0));
}

function detailStats(context: StudentContext, topics: Topic[]): DetailStats {
  const { today, student } = context;
  const awake = topics.filter(({ progress }) => !progress || !isResting(progress, today));
  const summaryOf = (own: Topic[]): Summary => summarise(own, today, student.target);
  const { dueToday, overdue } = summaryOf(awake);
  return {
    kind: "details",
    today,
    ...summaryOf(topics),
    dueToday,
    overdue,
    restingCount: topics.length - awake.length,
    subjects: bySubject(topics).map(([subject, own]) => ({ subject, topics: own, ...summaryOf(own) })),
    needingAttention: topics.filter(({ progress }) => progress?.needsAttention),
    overrated: overratedAmong(context, topics),
    reviewsNextWeek: dueCounts(topics, 7, listSettings(context)).reduce((sum, count) => sum + count),
  };
}

/** The last group gathers any subjects left over. */
function bySubject(topics: readonly Topic[]): [string, Topic[]][] {
  const named = subjectNames(topics).slice(0, MOST_SUBJECTS - 1);
  const rest = topics.filter(({ subject }) => !named.includes(subject));
  const groups = named.map((name): [string, Topic[]] => [name, topics.filter(({ subject }) => subject === name)]);
  return rest.length > 0 ? [...groups, ["", rest]] : groups;
}

/** Undefined until there is enough history to judge the forecast by. */
export function trackRecordOf(context: StudentContext): Forecast["track"] | undefined {
  const forecast = forecastOf(context);
  return isTrusted(forecast) ? forecast.track : undefined;
}
