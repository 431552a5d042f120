import type { Picture } from "../../charts/canvas.js";
import { workloadChart } from "../../charts/workload.js";
import { pageOf } from "../../chat/paging.js";
import { BLANK, line, type Reply, strong } from "../../chat/reply.js";
import { pathText } from "../../parsing/names.js";
import { busyDays, DAYS_WITHOUT_EXAM } from "../../planning/plan.js";
import {
  isShortOfTimeToStart,
  type Prospects,
  planFor,
  prospectsFor,
  type StudentPlan,
} from "../../study/exams/plan.js";
import type { StudentContext } from "../../study/student/context.js";
import { activeTopics } from "../../study/student/records.js";
import { defineAction, defineCommand, type Feature, shortcut, whole } from "../define.js";
import { limitOffer, withOffers } from "../offers.js";
import { withPicture } from "../picture.js";
import { NO_TOPICS } from "../today/due-view.js";
import { pageButtons, pageWords } from "../words.js";
import { afterExamButtons, afterExamLines } from "./countdown.js";
import { FLAG_KNOWN, knownActions } from "./known.js";
import { assumptionLines, coverageLines, dayLine, omissionLines, omissions } from "./plan-view.js";
import { scopeButtons } from "./scope.js";

/** The first page is a message of its own, so that the picture stays. */
const showDays = defineAction("days", { page: whole, isTurn: whole });
const showLeftOut = defineAction("leftout", { page: whole, isTurn: whole });

const FIRST_PAGE = { page: 0, isTurn: 0 };
const MOST_GAUGES = 6;
const DAYS_AT_A_GLANCE = 4;
const NAMES_AT_A_GLANCE = 3;
const DAYS_PER_PAGE = 10;
const NAMES_A_DAY = 20;
const TOPICS_PER_PAGE = 20;

function planChart(
  { today, student }: StudentContext,
  { days }: StudentPlan,
  { coverage }: Prospects,
): Promise<Picture> {
  const examDays = coverage.flatMap(({ exam }) => exam?.day ?? []);
  const sizes = new Map(days.map(({ day, entries }) => [day, entries.length]));
  const length = (examDays.at(-1) ?? today + DAYS_WITHOUT_EXAM - 1) - today + 1;
  return workloadChart({
    title: examDays.length > 0 ? "Topics seen by the exam" : `Topics seen in ${DAYS_WITHOUT_EXAM} days`,
    counts: Array.from({ length }, (_, index) => sizes.get(today + index) ?? 0),
    today,
    limits: student,
    examDays,
    gauges: coverage.slice(0, MOST_GAUGES).map(({ exam, seenSoFar, seenByThen, topicCount }) => ({
      label: exam?.name ?? "All topics",
      soFar: seenSoFar,
      byThen: seenByThen,
      total: topicCount,
    })),
  });
}

async function planView(context: StudentContext): Promise<Reply> {
  if (activeTopics(context).length === 0) return NO_TOPICS;
  const [made, prospects] = [await planFor(context), await prospectsFor(context)];
  const days = busyDays(made);
  const glance = days.slice(0, DAYS_AT_A_GLANCE).map((day) => dayLine(context, day, NAMES_AT_A_GLANCE));
  const { unseen, unrevised } = omissions(made, prospects);
  const empty = prospects.coverage.find(({ topicCount }) => topicCount === 0)?.exam;
  const offer = limitOffer(context);
  const reply: Reply = {
    lines: [
      ...coverageLines(context, prospects),
      BLANK,
      ...(glance.length > 0
        ? glance
        : [
            [
              made.leftOut.length > 0
                ? "Your limit leaves no more places in that time."
                : "Nothing needs a review in that time.",
            ],
          ]),
      BLANK,
      ...omissionLines(made, prospects),
      ...assumptionLines(context),
      ...afterExamLines(context),
    ],
    buttons: [
      days.length > 0 ? [showDays.button("Every day", FIRST_PAGE), shortcut("Calendar file", "export", "ics")] : [],
      [
        ...(unseen.length + unrevised.length > 0 ? [showLeftOut.button("What is left out", FIRST_PAGE)] : []),
        ...(isShortOfTimeToStart(context) && !offer?.buttons.includes(FLAG_KNOWN) ? [FLAG_KNOWN] : []),
      ],
      empty ? scopeButtons(context, empty, `Choose what ${empty.name} covers`) : [],
      afterExamButtons(context),
    ],
  };
  return withPicture(withOffers(reply, offer), await planChart(context, made, prospects));
}

export const plan: Feature = {
  ...defineCommand({
    name: "plan",
    description: "See what to do each day until your exams",
    example: "/plan",
    details: ["It keeps to your daily limit, rest days and pauses. With no exam, it shows the next 30 days."],
    run: ({ context }) => planView(context),
  }),
  actions: [
    ...knownActions,
    showDays.handle(async ({ context }, { page: wanted, isTurn }) => {
      const page = pageOf(busyDays(await planFor(context)), wanted, DAYS_PER_PAGE, (day) => [
        dayLine(context, day, NAMES_A_DAY),
      ]);
      const buttons = [pageButtons(page, (label, to) => showDays.button(label, { page: to, isTurn: 1 }))];
      return {
        lines: [line`${strong("Your plan")}${pageWords(page)}`, ...page.lines],
        buttons,
        replaces: isTurn === 1,
      };
    }),
    showLeftOut.handle(async ({ context }, { page: wanted, isTurn }) => {
      const { unseen, unrevised } = omissions(await planFor(context), await prospectsFor(context));
      const page = pageOf([...unseen, ...unrevised], wanted, TOPICS_PER_PAGE, (topic) => [[`• ${pathText(topic)}`]]);
      const buttons = [pageButtons(page, (label, to) => showLeftOut.button(label, { page: to, isTurn: 1 }))];
      const heading = page.count > 0 ? "No time for these" : "Everything fits now.";
      return { lines: [line`${strong(heading)}${pageWords(page)}`, ...page.lines], buttons, replaces: isTurn === 1 };
    }),
  ],
};
