import { z } from "zod";
import { calendarChart, WEEKS_IN_CALENDAR } from "../charts/calendar.js";
import { gridChart } from "../charts/grid.js";
import { workloadChart } from "../charts/workload.js";
import { BLANK, type Line, line, type Reply, strong } from "../chat/reply.js";
import { clip, plural } from "../core/text.js";
import { mondayOf } from "../planning/board.js";
import { limitOn } from "../planning/calendar.js";
import { streakOn } from "../planning/points.js";
import { isResting } from "../planning/rest.js";
import { dueCounts } from "../planning/workload.js";
import { STATUSES, statusOn } from "../scheduling/retention.js";
import { summarise } from "../scheduling/summary.js";
import { activitySince } from "../study/progress/activity.js";
import type { StudentContext, Topic } from "../study/student/context.js";
import { activeTopics, latestStudyDayOf } from "../study/student/records.js";
import { listSettings } from "../study/today/list.js";
import { bySubject } from "../study/topics/add.js";
import { EVERYTHING, type Part, partWithKey, readPart, topicsInPart } from "../study/topics/syllabus-parts.js";
import { defineAction, defineCommand, type Feature } from "./define.js";
import { overratedLines, trackRecordLines } from "./forecast-words.js";
import { limitOffer, withOffers } from "./offers.js";
import { PART_OPTION, splitChoice } from "./part-option.js";
import { withPicture } from "./picture.js";
import { NO_TOPICS } from "./today/due-view.js";
import { partLines } from "./today/entries.js";
import { dateWords, FRESHNESS, percentWords, someNames } from "./words.js";

const MOST_SUBJECTS = 8;
const MOST_NAMES = 4;
const DAYS_AHEAD = 30;

const sum = (counts: Iterable<number>): number => [...counts].reduce((total, count) => total + count, 0);

function subjectLine({ today, student }: StudentContext, subject: string, topics: Topic[]): Line {
  const statuses = topics.map(({ progress }) => statusOn(progress, today));
  const counts = STATUSES.flatMap((status) => {
    const { length } = statuses.filter((other) => other === status);
    return length > 0 ? `${length} ${status}` : [];
  });
  const { started, averageRetention } = summarise(topics, today, student.target);
  return line`• ${strong(clip(subject, 40))}${started > 0 ? ` ${percentWords(averageRetention)}` : ""}: ${counts.join(", ")}`;
}

function streakWords(context: StudentContext): string {
  const standing = latestStudyDayOf(context);
  return `Streak: ${plural(streakOn(standing, context.today), "day")} · ${plural(standing?.totalPoints ?? 0, "point")} in all`;
}

async function overview(context: StudentContext, topics: Topic[]): Promise<Reply> {
  const { today, student } = context;
  const { total, started, atRisk, critical, averageRetention } = summarise(topics, today, student.target);
  const awake = topics.filter(({ progress }) => !progress || !isResting(progress, today));
  const { dueToday, overdue } = summarise(awake, today, student.target);
  const resting = awake.length < total ? ` · ${total - awake.length} resting` : "";
  const subjects = bySubject(topics, MOST_SUBJECTS);
  const needy = topics.filter(({ progress }) => progress?.needsAttention);
  const lines: Line[] = [
    line`${strong(plural(total, "topic"))}${started > 0 ? ` · average freshness ${percentWords(averageRetention)}` : ""}`,
    [
      `${dueToday} due today · ${overdue} overdue${resting} · ${atRisk} below your target, ${critical} of them critical`,
    ],
    ...subjects.map(([subject, own]) => subjectLine(context, subject, own)),
    BLANK,
    ...(needy.length > 0 ? [line`Needs attention: ${someNames(needy, MOST_NAMES)}`] : []),
    [`Next 7 days: ${plural(sum(dueCounts(topics, 7, listSettings(context))), "review")}`],
    [streakWords(context)],
    ...overratedLines(context, topics),
    ...(started > 0 ? [FRESHNESS] : []),
  ];
  return withPicture({ lines }, await gridChart(subjects, today));
}

async function workload(context: StudentContext, topics: Topic[]): Promise<Reply> {
  const { today, student } = context;
  const counts = dueCounts(topics, DAYS_AHEAD, listSettings(context));
  const peak = Math.max(...counts);
  const overCount = counts.filter((count, index) => count > limitOn(student, today + index)).length;
  const weeks = [0, 7, 14, 21].map((first) => {
    const last = first === 21 ? DAYS_AHEAD : first + 7;
    return [
      `• ${dateWords(today + first, today)} to ${dateWords(today + last - 1, today)}: ${sum(counts.slice(first, last))}`,
    ];
  });
  const lines: Line[] = [
    line`${strong(`${plural(sum(counts), "review")} in the next ${DAYS_AHEAD} days`)}, if each goes well.`,
    ...weeks,
    ...(peak > 0 ? [[`The busiest day is ${dateWords(today + counts.indexOf(peak), today)}, with ${peak}.`]] : []),
    ...(overCount > 0
      ? [[`Over your limit: ${plural(overCount, "day")}. The extra topics wait for a quieter one.`]]
      : []),
  ];
  const title = `Reviews due, next ${DAYS_AHEAD} days`;
  return withPicture({ lines }, await workloadChart({ title, counts, today, limits: student }));
}

async function calendar(context: StudentContext, topics: Topic[], part: Part): Promise<Reply> {
  const { today } = context;
  const firstDay = mondayOf(today) - 7 * (WEEKS_IN_CALENDAR - 1);
  const activity = activitySince(context, firstDay, part === EVERYTHING ? undefined : topics);
  const thisWeek = [...activity.keys()].filter((day) => day >= mondayOf(today)).length;
  const lines: Line[] = [
    line`${strong(plural(activity.size, "study day"))} since ${dateWords(firstDay, today)}, with ${plural(sum(activity.values()), "mark")}.`,
    [`This week: ${plural(thisWeek, "day")}`],
    [streakWords(context)],
  ];
  return withPicture({ lines }, await calendarChart(activity, firstDay, today));
}

const VIEW_NAMES = ["topics", "workload", "calendar"] as const;
type ViewName = (typeof VIEW_NAMES)[number];

const VIEWS: Record<ViewName, { label: string; draw: typeof calendar }> = {
  topics: { label: "Topics", draw: overview },
  workload: { label: "Workload", draw: workload },
  calendar: { label: "Study days", draw: calendar },
};

const switchView = defineAction("stats", { view: z.enum(VIEW_NAMES), partKey: z.string() });
const showTrackRecord = defineAction("forecast", {});

async function statsView(context: StudentContext, view: ViewName, part: Part): Promise<Reply> {
  const topics = topicsInPart(context, part);
  if (topics.length === 0) return NO_TOPICS;
  const drawn = await VIEWS[view].draw(context, topics, part);
  const others = VIEW_NAMES.filter((name) => name !== view).map((name) =>
    switchView.button(VIEWS[name].label, { view: name, partKey: part.key }),
  );
  const buttons = [others, view === "topics" ? [showTrackRecord.button("How good is the forecast?", {})] : []];
  const reply = { ...drawn, lines: [...partLines(part), ...drawn.lines], buttons, replaces: true };
  return withOffers(reply, view === "workload" && limitOffer(context));
}

export const stats: Feature = {
  ...defineCommand({
    name: "stats",
    description: "See how everything is going, in pictures",
    example: "/stats",
    details: [
      "Add workload for the next 30 days, or calendar for the days you studied.",
      "Add a subject or section to see only that: /stats Biology",
    ],
    options: { view: { description: "Which picture (default: topics)", choices: VIEW_NAMES }, subject: PART_OPTION },
    fromText: (text) => {
      const [view, subject] = splitChoice(text, VIEW_NAMES);
      return { view, subject };
    },
    run: ({ context }, { view, subject }) =>
      statsView(context, (view || "topics") as ViewName, readPart(activeTopics(context), subject)),
  }),
  actions: [
    switchView.handle(({ context }, { view, partKey }) => statsView(context, view, partWithKey(context, partKey))),
    showTrackRecord.handle(({ context }) => ({ lines: trackRecordLines(context) })),
  ],
};
