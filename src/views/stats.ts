import { z } from "zod";
import { calendarChart } from "../charts/calendar.js";
import { gridChart } from "../charts/grid.js";
import { workloadChart } from "../charts/workload.js";
import type { Line, Reply } from "../chat/reply.js";
import { BLANK, line, say, sentences, strong } from "../chat/reply.js";
import { clip } from "../core/text.js";
import { dateWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import { mondayOf } from "../planning/board.js";
import { limitOn } from "../planning/calendar.js";
import type { Day } from "../scheduling/day.js";
import type { Forecast } from "../scheduling/forecast.js";
import { STATUSES, statusOn } from "../scheduling/retention.js";
import type { CalendarStats, Stats, SubjectStats, TopicStats, WorkloadStats } from "../study/progress/stats.js";
import type { Part } from "../study/syllabus/parts.js";
import type { Points } from "../study/today/points.js";
import type { ButtonKind, NumberButton } from "./buttons.js";
import { defineButton } from "./buttons.js";
import { percentWords, someNames, statusWords } from "./common.js";
import { gradesView, levelLines } from "./levels.js";
import { limitOffer, withOffers } from "./offers.js";
import { withPicture } from "./picture.js";
import { noTopicsView, partLines } from "./standing.js";

export const STATS_KINDS: readonly ["topics", "grades", "workload", "calendar"] = [
  "topics",
  "grades",
  "workload",
  "calendar",
];

export const switchStats: ButtonKind<{ view: Stats["kind"]; partKey: string }> = defineButton("stats", {
  view: z.enum(STATS_KINDS),
  partKey: z.string(),
});
export const showTrackRecord: NumberButton = defineButton("forecast", {});

const MOST_NAMES = 4;
const MOST_OVERRATED = 3;
const WEEK_STARTS = [0, 7, 14, 21];

const sum = (counts: Iterable<number>): number => [...counts].reduce((total, count) => total + count, 0);

export async function statsView(stats: Stats | undefined, part: Part, t: Translator): Promise<Reply> {
  if (!stats) return noTopicsView(t);
  const drawn = await viewOfKind(stats, t);
  const others = STATS_KINDS.filter((view) => view !== stats.kind).map((view) =>
    switchStats.button(t.text("stats.view", { view }), { view, partKey: part.key }),
  );
  const buttons = [others, stats.kind === "topics" ? [showTrackRecord.button(t.text("stats.trackRecord"), {})] : []];
  const reply = { ...drawn, lines: [...partLines(part, t), ...drawn.lines], buttons, replaces: true };
  return withOffers(reply, stats.kind === "workload" && limitOffer(stats.advice, t));
}

function viewOfKind(stats: Stats, t: Translator): Promise<Reply> {
  switch (stats.kind) {
    case "topics":
      return topicsView(stats, t);
    case "grades":
      return gradesView(stats, t);
    case "workload":
      return workloadView(stats, t);
    case "calendar":
      return calendarView(stats, t);
  }
}

export function trackRecordView(track: Forecast["track"] | undefined, t: Translator): Reply {
  if (!track) return say(t("stats.trackRecord.tooSoon"));
  const { reviews, passes, expectedPasses, loss, plainLoss } = track;
  return say(
    sentences(
      t("stats.trackRecord.counts", { reviews, expected: Math.round(expectedPasses), passes }),
      t(loss < plainLoss ? "stats.trackRecord.closer" : "stats.trackRecord.noCloser"),
    ),
  );
}

function streakLine({ streak, total }: Points, t: Translator): Line {
  return t("stats.streak", { days: streak, points: total });
}

function subjectLine({ subject, topics, started, averageRetention }: SubjectStats, today: Day, t: Translator): Line {
  const statuses = topics.map(({ progress }) => statusOn(progress, today));
  const counts = STATUSES.flatMap((status) => {
    const count = statuses.filter((other) => other === status).length;
    return count > 0 ? t.text("stats.statusCount", { count, status: statusWords(status, t) }) : [];
  });
  return line`• ${strong(clip(subject, 40))}${started > 0 ? ` ${percentWords(averageRetention, t)}` : ""}: ${t.list(counts)}`;
}

async function topicsView(stats: TopicStats, t: Translator): Promise<Reply> {
  const { today, total, started, dueToday, overdue, restingCount, atRisk, critical, needingAttention, overrated } =
    stats;
  const cardLine = stats.cards.count > 0 && t("card.inList", stats.cards);
  if (total === 0 && cardLine)
    return { lines: [cardLine, ...levelLines(stats.levels, today, t), streakLine(stats.points, t)] };
  const rest = t.text(stats.subjects.length > 1 ? "stats.otherTopics" : "stats.allTopics");
  const subjects = stats.subjects.map((own) => ({ ...own, subject: own.subject || rest }));
  const counts = [
    t.text("stats.dueCounts", { dueToday, overdue }),
    ...(restingCount > 0 ? [t.text("stats.resting", { count: restingCount })] : []),
    t.text("stats.atRisk", { atRisk, critical }),
  ];
  const heading = t("topics.list.heading", { count: total });
  const lines = [
    started > 0
      ? line`${heading} · ${t("stats.average", { freshness: percentWords(stats.averageRetention, t) })}`
      : heading,
    [counts.join(" · ")],
    ...subjects.map((own) => subjectLine(own, today, t)),
    cardLine,
    ...(stats.levels.length > 0 ? [BLANK, ...levelLines(stats.levels, today, t)] : []),
    BLANK,
    needingAttention.length > 0 && t("stats.needsAttention", { names: someNames(needingAttention, MOST_NAMES, t) }),
    t("stats.nextWeek", { count: stats.reviewsNextWeek }),
    streakLine(stats.points, t),
    overrated.length > 0 && t("stats.overrated", { names: someNames(overrated, MOST_OVERRATED, t) }),
    started > 0 && t("common.freshness"),
  ].filter((shown) => shown !== false);
  return withPicture({ lines }, await gridChart(subjects, today, t), t);
}

async function workloadView({ today, counts, limits }: WorkloadStats, t: Translator): Promise<Reply> {
  const date = (index: number): string => dateWords(today + index, today, t);
  const peak = Math.max(...counts);
  const overCount = counts.filter((count, index) => count > limitOn(limits, today + index)).length;
  const weeks = WEEK_STARTS.map((first, week) => {
    const end = WEEK_STARTS[week + 1] ?? counts.length;
    return line`• ${t("stats.workload.week", { first: date(first), last: date(end - 1), count: sum(counts.slice(first, end)) })}`;
  });
  const lines = [
    t("stats.workload.heading", { count: sum(counts), days: counts.length }),
    ...weeks,
    peak > 0 && t("stats.workload.busiest", { date: date(counts.indexOf(peak)), count: peak }),
    overCount > 0 && t("stats.workload.overLimit", { count: overCount }),
  ].filter((shown) => shown !== false);
  const title = t.text("chart.workload.title", { days: counts.length });
  return withPicture({ lines }, await workloadChart({ title, counts, today, limits }, t), t);
}

async function calendarView({ today, firstDay, marks, points }: CalendarStats, t: Translator): Promise<Reply> {
  const lines = [
    t("stats.calendar.heading", { days: marks.size, date: dateWords(firstDay, today, t), marks: sum(marks.values()) }),
    t("stats.calendar.thisWeek", { days: [...marks.keys()].filter((day) => day >= mondayOf(today)).length }),
    streakLine(points, t),
  ];
  return withPicture({ lines }, await calendarChart(marks, firstDay, today, t), t);
}
