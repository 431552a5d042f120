import type { Picture } from "../../charts/canvas.js";
import { workloadChart } from "../../charts/workload.js";
import { pageOf } from "../../chat/paging.js";
import { BLANK, line, type Reply, strong } from "../../chat/reply.js";
import { pathText } from "../../parsing/names.js";
import { busyDays, DAYS_WITHOUT_EXAM } from "../../planning/plan.js";
import { planFor, type StudentPlan } from "../../study/plan.js";
import { activeTopics, type Visit } from "../../study/visit.js";
import { defineAction, defineCommand, type Feature, shortcut, whole } from "../define.js";
import { limitOffer, withOffers } from "../offers.js";
import { withPicture } from "../picture.js";
import { NO_TOPICS } from "../today/due-view.js";
import { pageButtons, pageWords } from "../words.js";
import { afterExamButtons, afterExamLines } from "./countdown.js";
import { ASSUMPTION, dayLine, omissionLines, readinessLines } from "./plan-view.js";

/** The first page is a message of its own, so that the picture stays. */
const showDays = defineAction("days", { page: whole, isTurn: whole });
const showLeftOut = defineAction("leftout", { page: whole, isTurn: whole });

const DAYS_AT_A_GLANCE = 4;
const NAMES_AT_A_GLANCE = 3;
const DAYS_PER_PAGE = 10;
const NAMES_A_DAY = 20;
const TOPICS_PER_PAGE = 20;

function planChart({ today, student }: Visit, { days, readiness }: StudentPlan): Promise<Picture> {
  const examDays = readiness.map(({ exam }) => exam.day);
  const sizes = new Map(days.map(({ day, entries }) => [day, entries.length]));
  const length = (examDays.at(-1) ?? today + DAYS_WITHOUT_EXAM - 1) - today + 1;
  const [next] = readiness;
  return workloadChart({
    title: next ? `Memory at your ${readiness.length > 1 ? "next " : ""}exam` : `Your next ${DAYS_WITHOUT_EXAM} days`,
    counts: Array.from({ length }, (_, index) => sizes.get(today + index) ?? 0),
    today,
    limit: student.dailyLimit,
    examDays,
    gauges: next && [
      ["If you stop now", next.ifStopped],
      ["With this plan", next.ifFollowed],
    ],
  });
}

async function planView(visit: Visit): Promise<Reply> {
  if (activeTopics(visit).length === 0) return NO_TOPICS;
  const made = await planFor(visit);
  const days = busyDays(made);
  const glance = days.slice(0, DAYS_AT_A_GLANCE).map((day) => dayLine(visit, day, NAMES_AT_A_GLANCE));
  const reply: Reply = {
    lines: [
      ...readinessLines(visit, made),
      BLANK,
      ...(glance.length > 0 ? glance : [["Nothing needs a review in that time."]]),
      BLANK,
      ...omissionLines(made),
      ASSUMPTION,
      ...afterExamLines(visit),
    ],
    buttons: [
      days.length > 0
        ? [showDays.button("Every day", { page: 0, isTurn: 0 }), shortcut("Calendar file", "export", "ics")]
        : [],
      made.leftOut.length > 0 ? [showLeftOut.button("What is left out", { page: 0, isTurn: 0 })] : [],
      afterExamButtons(visit),
    ],
  };
  return withPicture(withOffers(reply, limitOffer(visit)), await planChart(visit, made));
}

export const plan: Feature = {
  ...defineCommand({
    name: "plan",
    description: "See what to do each day until your exams",
    example: "/plan",
    details: ["It keeps to your daily limit, rest days and pauses. With no exam, it shows the next 30 days."],
    run: ({ visit }) => planView(visit),
  }),
  actions: [
    showDays.handle(async ({ visit }, { page: wanted, isTurn }) => {
      const page = pageOf(busyDays(await planFor(visit)), wanted, DAYS_PER_PAGE, (day) => [
        dayLine(visit, day, NAMES_A_DAY),
      ]);
      const buttons = [pageButtons(page, (label, to) => showDays.button(label, { page: to, isTurn: 1 }))];
      return {
        lines: [line`${strong("Your plan")}${pageWords(page)}`, ...page.lines],
        buttons,
        replaces: isTurn === 1,
      };
    }),
    showLeftOut.handle(async ({ visit }, { page: wanted, isTurn }) => {
      const page = pageOf((await planFor(visit)).leftOut, wanted, TOPICS_PER_PAGE, (topic) => [
        [`• ${pathText(topic)}`],
      ]);
      const buttons = [pageButtons(page, (label, to) => showLeftOut.button(label, { page: to, isTurn: 1 }))];
      const heading = page.count > 0 ? "No time for these" : "Everything fits now.";
      return { lines: [line`${strong(heading)}${pageWords(page)}`, ...page.lines], buttons, replaces: isTurn === 1 };
    }),
  ],
};
