import { BLANK, type Button, type Line, line, MOST_IN_A_ROW, type Reply } from "../../chat/reply.js";
import { excerpt } from "../../core/text.js";
import { whenWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { partName } from "../../parsing/names.js";
import { type CardQueue, cardsLeft } from "../../planning/cards.js";
import type { Receipt } from "../../study/marks/receipt.js";
import type { OpenCard } from "../../study/review/cards.js";
import { noteLine } from "../standing.js";
import {
  type Place,
  pickCardChoice,
  putOff,
  rate,
  restCard,
  reveal,
  showPlace,
  startCards,
  typeCardAnswer,
  undoHere,
} from "../today/buttons.js";
import { joinNews, type News, NO_NEWS, ratingButtons, underNews } from "../today/entries.js";
import type { Attempt } from "./feedback.js";
import { revealAnswer, verdictButtons } from "./feedback.js";
import { editQuestion } from "./list.js";
import { choiceParts, sideLines } from "./sides.js";

const [FORGOT, GOOD] = [1, 4];

function frontLines({ card, question, leftCount }: OpenCard, t: Translator): Line[] {
  const facts = [
    t.text("card.heading", { isNew: String(!card.progress) }),
    partName(card),
    leftCount && t.text("review.toGo", { count: leftCount }),
  ];
  return [[facts.filter(Boolean).join(" · ")], ...sideLines(question.prompt)];
}

export function cardFrontView(open: OpenCard, place: Place, t: Translator, news: News = NO_NEWS): Reply {
  const { id: topicId, lastEntryId } = open.card;
  const seen = { ...place, topicId, lastEntryId };
  const { lines, rows } = choiceParts(open.choices, (label, choice) =>
    pickCardChoice.button(label, { ...seen, choice }),
  );
  const expects = typeCardAnswer.button(t.text("quiz.type"), seen);
  return {
    lines: underNews(news, [...frontLines(open, t), ...lines]),
    buttons: [
      ...rows,
      [reveal.button(t.text("review.showAnswer"), seen), ...(rows.length > 0 ? [] : [expects])],
      [putOff.button(t.text("review.later"), seen), ...news.buttons].slice(0, MOST_IN_A_ROW),
    ],
    expects,
  };
}

/** An `attempt` was not marked right, so only the student's word can make it a pass. */
export function cardBackView(open: OpenCard, place: Place, attempt: Attempt | undefined, t: Translator): Reply {
  const { card, question } = open;
  const rateAs = (label: string, quality: number): Button =>
    rate.button(label, { ...place, topicId: card.id, lastEntryId: card.lastEntryId, quality });
  const ratings = attempt
    ? verdictButtons(attempt, (label, isRight) => rateAs(label, isRight ? GOOD : FORGOT), t)
    : ratingButtons(card, place, (rating) => rating, t);
  const { lines, buttons } = revealAnswer(question, attempt, t);
  return {
    lines: [
      ...frontLines(open, t),
      BLANK,
      ...lines,
      ...(card.note ? [t("topic.note", { prompt: noteLine(card.note, 200) })] : []),
    ],
    buttons: [ratings, buttons],
  };
}

/** `feedback` is given where the bot did the marking, and `missCount` where the card keeps being missed. */
export function cardNews(
  { marks, changeId, today }: Receipt,
  place: Place,
  { feedback, missCount }: { feedback?: News; missCount?: number },
  t: Translator,
): News {
  const undo = undoHere.button(t.text("undo.button"), { ...place, changeId });
  const card = marks[0]?.topic;
  if (!card) return NO_NEWS;
  const { lastMarkFailed, dueDay } = card.progress;
  const outlook = lastMarkFailed ? t("card.backAgain") : t("card.backIn", { when: whenWords(dueDay, today, t) });
  const [verdict = line`${lastMarkFailed ? "↻" : "✓"} ${excerpt(card.name)}`, ...explanation] = feedback?.lines ?? [];
  const news = {
    lines: [line`${verdict} · ${outlook}`, ...explanation],
    buttons: [...(feedback?.buttons ?? []), undo],
  };
  if (!missCount) return news;
  return joinNews(news, {
    lines: [t("card.hard", { count: missCount })],
    buttons: [
      editQuestion.button(t.text("card.edit"), { topicId: card.id, questionId: 0 }),
      restCard.button(t.text("card.rest"), { ...place, topicId: card.id }),
    ],
  });
}

/** However many there are, cards take one line. */
export function cardLines(queue: CardQueue, t: Translator): Line[] {
  const { fresh, retries, doneCount } = queue;
  if (cardsLeft(queue) > 0) return [t("card.today", { count: cardsLeft(queue), fresh: fresh.length })];
  if (retries.length > 0) return [t("card.retries", { count: retries.length })];
  return doneCount > 0 ? [t("card.done", { count: doneCount })] : [];
}

export function cardButtons(queue: CardQueue, partKey: string, t: Translator): Button[] {
  const count = cardsLeft(queue) + queue.retries.length;
  if (count > 0) return [startCards.button(t.text("card.button", { count }), { partKey })];
  return queue.extra === undefined
    ? []
    : [showPlace.button(t.text("card.more"), { view: "more", skipped: 0, partKey })];
}
