import type { Line } from "../../chat/reply.js";
import { BLANK, isolated, line, strong } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { clip } from "../../core/text.js";
import { dateWords, whenWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { pathText } from "../../parsing/names.js";
import type { PlanDay } from "../../planning/plan.js";
import type { Day } from "../../scheduling/day.js";
import type { Topic } from "../../study/core/context.js";
import type { PlanPage } from "../../study/progress/plan-page.js";
import type { Basics } from "../../study/syllabus/basics.js";
import { someNames } from "../common.js";

type OwnCoverage = PlanPage["coverage"][number];

const MOST_EXAMS = 3;
const MOST_PAUSES = 3;
const LONGEST_NAME = 40;

function seenLine({ topicCount: total, seenSoFar: soFar, seenByThen: seen }: OwnCoverage, t: Translator): Line {
  if (total === 0) return t("plan.seen.noTopics");
  if (soFar === total) return t("plan.seen.already", { total });
  return seen === total ? t("plan.seen.all", { total, soFar }) : t("plan.seen.some", { seen, total, soFar });
}

export function coverageLines({ coverage, today, endDay }: PlanPage, t: Translator): Line[] {
  const headingOf = ({ exam }: OwnCoverage): Line =>
    exam
      ? exam.day === exam.lastDay
        ? t("exam.countdown.underWay", { name: exam.name, date: dateWords(exam.day, today, t) })
        : line`📅 ${strong(exam.name)}: ${whenWords(exam.day, today, t)}`
      : t("plan.withoutExam", { days: endDay - today });
  return present([
    ...coverage.slice(0, MOST_EXAMS).flatMap((own) => [headingOf(own), seenLine(own, t)]),
    coverage.length > MOST_EXAMS && t("plan.laterExams", { count: coverage.length - MOST_EXAMS }),
    !coverage[0]?.exam && t("plan.addExam"),
  ]);
}

/** What does not fit, and what the plan takes for granted. */
export function caveatLines(
  { unseen, unrevised, strongEnoughCount, pauses, today }: PlanPage,
  mostNames: number,
  t: Translator,
): Line[] {
  const date = (day: Day): string => dateWords(day, today, t);
  return present([
    unseen.length > 0 && t("plan.unseen", { count: unseen.length, names: someNames(unseen, mostNames, t) }),
    unrevised.length > 0 && t("plan.unrevised", { count: unrevised.length, names: someNames(unrevised, mostNames, t) }),
    strongEnoughCount > 0 && t("plan.strongEnough", { count: strongEnoughCount }),
    ...pauses
      .slice(0, MOST_PAUSES)
      .map(({ firstDay, lastDay }) => t("plan.paused", { first: date(firstDay), last: date(lastDay) })),
    t("plan.assumption"),
  ]);
}

/** Each part is clipped by itself, so that a long subject cannot push the name out. */
function shortPath({ subject, section, name }: Topic): string {
  const most = LONGEST_NAME / 2;
  return pathText({ subject: clip(subject, most), section: clip(section, most), name: clip(name, most) });
}

export function dayLine({ day, entries }: PlanDay<Topic>, basics: Basics, most: number, t: Translator): Line {
  const { today } = basics;
  const names = entries
    .slice(0, most)
    .map(({ topic, reason }) => {
      const name = isolated(
        basics.sharedNameKeys.has(topic.nameKey) ? shortPath(topic) : clip(topic.name, LONGEST_NAME),
      );
      return reason === "new" ? t.text("plan.newTopic", { name }) : name;
    })
    .join(" · ");
  const shown = entries.length > most ? t("common.namesAndMore", { names, count: entries.length - most }) : names;
  return line`${strong(day === today ? t.text("plan.today") : dateWords(day, today, t))}: ${shown}`;
}

export function wholePlanLines(page: PlanPage, t: Translator): Line[] {
  const days = page.days.map((day) => dayLine(day, page, Infinity, t));
  return [...coverageLines(page, t), BLANK, ...days, BLANK, ...caveatLines(page, Infinity, t)];
}
