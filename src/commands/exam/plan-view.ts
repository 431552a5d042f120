import { BLANK, command, isolated, type Line, line, strong } from "../../chat/reply.js";
import { clip, plural } from "../../parsing/text.js";
import { busyDays, DAYS_WITHOUT_EXAM } from "../../planning/plan.js";
import { expectedPasses } from "../../study/forecast.js";
import type { StudentPlan } from "../../study/plan.js";
import type { Visit } from "../../study/visit.js";
import { dateWords, percentWords, someNames, whenWords } from "../words.js";

const MOST_EXAMS = 3;
const MOST_LEFT_OUT = 4;
const LONGEST_NAME = 40;

export const ASSUMPTION: Line = ["This assumes that each review goes well. It changes with every mark and missed day."];

function readinessWords(
  { topics, ifStopped, ifFollowed }: StudentPlan["readiness"][number],
  passes: number | undefined,
): string {
  const memory = `Memory on the day: ${percentWords(ifStopped)} if you stop now, and ${percentWords(ifFollowed)} with this plan.`;
  return passes === undefined
    ? memory
    : `${memory} Going by your own marks, you would then pass about ${Math.round(passes)} of the ${topics.length}.`;
}

export function readinessLines(visit: Visit, plan: StudentPlan): Line[] {
  const { readiness } = plan;
  if (readiness.length === 0)
    return [
      [strong(`The next ${DAYS_WITHOUT_EXAM} days`)],
      line`To plan for an exam: ${command("/exam add Chemistry 14 May")}`,
    ];
  const passes = expectedPasses(visit, plan);
  return [
    ...readiness
      .slice(0, MOST_EXAMS)
      .flatMap((each, index) => [
        line`📅 ${strong(each.exam.name)}: ${whenWords(each.exam.day, visit.today)} · ${plural(each.topics.length, "topic")}`,
        ...(each.topics.length > 0 ? [[readinessWords(each, passes[index])]] : []),
      ]),
    ...(readiness.length > MOST_EXAMS ? [[`…and ${plural(readiness.length - MOST_EXAMS, "later exam")}.`]] : []),
  ];
}

export function omissionLines({ leftOut, strongEnough }: StudentPlan, most: number = MOST_LEFT_OUT): Line[] {
  return [
    ...(leftOut.length > 0
      ? [line`⚠️ No time for ${plural(leftOut.length, "topic")}: ${someNames(leftOut, most)}.`]
      : []),
    ...(strongEnough.length > 0 ? [[`Strong enough to skip: ${plural(strongEnough.length, "topic")}.`]] : []),
  ];
}

export function dayLine({ today }: Visit, { day, entries }: StudentPlan["days"][number], most: number): Line {
  const names = entries
    .slice(0, most)
    .map(({ topic, reason }) => `${isolated(clip(topic.name, LONGEST_NAME))}${reason === "new" ? " (new)" : ""}`);
  const more = entries.length > most ? ` and ${entries.length - most} more` : "";
  return line`${strong(day === today ? "Today" : dateWords(day, today))}: ${names.join(" · ")}${more}`;
}

export function wholePlanLines(visit: Visit, plan: StudentPlan): Line[] {
  const days = busyDays(plan).map((day) => dayLine(visit, day, Infinity));
  return [...readinessLines(visit, plan), BLANK, ...days, BLANK, ...omissionLines(plan, Infinity), ASSUMPTION];
}
