import type { Page } from "../chat/paging.js";
import { type Button, joined, type Line, line, type Span, strong } from "../chat/reply.js";
import { plural } from "../core/text.js";
import { MONTH_NAMES, WEEKDAY_NAMES } from "../parsing/times.js";
import { MOST_POINTS_A_DAY, streakOn } from "../planning/points.js";
import { claimDay, isResting } from "../planning/rest.js";
import { DAY_MS, type Day, dateOfDay, EVERY_DAY, type Weekdays, weekdayOf } from "../scheduling/day.js";
import { encodeMark, type Mark, percentOf, RATINGS, withoutFloatError } from "../scheduling/mark.js";
import type { Progress } from "../scheduling/replay.js";
import { statusOn } from "../scheduling/retention.js";
import { type Instant, wallTimeAt } from "../scheduling/study-day.js";
import type { StudentContext, Topic } from "../study/student/context.js";
import { latestStudyDayOf } from "../study/student/records.js";
import { distinctName } from "../study/topics/find.js";

const DAYS_WITHOUT_YEAR = 150;

const shortWeekday = (weekday: number): string => WEEKDAY_NAMES[weekday]?.slice(0, 3) ?? "";

/** `Thu 31 Dec`, with the year when that is not obvious. */
export function dateWords(day: Day, today: Day): string {
  const date = dateOfDay(day);
  const year = Math.abs(day - today) > DAYS_WITHOUT_YEAR ? ` ${date.year}` : "";
  return `${shortWeekday(weekdayOf(day))} ${date.day} ${MONTH_NAMES[date.month - 1]}${year}`;
}

/** `tomorrow`, `in 6 days` or `3 days ago`. */
export function distanceWords(day: Day, today: Day): string {
  const days = day - today;
  if (Math.abs(days) <= 1) return ["yesterday", "today", "tomorrow"][days + 1] ?? "";
  return days > 0 ? `in ${plural(days, "day")}` : `${plural(-days, "day")} ago`;
}

/** `tomorrow`, or `Thu 31 Dec, in 6 days`. */
export function whenWords(day: Day, today: Day): string {
  const distance = distanceWords(day, today);
  return Math.abs(day - today) <= 1 ? distance : `${dateWords(day, today)}, ${distance}`;
}

export function timeWords(minuteOfDay: number): string {
  return [Math.floor(minuteOfDay / 60), minuteOfDay % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

export function clockWords(instant: Instant, zone: string): string {
  return timeWords(wallTimeAt(instant, zone).minuteOfDay);
}

export function weekdayWords(weekdays: Weekdays): string {
  if (weekdays === EVERY_DAY) return "every day";
  return (
    WEEKDAY_NAMES.flatMap((_, weekday) => (weekdays & (1 << weekday) ? shortWeekday(weekday) : [])).join(", ") || "none"
  );
}

/** Rounded down, so that the number never disagrees with the status beside it. */
export function percentWords(fraction: number): string {
  return `${Math.floor(withoutFloatError(fraction * 100))}%`;
}

export function markWords(mark: Mark): string {
  if (mark.kind === "percent") return encodeMark(mark);
  if (mark.kind === "quality")
    return RATINGS.find(([, quality]) => quality === mark.quality)?.[0] ?? `quality ${mark.quality}`;
  return `${mark.kind === "grade" ? "grade " : ""}${encodeMark(mark)} (${percentWords(percentOf(mark) / 100)})`;
}

export const FRESHNESS: Line = [
  "Freshness falls from each review until the next. It ranks what to revise, and is not the mark you would get.",
];

/** `65%, 3 days ago`: what is known of a topic, where freshness is only an estimate. */
function factWords({ lastMark, lastDay }: Progress, today: Day): string {
  const when = distanceWords(lastDay, today);
  return lastMark ? `${shortMarkWords(lastMark)}, ${when}` : `seen ${when}`;
}

function shortMarkWords(mark: Mark): string {
  if (mark.kind === "score") return percentWords(percentOf(mark) / 100);
  return mark.kind === "grade" ? `grade ${mark.grade}` : markWords(mark);
}

/** `critical · 65%, 3 days ago`. */
export function standingWords(progress: Progress, today: Day): string {
  return `${statusOn(progress, today)} · ${factWords(progress, today)}`;
}

export function topicSpan(context: StudentContext, topic: Topic): Span {
  return strong(distinctName(context, topic));
}

/** `Acids, Moles and 12 more`. */
export function someNames(topics: readonly { name: string }[], most: number): Line {
  const names = joined(topics.slice(0, most).map(({ name }) => strong(name)));
  return topics.length > most ? line`${names} and ${topics.length - most} more` : names;
}

export function pageWords({ index, count }: Page): string {
  return count > 1 ? ` · page ${index + 1} of ${count}` : "";
}

export function pageButtons(
  { index, count }: Omit<Page, "lines">,
  turnTo: (label: string, page: number) => Button,
): Button[] {
  return [
    ...(index > 0 ? [turnTo("‹ Previous", index - 1)] : []),
    ...(index + 1 < count ? [turnTo("Next ›", index + 1)] : []),
  ];
}

/** Nothing on a day that has earned none. */
export function pointsLines(context: StudentContext): Line[] {
  const standing = latestStudyDayOf(context);
  if (standing?.day !== context.today) return [];
  const streak = streakOn(standing, context.today);
  const points = standing.points < MOST_POINTS_A_DAY ? `${standing.points} of ${MOST_POINTS_A_DAY}` : standing.points;
  return [[`⭐ ${points} points today${streak > 1 ? ` · ${streak}-day streak` : ""}`]];
}

/** `Friday 14 May 2027`, which cannot be misread. */
export function fullDateWords(day: Day): string {
  const date = dateOfDay(day);
  const month = new Date(day * DAY_MS).toLocaleString("en", { month: "long", timeZone: "UTC" });
  return `${WEEKDAY_NAMES[weekdayOf(day)]} ${date.day} ${month} ${date.year}`;
}

/** `due in 3 days`, or `resting until Thu 7 Jan`. */
export function returnWords(progress: Progress, today: Day): string {
  return isResting(progress, today)
    ? `resting until ${dateWords(claimDay(progress), today)}`
    : `due ${distanceWords(progress.dueDay, today)}`;
}
