import { z } from "zod";
import { calendarChart } from "../../charts/calendar.js";
import { checklistChart } from "../../charts/checklist.js";
import { workloadChart } from "../../charts/workload.js";
import type { Line, Reply } from "../../chat/reply.js";
import { BLANK, isolated, line } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { mondayOf } from "../../planning/board.js";
import { limitOn } from "../../planning/calendar.js";
import { percentOf } from "../../scheduling/mark.js";
import type { CalendarStats, DetailStats, Stats, TopicStats, WorkloadStats } from "../../study/progress/stats.js";
import type { Part } from "../../study/syllabus/parts.js";
import type { Points } from "../../study/today/points.js";
import type { ButtonKind } from "../buttons.js";
import { defineButton } from "../buttons.js";
import { percentWords } from "../common.js";
import { gradesView, levelLines } from "../levels.js";
import { limitOffer, withOffers } from "../offers.js";
import { withPicture } from "../picture.js";
import { quizTopic } from "../round/buttons.js";
import { askTarget } from "../settings.js";
import { noTopicsView, partLines } from "../standing.js";
import { backlogOffer, cardFigureLines } from "./cards.js";
import { statsDetailsView } from "./details.js";

export const STATS_KINDS: readonly ["topics", "grades", "workload", "calendar"] = [
  "topics",
  "grades",
  "workload",
  "calendar",
];

export const switchStats: ButtonKind<{ view: Stats["kind"]; partKey: string }> = defineButton("stats", {
  view: z.enum([...STATS_KINDS, "details"]),
  partKey: z.string(),
});
const WEEK_STARTS = [0, 7, 14, 21];

const sum = (counts: Iterable<number>): number => [...counts].reduce((total, count) => total + count, 0);

export async function statsView(stats: Stats | undefined, part: Part, t: Translator): Promise<Reply> {
  if (!stats) return noTopicsView(t);
  if (stats.kind === "details") return statsDetailsView(stats, t);
  const drawn = await viewOfKind(stats, t);
  const hasOnlyCards = stats.kind === "topics" && stats.checklist.length + stats.levels.length === 0;
  const others = STATS_KINDS.filter((view) => view !== stats.kind && !(hasOnlyCards && view === "grades")).map((view) =>
    switchStats.button(t.text("stats.view", { view }), { view, partKey: part.key }),
  );
  const partKey = part.key;
  const more =
    stats.kind === "topics" && stats.checklist.length > 0
      ? [
          askTarget.button(t.text("stats.setTarget"), { partKey }),
          switchStats.button(t.text("common.details"), { view: "details", partKey }),
        ]
      : [];
  const weakest = stats.kind === "topics" ? stats.furthest.slice(0, 1) : [];
  const practice = weakest.map(({ topicId, name }) =>
    quizTopic.button(t.text("stats.practise", { topic: name }), { topicId }),
  );
  const buttons = [practice, others, more];
  const reply = { ...drawn, lines: [...partLines(part, t), ...drawn.lines], buttons, replaces: true };
  return withOffers(
    reply,
    stats.kind === "workload" && limitOffer(stats.advice, t),
    stats.kind === "topics" && stats.cards.isHeldByBacklog && backlogOffer(t),
  );
}

function viewOfKind(stats: Exclude<Stats, DetailStats>, t: Translator): Promise<Reply> {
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

function streakLine({ streak, total }: Points, t: Translator): Line {
  return t("stats.streak", { days: streak, points: total });
}

async function topicsView(
  { today, levels, checklist, furthest, cards, points }: TopicStats,
  t: Translator,
): Promise<Reply> {
  const [total, started] = [sum(checklist.map((own) => own.topicCount)), sum(checklist.map((own) => own.startedCount))];
  const names = t
    .list(furthest.map(({ name, percent }) => `${isolated(name)} ${percentWords(percent / 100, t)}`))
    .join("");
  const lines = present([
    ...levelLines(levels, today, false, t),
    furthest.length > 0 && t(levels.some(({ target }) => target) ? "stats.furthest" : "stats.mostToGain", { names }),
    levels.length > 0 && BLANK,
    total > 0 && t("stats.started", { started, total }),
    ...cardFigureLines(cards, t),
    points.streak > 0 && streakLine(points, t),
    started > 0 && levels.length === 0 && t("stats.noGradeYet"),
  ]);
  if (total === 0) return { lines };
  const rest = t.text(checklist.length > 1 ? "stats.otherTopics" : "stats.allTopics");
  const blocks = checklist.map((own) => ({
    ...own,
    subject: own.subject || rest,
    shown: own.shown.map(({ name, showing, mark }) => ({
      name,
      showing,
      result: mark && mark.kind !== "quality" ? percentWords(percentOf(mark) / 100, t) : "",
    })),
  }));
  return withPicture({ lines }, await checklistChart(blocks, t), t);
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
  // A new student has not missed the weeks before they began.
  const since = marks.size > 0 ? Math.min(...marks.keys()) : firstDay;
  const lines = [
    t("stats.calendar.heading", { days: marks.size, date: dateWords(since, today, t), marks: sum(marks.values()) }),
    t("stats.calendar.thisWeek", { days: [...marks.keys()].filter((day) => day >= mondayOf(today)).length }),
    streakLine(points, t),
  ];
  return withPicture({ lines }, await calendarChart(marks, firstDay, today, t), t);
}
