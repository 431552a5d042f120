import type { Button, Reply } from "../../chat/reply.js";
import { BLANK, line, sentences } from "../../chat/reply.js";
import type { PlainCode } from "../../core/message.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Reason } from "../../planning/today.js";
import { reviewOrder } from "../../planning/today.js";
import type { Receipt } from "../../study/marks/receipt.js";
import type { StoredQuestion } from "../../study/questions/bank.js";
import type { ReviewStep } from "../../study/review/review.js";
import type { DayOverview } from "../../study/today/overview.js";
import type { Amended } from "../../study/topics/edit.js";
import { topicName, topicSpan } from "../common.js";
import { countdownLines } from "../exams/countdown.js";
import { recordedLine } from "../marks/receipt.js";
import { struggleOffers } from "../marks/struggle.js";
import { cardButtons, cardLines } from "../questions/cards.js";
import { revealAnswer } from "../questions/feedback.js";
import { noteLine, ownPrompt, partLines, pointsLines, returnWords } from "../standing.js";
import type { Place } from "./buttons.js";
import { enterMark, putOff, reveal, showPlace, startReview, undoHere } from "./buttons.js";
import { dueView } from "./due.js";
import type { News } from "./entries.js";
import { entryLine, keepGoingButtons, missedLines, NO_NEWS, nextUpLines, ratingButtons } from "./entries.js";

const LONGEST_PROMPT = 1_000;
const MOST_IN_SUMMARY = 6;
const PROMPTS: Partial<Record<Reason, PlainCode>> = {
  new: "review.prompt.new",
  refresher: "review.prompt.refresher",
  retry: "review.prompt.retry",
  "spot check": "review.prompt.spotCheck",
};

/** `shown` is the topic's only question, once its answer has been asked for. */
export function stepView(step: ReviewStep, place: Place, t: Translator, news: News, shown?: StoredQuestion): Reply {
  const { topic, reason, leftCount, intervalDays, exams, part, today } = step;
  const { id: topicId, lastEntryId } = topic;
  const answer = topic.onlyQuestion?.answer;
  const revealed = shown && revealAnswer(shown, undefined, t);
  const heading = entryLine(step, step, t);
  const withInterval = (rating: string, index: number): string =>
    intervalDays ? t.text("review.ratingAndInterval", { rating, days: intervalDays[index] ?? 0 }) : rating;
  return {
    lines: [
      ...(news.lines.length > 0 ? [...news.lines, BLANK] : [...countdownLines(exams, today, t), ...partLines(part, t)]),
      leftCount ? line`${heading} · ${t("review.toGo", { count: leftCount })}` : heading,
      ...(topic.note && answer ? [noteLine(topic.note, 200)] : []),
      ownPrompt(topic, LONGEST_PROMPT) ?? t(PROMPTS[reason] ?? "review.prompt"),
      ...(revealed?.lines ?? []),
    ],
    buttons: [
      revealed?.buttons ?? (answer ? [reveal.button(t.text("review.showAnswer"), { ...place, topicId })] : []),
      ratingButtons(topic, place, withInterval, t),
      [
        enterMark.button(t.text("log.enterMark"), { ...place, topicId, lastEntryId }),
        showPlace.button(t.text("review.skip"), { ...place, skipped: place.skipped + 1 }),
        putOff.button(t.text("review.later"), { ...place, topicId }),
      ],
      news.buttons,
    ],
  };
}

/** What a review shows once it has no step left. */
export function reviewEndView(overview: DayOverview, place: Place, t: Translator, news: News): Reply {
  const { done, required, part, exams, today, cards } = overview;
  const skipped = reviewOrder(overview, place.view === "extra").length;
  if (done.length + skipped + cards.doneCount === 0) return dueView(overview, t, news);
  const doneLines = done
    .toSorted((a, b) => a.lastEntryId - b.lastEntryId)
    .slice(-MOST_IN_SUMMARY)
    .map((topic) => line`• ${topicSpan(topic, overview)} · ${returnWords(topic.progress, today, t)}`);
  const count = done.length;
  return {
    lines: [
      ...(news.lines.length > 0 ? [...news.lines, BLANK] : []),
      ...partLines(part, t),
      sentences(
        t(required.length === 0 ? "today.done" : "review.allForNow"),
        skipped > 0 ? t("review.tallyAndSkipped", { count, skipped }) : count > 0 && t("review.tally", { count }),
      ),
      ...(doneLines.length > 0 ? doneLines : nextUpLines(overview, t)),
      ...missedLines(overview, t),
      ...cardLines(cards, t),
      ...countdownLines(exams, today, t),
      ...pointsLines(overview.points, t),
    ],
    buttons: [
      [
        ...(skipped > 0 ? [showPlace.button(t.text("review.backToSkipped"), { ...place, skipped: 0 })] : []),
        ...(overview.missedCount > 0 ? [startReview.button(t.text("quiz.missed.button"), { partKey: part.key })] : []),
        ...keepGoingButtons(overview, t),
        ...cardButtons(cards, part.key, t),
      ],
      news.buttons,
    ],
  };
}

/** Without a receipt, the button was out of date. */
export function ratedNews(receipt: Receipt | undefined, place: Place, t: Translator): News {
  if (!receipt) return { lines: [t("review.alreadyAnswered")], buttons: [] };
  const offers = struggleOffers(receipt, t);
  return {
    lines: [
      ...receipt.marks.map(
        (recorded) => line`${recorded.topic.progress.lastMarkFailed ? "↻" : "✓"} ${recordedLine(recorded, receipt, t)}`,
      ),
      ...offers.map((offer) => offer.line),
    ],
    buttons: [undoHereButton(receipt.changeId, place, t), ...offers.flatMap(({ buttons }) => buttons)],
  };
}

export function putOffNews(amended: Amended | undefined, place: Place, t: Translator): News {
  if (!amended) return NO_NEWS;
  const { topic, changeId = 0, today } = amended;
  return {
    lines: [
      t("review.putOff", { topic: topicName(topic, amended), date: dateWords(topic.notBeforeDay ?? today, today, t) }),
    ],
    buttons: [undoHereButton(changeId, place, t)],
  };
}

function undoHereButton(changeId: number, place: Place, t: Translator): Button {
  return undoHere.button(t.text("undo.button"), { ...place, changeId });
}
