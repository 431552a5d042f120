import { BLANK, command, isolated, type Line, line, strong } from "../../chat/reply.js";
import { clip, plural } from "../../core/text.js";
import { busyDays, DAYS_WITHOUT_EXAM, planEnd } from "../../planning/plan.js";
import type { Day } from "../../scheduling/day.js";
import type { Prospects, StudentPlan } from "../../study/exams/plan.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { calendarOf } from "../../study/student/records.js";
import { listSettings } from "../../study/today/list.js";
import { dateWords, someNames, whenWords } from "../words.js";

const MOST_EXAMS = 3;
const MOST_LEFT_OUT = 4;
const LONGEST_NAME = 40;

type OwnCoverage = Prospects["coverage"][number];

function coverageWords({ topicCount, seenSoFar, seenByThen }: OwnCoverage): string {
  if (topicCount === 0) return "It covers none of your topics yet.";
  const all = topicCount === 1 ? "its one topic" : `all ${plural(topicCount, "topic")}`;
  if (seenSoFar === topicCount) return `You have seen ${all} at least once.`;
  const share = seenByThen === topicCount ? all : `about ${seenByThen} of the ${plural(topicCount, "topic")}`;
  return `By then you will have seen ${share} (${seenSoFar} so far).`;
}

export function coverageLines({ today }: StudentContext, { coverage }: Prospects): Line[] {
  const headingOf = ({ exam }: OwnCoverage): Line =>
    exam
      ? line`📅 ${strong(exam.name)}: ${whenWords(exam.day, today)}`
      : [strong(`The next ${DAYS_WITHOUT_EXAM} days`)];
  return [
    ...coverage.slice(0, MOST_EXAMS).flatMap((own) => [headingOf(own), [coverageWords(own)]]),
    ...(coverage.length > MOST_EXAMS ? [[`…and ${plural(coverage.length - MOST_EXAMS, "later exam")}.`]] : []),
    ...(coverage[0]?.exam ? [] : [line`To plan for an exam: ${command("/exam add Chemistry 14 May")}`]),
  ];
}

/** Those that an exam covers and that will never be seen, and those that are seen and get no further look. */
export function omissions(
  { leftOut }: StudentPlan,
  { coverage, today }: Prospects,
): { unseen: Topic[]; unrevised: Topic[] } {
  const unseen = new Set(coverage.flatMap((own) => (own.exam ? own.unseen : [])));
  return { unseen: [...unseen], unrevised: leftOut.filter(({ progress }) => progress && progress.lastDay < today) };
}

export function omissionLines(plan: StudentPlan, prospects: Prospects, most: number = MOST_LEFT_OUT): Line[] {
  const { unseen, unrevised } = omissions(plan, prospects);
  const { strongEnough } = plan;
  return [
    ...(unseen.length > 0 ? [line`⚠️ No time for ${plural(unseen.length, "topic")}: ${someNames(unseen, most)}.`] : []),
    ...(unrevised.length > 0
      ? [line`No time to go over ${plural(unrevised.length, "topic")} again: ${someNames(unrevised, most)}.`]
      : []),
    ...(strongEnough.length > 0 ? [[`Strong enough to skip: ${plural(strongEnough.length, "topic")}.`]] : []),
  ];
}

export function assumptionLines(context: StudentContext): Line[] {
  const date = (day: Day): string => dateWords(day, context.today);
  const lastDay = planEnd(listSettings(context)) - 1;
  const pauses = calendarOf(context)
    .pauses.filter(({ firstDay }) => firstDay <= lastDay)
    .slice(0, MOST_EXAMS);
  return [
    ...pauses.map((pause): Line => [`You are paused from ${date(pause.firstDay)} through ${date(pause.lastDay)}.`]),
    ["This counts on doing each day's list, at your own pass rate. The days will shift with your marks."],
  ];
}

export function dayLine({ today }: StudentContext, { day, entries }: StudentPlan["days"][number], most: number): Line {
  const names = entries
    .slice(0, most)
    .map(({ topic, reason }) => `${isolated(clip(topic.name, LONGEST_NAME))}${reason === "new" ? " (new)" : ""}`);
  const more = entries.length > most ? ` and ${entries.length - most} more` : "";
  return line`${strong(day === today ? "Today" : dateWords(day, today))}: ${names.join(" · ")}${more}`;
}

export function wholePlanLines(context: StudentContext, plan: StudentPlan, prospects: Prospects): Line[] {
  return [
    ...coverageLines(context, prospects),
    BLANK,
    ...busyDays(plan).map((day) => dayLine(context, day, Infinity)),
    BLANK,
    ...omissionLines(plan, prospects, Infinity),
    ...assumptionLines(context),
  ];
}
