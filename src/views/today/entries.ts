import type { Line } from "../../chat/reply.js";
import { line } from "../../chat/reply.js";
import type { PlainCode } from "../../core/message.js";
import { whenWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { CARDS_IN_A_ROUND, cardsLeft } from "../../planning/cards.js";
import { isResting } from "../../planning/rest.js";
import type { ListEntry, Reason } from "../../planning/today.js";
import { returnDay } from "../../planning/topic.js";
import type { Topic } from "../../study/core/context.js";
import type { Basics } from "../../study/syllabus/basics.js";
import type { DayOverview } from "../../study/today/overview.js";
import { topicName, topicSpan } from "../common.js";
import { lastMarkWords } from "../standing.js";

/** Where the last mark would not explain a topic's place. */
const REASON_NOTES: Partial<Record<Reason, PlainCode>> = {
  refresher: "today.reason.refresher",
  "last review": "today.reason.lastReview",
  extra: "today.reason.extra",
  retry: "today.reason.retry",
  "below target": "today.reason.optional",
  "spot check": "today.reason.spotCheck",
};

/** A topic's name, and why it is on the list. */
export function entryLine({ topic, reason }: ListEntry<Topic>, basics: Basics, t: Translator): Line {
  const { progress } = topic;
  const name = topicSpan(topic, basics);
  if (!progress) return line`${name} · ${t("today.reason.new")}`;
  const note = REASON_NOTES[reason] ?? (isResting(progress, basics.today) ? "today.reason.room" : undefined);
  const standing = line`${name} · ${lastMarkWords(progress, basics.today, t)}`;
  return note ? line`${standing} · ${t(note)}` : standing;
}

export function welcomeLines({ isBackAfterGap }: DayOverview, t: Translator): Line[] {
  return isBackAfterGap ? [t("today.welcomeBack")] : [];
}

export function nextUpLines(overview: DayOverview, t: Translator): Line[] {
  const { nextUp, today } = overview;
  return nextUp
    ? [t("today.nextUp", { topic: topicName(nextUp, overview), when: whenWords(returnDay(nextUp), today, t) })]
    : [];
}

/** However many there are, cards take one line, and only a round's worth are counted. */
export function cardLines({ cards }: DayOverview, t: Translator): Line[] {
  const count = cardsLeft(cards);
  if (count > 0) return [count > CARDS_IN_A_ROUND ? t("card.inTens") : t("card.today", { count })];
  return cards.doneCount > 0 ? [t("card.done", { count: cards.doneCount })] : [];
}
