import { pageOf } from "../../chat/paging.js";
import type { Line, Reply } from "../../chat/reply.js";
import { BLANK, line, MOST_IN_A_ROW, sentences, strong } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import { cardsLeft } from "../../planning/cards.js";
import { reviewOrder } from "../../planning/today.js";
import type { Queue } from "../../scheduling/retention.js";
import { awaitsRetry, QUEUES } from "../../scheduling/retention.js";
import type { DayOverview, Queues } from "../../study/today/overview.js";
import { seePlanButton, topicSpan } from "../common.js";
import { afterExamButtons, afterExamLines, countdownLines } from "../exams/countdown.js";
import { pageButtons, pageHeading } from "../paging.js";
import { cardButtons, cardLines } from "../questions/cards.js";
import { noTopicsView, partLines, returnWords, standingWords } from "../standing.js";
import { showComing, showPlace, startReview, turnQueuePage } from "./buttons.js";
import type { News } from "./entries.js";
import {
  entryLines,
  keepGoingButtons,
  missedLines,
  NO_NEWS,
  nextUpLines,
  ratingRows,
  welcomeLines,
} from "./entries.js";

const MOST_ENTRIES = 8;
const TOPICS_PER_PAGE = 15;

export function dueView(overview: DayOverview, t: Translator, news: News = NO_NEWS): Reply {
  const { part, exams, today } = overview;
  if (!overview.hasTopics) return { ...noTopicsView(t), lines: [...news.lines, ...noTopicsView(t).lines] };
  const entries = reviewOrder(overview, false);
  const partKey = part.key;
  return {
    lines: [
      ...news.lines,
      ...countdownLines(exams, today, t),
      ...partLines(part, t),
      ...welcomeLines(overview, t),
      ...headingLines(overview, t),
      ...entryLines(entries, MOST_ENTRIES, overview, t),
      ...missedLines(overview, t),
      ...cardLines(overview.cards, t),
      ...nextUpLines(overview, t),
      ...afterExamLines(exams, t),
    ],
    buttons: [
      ...ratingRows(entries, { view: "due", skipped: 0, partKey }, t),
      [
        ...(entries.length + overview.missedCount > 0 ? [startReview.button(t.text("due.review"), { partKey })] : []),
        ...cardButtons(overview.cards, partKey, t),
        overview.hasExams ? seePlanButton(t) : showComing.button(t.text("due.coming"), { partKey }),
      ],
      [...news.buttons, ...keepGoingButtons(overview, t), ...afterExamButtons(exams, t)].slice(0, MOST_IN_A_ROW),
    ],
  };
}

/** Where only cards or missed questions are left, their own line says so. */
function headingLines({ required, done, isDayOff, cards, missedCount }: DayOverview, t: Translator): Line[] {
  if (required.length === 0)
    return cardsLeft(cards) > 0 || (missedCount > 0 && done.length === 0)
      ? []
      : [t(done.length + cards.doneCount > 0 ? "today.done" : "today.nothing")];
  return [
    sentences(
      t("due.heading", { count: required.length }),
      done.length > 0 && t("due.doneCount", { count: done.length }),
      isDayOff && t("due.dayOff"),
    ),
  ];
}

export function queuesView(queues: Queues, wanted: number, t: Translator): Reply {
  const { today, queued, part } = queues;
  const nameOf = (queue: Queue): string => t.text("due.queue", { queue });
  const counts = QUEUES.map((own) => `${nameOf(own)} ${queued.filter(({ queue }) => queue === own).length}`);
  const page = pageOf(queued, wanted, TOPICS_PER_PAGE, ({ queue, topic }, previous) => {
    const { progress } = topic;
    const when = awaitsRetry(progress, today) ? t.text("today.reason.retry") : returnWords(progress, today, t);
    const title: Line[] = queue === previous?.queue ? [] : [BLANK, [strong(nameOf(queue))]];
    return [...title, line`• ${topicSpan(topic, queues)} · ${standingWords(progress, today, t)} · ${when}`];
  });
  return {
    lines: [...partLines(part, t), pageHeading([counts.join(" · ")], page, t), ...page.lines],
    buttons: [
      pageButtons(page, (label, to) => turnQueuePage.button(label, { page: to, partKey: part.key }), t),
      [showPlace.button(t.text("due.todaysList"), { view: "due", skipped: 0, partKey: part.key })],
    ],
  };
}
