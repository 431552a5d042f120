import { z } from "zod";
import type { Picture } from "../../charts/canvas.js";
import { workloadChart } from "../../charts/workload.js";
import type { Page } from "../../chat/paging.js";
import { pageOf } from "../../chat/paging.js";
import type { Line, Reply } from "../../chat/reply.js";
import { BLANK } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import type { Translator } from "../../language/translator.js";
import { pathText } from "../../parsing/names.js";
import type { PlanPage } from "../../study/progress/plan-page.js";
import type { ButtonKind } from "../buttons.js";
import { defineButton, shortcut, whole } from "../buttons.js";
import { flagKnownButton, limitOffer, withOffers } from "../offers.js";
import { pageButtons, pageHeading } from "../paging.js";
import { withPicture } from "../picture.js";
import { noTopicsView, partLines } from "../standing.js";
import { cardPaceParts } from "../stats/cards.js";
import { afterExamButtons, afterExamLines } from "./countdown.js";
import { caveatLines, coverageLines, dayLine } from "./plan-lines.js";
import { scopeButton } from "./scope.js";

/** The first page is a message of its own, so that the picture stays. */
type Paged = ButtonKind<{ page: number; isTurn: number; partKey: string }>;
const paged = { page: whole, isTurn: whole, partKey: z.string() };

export const showDays: Paged = defineButton("days", paged);
export const showLeftOut: Paged = defineButton("leftout", paged);

const MOST_GAUGES = 6;
const MOST_LEFT_OUT = 4;
const DAYS_AT_A_GLANCE = 4;
const NAMES_AT_A_GLANCE = 3;
const DAYS_PER_PAGE = 10;
const NAMES_A_DAY = 20;
const TOPICS_PER_PAGE = 20;

export async function planView(page: PlanPage, t: Translator): Promise<Reply> {
  const { days, unseen, unrevised, exams, advice } = page;
  const { cardLimit: reviews, newCardLimit: fresh } = page.limits;
  const paces = cardPaceParts(page.cardPaces, fresh, t);
  const cardLines =
    page.cardCount > 0 ? [t("card.inPlan", { count: page.cardCount, reviews, fresh }), ...paces.lines] : [];
  if (advice.topicCount === 0)
    return cardLines.length > 0 ? { lines: cardLines, buttons: [paces.buttons] } : noTopicsView(t);
  const firstPage = { page: 0, isTurn: 0, partKey: page.part.key };
  const glance = days.slice(0, DAYS_AT_A_GLANCE).map((day) => dayLine(day, page, NAMES_AT_A_GLANCE, t));
  const isAnyLeftOut = unseen.length + unrevised.length > 0;
  const empty = page.coverage.find(
    ({ topicCount, exam }) => topicCount === 0 && !page.cardPaces.some(({ examName }) => examName === exam?.name),
  )?.exam;
  // The offer for too little time has this button already.
  const offersFlags = page.isShortOfTimeToStart && advice.shortfall !== "exam";
  const reply: Reply = {
    lines: [
      ...partLines(page.part, t),
      ...coverageLines(page, t),
      BLANK,
      ...(glance.length > 0 ? glance : [t(isAnyLeftOut ? "plan.noPlaces" : "plan.nothingNeeded")]),
      ...cardLines,
      BLANK,
      ...caveatLines(page, MOST_LEFT_OUT, t),
      ...afterExamLines(exams, t),
    ],
    buttons: [
      days.length > 0
        ? [showDays.button(t.text("plan.everyDay"), firstPage), shortcut(t.text("plan.calendar"), "export", "ics")]
        : [],
      present([
        isAnyLeftOut && showLeftOut.button(t.text("plan.leftOut"), firstPage),
        offersFlags && flagKnownButton(t),
        ...paces.buttons,
      ]),
      empty ? [scopeButton(t.text("plan.chooseScope", { name: empty.name }), empty.id)] : [],
      afterExamButtons(exams, t),
    ],
  };
  return withPicture(withOffers(reply, limitOffer(advice, t)), await planChart(page, t), t);
}

function planChart({ today, endDay, days, coverage, limits }: PlanPage, t: Translator): Promise<Picture> {
  const examDays = coverage.flatMap(({ exam }) => exam?.day ?? []);
  const sizes = new Map(days.map(({ day, entries }) => [day, entries.length]));
  const length = endDay - today + (examDays.length > 0 ? 1 : 0);
  const gauges = coverage
    .slice(0, MOST_GAUGES)
    .map((own) => ({ ...own, label: own.exam?.name ?? t.text("stats.allTopics") }));
  const title =
    examDays.length > 0 ? t.text("chart.plan.title") : t.text("chart.plan.titleWithoutExam", { days: length });
  const counts = Array.from({ length }, (_, index) => sizes.get(today + index) ?? 0);
  return workloadChart({ title, counts, today, limits, examDays, gauges }, t);
}

export function planDaysView(plan: PlanPage, wanted: number, t: Translator): Reply {
  const page = pageOf(plan.days, wanted, DAYS_PER_PAGE, (day) => [dayLine(day, plan, NAMES_A_DAY, t)]);
  return pagedView(t("plan.heading"), page, showDays, plan.part.key, t);
}

export function leftOutView({ unseen, unrevised, part }: PlanPage, wanted: number, t: Translator): Reply {
  const page = pageOf([...unseen, ...unrevised], wanted, TOPICS_PER_PAGE, (topic) => [[`• ${pathText(topic)}`]]);
  return pagedView(t(page.count > 0 ? "plan.leftOut.heading" : "plan.leftOut.none"), page, showLeftOut, part.key, t);
}

function pagedView(heading: Line, page: Page, kind: Paged, partKey: string, t: Translator): Reply {
  return {
    lines: [pageHeading(heading, page, t), ...page.lines],
    buttons: [pageButtons(page, (label, to) => kind.button(label, { page: to, isTurn: 1, partKey }), t)],
  };
}
