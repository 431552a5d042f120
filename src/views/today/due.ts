import { z } from "zod";
import { pageOf } from "../../chat/paging.js";
import type { Line, Reply } from "../../chat/reply.js";
import { BLANK, line, sentences, strong } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import type { Translator } from "../../language/translator.js";
import { cardsLeft } from "../../planning/cards.js";
import { reviewOrder } from "../../planning/today.js";
import type { Queue } from "../../scheduling/retention.js";
import { awaitsRetry, QUEUES } from "../../scheduling/retention.js";
import type { DayOverview, Queues } from "../../study/today/overview.js";
import type { ButtonKind } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { andMoreLines, seePlanButton, topicSpan } from "../common.js";
import { afterExamButtons, afterExamLines, countdownLines } from "../exams/countdown.js";
import { withOffers } from "../offers.js";
import { pageButtons, pageHeading } from "../paging.js";
import { shortRoundButton, startRound } from "../round/buttons.js";
import { furtherRoundButtons } from "../round/end.js";
import type { News } from "../round/news.js";
import { NO_NEWS } from "../round/news.js";
import { lastMarkWords, noTopicsView, partLines, returnWords } from "../standing.js";
import { backlogOffer } from "../stats/cards.js";
import { cardLines, entryLine, nextUpLines, welcomeLines } from "./entries.js";

const MOST_ENTRIES = 8;
const TOPICS_PER_PAGE = 15;

export const showDue: ButtonKind<{ partKey: string }> = defineButton("due", { partKey: z.string() });
export const showComing: ButtonKind<{ partKey: string }> = defineButton("coming", { partKey: z.string() });
export const turnQueuePage: ButtonKind<{ page: number; partKey: string }> = defineButton("queues", {
  page: whole,
  partKey: z.string(),
});

export function dueView(overview: DayOverview, t: Translator, news: News = NO_NEWS): Reply {
  const { part, exams, today, cards, required, missedCount } = overview;
  if (overview.topicCount + overview.cardCount === 0) return noTopicsView(t);
  const entries = reviewOrder(overview);
  const partKey = part.key;
  const [topicWork, cardWork] = [required.length + missedCount, cardsLeft(cards)];
  const starts = present([
    startRound.button(t.text("round.start"), { kind: "day", partKey }),
    (required.length > 1 || (topicWork > 0 && cardWork > 0)) && shortRoundButton(partKey, t),
    topicWork > 0 && cardWork > 0 && startRound.button(t.text("card.button"), { kind: "cards", partKey }),
  ]);
  const reply = {
    lines: [
      ...news.lines,
      ...countdownLines(exams, today, t),
      ...partLines(part, t),
      ...welcomeLines(overview, t),
      ...headingLines(overview, t),
      ...entries.slice(0, MOST_ENTRIES).map((entry, index) => line`${index + 1}. ${entryLine(entry, overview, t)}`),
      ...andMoreLines(entries.length - MOST_ENTRIES, t),
      ...(missedCount > 0 ? [t("quiz.missed.today", { count: missedCount })] : []),
      ...cardLines(overview, t),
      ...nextUpLines(overview, t),
      ...afterExamLines(exams, t),
    ],
    buttons: [
      topicWork + cardWork > 0 ? starts : furtherRoundButtons(overview, t),
      [...news.buttons, overview.hasExams ? seePlanButton(t) : showComing.button(t.text("due.coming"), { partKey })],
      afterExamButtons(exams, t),
    ],
  };
  return withOffers(reply, overview.isHeldByBacklog && backlogOffer(t));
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
    return [...title, line`• ${topicSpan(topic, queues)} · ${lastMarkWords(progress, today, t)} · ${when}`];
  });
  return {
    lines: [...partLines(part, t), pageHeading([counts.join(" · ")], page, t), ...page.lines],
    buttons: [
      pageButtons(page, (label, to) => turnQueuePage.button(label, { page: to, partKey: part.key }), t),
      [showDue.button(t.text("due.todaysList"), { partKey: part.key })],
    ],
  };
}
