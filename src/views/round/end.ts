import type { Button, Line, Reply } from "../../chat/reply.js";
import { line, sentences } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import type { PlainCode } from "../../core/message.js";
import type { Translator } from "../../language/translator.js";
import { cardsLeft } from "../../planning/cards.js";
import type { TopicRise } from "../../study/progress/rises.js";
import type { RoundResult } from "../../study/round/result.js";
import type { Basics } from "../../study/syllabus/basics.js";
import type { DayOverview } from "../../study/today/overview.js";
import { andMoreLines, percentWords, topicSpan, whatsDueButton } from "../common.js";
import { reminderOffer, withOffers } from "../offers.js";
import { bothSides } from "../questions/sides.js";
import { pointsLines, shortMarkWords } from "../standing.js";
import { quizTopic, startRound } from "./buttons.js";
import type { News } from "./news.js";
import { underNews } from "./news.js";

const MOST_MISSED = 4;
const MOST_RISES = 3;

export function riseLines(rises: readonly TopicRise[], basics: Basics, t: Translator): Line[] {
  const changes = rises
    .slice(0, MOST_RISES)
    .map(
      ({ topic, from, to }) => line`${topicSpan(topic, basics)} ${shortMarkWords(from, t)} → ${shortMarkWords(to, t)}`,
    );
  return changes.map((change) => line`📈 ${change}`);
}

function missedLines({ missed, day }: RoundResult, t: Translator): Line[] {
  if (missed.length === 0) return [];
  const lines = missed
    .slice(0, MOST_MISSED)
    .map(({ topic, question }) =>
      topic ? line`• ${topicSpan(topic, day)}` : line`• ${bothSides(question ?? null, 80)}`,
    );
  return [t("round.missed"), ...lines, ...andMoreLines(missed.length - MOST_MISSED, t)];
}

/** This is the one further round that a message may offer, named for what it would hold. */
export function furtherRoundButtons(day: DayOverview, t: Translator): Button[] {
  const { required, missedCount, cards, retries, optional, waiting, part } = day;
  const offers: [number, PlainCode][] = [
    [required.length + missedCount, "round.next.rest"],
    [cardsLeft(cards), "round.next.cards"],
    [retries.length + cards.retries.length, "round.next.misses"],
    [optional.length + waiting.length + cards.extra.length, "round.next.extra"],
  ];
  const [, label] = offers.find(([count]) => count > 0) ?? [];
  return label ? [startRound.button(t.text(label), { kind: "further", partKey: part.key })] : [];
}

export function roundEndView(result: RoundResult, news: News, t: Translator): Reply {
  const {
    round,
    rightCount: right,
    scoredCount,
    meanPercent,
    answeredCount: count,
    rises,
    mendedCount,
    isUnmarked,
    day,
  } = result;
  if (round.kind === "trial") return { lines: underNews(news, [t("course.bank.tried", { right, count })]) };
  const isOfList = round.kind !== "named" && round.kind !== "class";
  const isDayDone = day.required.length + cardsLeft(day.cards) === 0;
  const heading =
    count === 0
      ? t("review.allForNow")
      : isOfList && isDayDone && round.partKey === ""
        ? t("round.dayDone")
        : t("round.doneForNow");
  const isScored = count > 1 || round.steps[0]?.kind !== "rating";
  const scores = [
    scoredCount > 0 && t("round.score", { right, count: scoredCount }),
    meanPercent !== undefined && t("round.average", { percent: percentWords(meanPercent / 100, t) }),
  ];
  const lines = present([
    sentences(heading, ...(isScored ? scores : [])),
    ...riseLines(rises, day, t),
    mendedCount > 0 && t("round.mended", { count: mendedCount }),
    ...(count > 1 ? missedLines(result, t) : []),
    isUnmarked && t(round.testId ? "round.classUnfinished" : "round.unmarked"),
    ...pointsLines(day.points, t),
  ]);
  const again = quizTopic.button(t.text("quiz.again"), { topicId: round.steps[0]?.topicId ?? 0 });
  const next = isOfList ? furtherRoundButtons(day, t) : [...(round.testId ? [] : [again]), whatsDueButton(t)];
  return withOffers(
    { lines: underNews(news, lines), buttons: [next, news.buttons] },
    result.offersReminder && reminderOffer({ hasChosenReminders: false }, t),
  );
}
