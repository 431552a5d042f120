import { countThatFit, MESSAGE_SIZE } from "../../chat/paging.js";
import type { Button, Line, Reply } from "../../chat/reply.js";
import { BLANK, line, MOST_IN_A_ROW } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { excerpt } from "../../core/text.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Answered } from "../../study/round/answer.js";
import type { StepAt } from "../../study/round/round.js";
import type { DayOverview } from "../../study/today/overview.js";
import type { DaySize } from "../../study/today/smaller-day.js";
import type { Amended } from "../../study/topics/edit.js";
import { topicName } from "../common.js";
import { recordedLine } from "../marks/receipt.js";
import { struggleOffers } from "../marks/struggle.js";
import { editQuestion } from "../questions/list.js";
import { undoButtons } from "../undo.js";
import { restCard, startRound, takeSmallerDay, undoStep } from "./buttons.js";

/** What has just happened, shown above a redrawn message. */
export interface News {
  lines: Line[];
  buttons: Button[];
}

export const NO_NEWS: News = { lines: [], buttons: [] };

export function joinNews(first: News, second: News): News {
  return {
    lines: [...first.lines, ...second.lines],
    buttons: [...first.buttons, ...second.buttons].slice(0, MOST_IN_A_ROW),
  };
}

/** The end of the news gives way where there is no room, as a question must be shown whole. */
export function underNews({ lines: news }: News, lines: Line[]): Line[] {
  const count = countThatFit([BLANK, ...lines, ...news], MESSAGE_SIZE) - lines.length - 1;
  return count > 0 ? [...news.slice(0, count), BLANK, ...lines] : lines;
}

/** Says what a step stored, with its Undo. `feedback` is given where the step was a question or a card. */
export function answeredNews(
  { round, receipt, hasSecondGo, hardCardMisses }: Answered,
  index: number,
  feedback: News,
  t: Translator,
): News {
  const [recorded] = receipt?.marks ?? [];
  if (!receipt || !recorded) return feedback;
  const at = { roundId: round.id, index };
  const { changeId } = receipt;
  // A class quiz cannot be answered again.
  const undo = round.testId ? undoButtons(changeId, t) : [undoStep.button(t.text("undo.button"), { ...at, changeId })];
  const { topic } = recorded;
  const sign = topic.progress.lastMarkFailed ? "↻" : "✓";
  if (topic.kind === "topic") {
    const offers = struggleOffers(receipt, t);
    return joinNews(feedback, {
      lines: [line`${sign} ${recordedLine(recorded, receipt, t)}`, ...offers.map((offer) => offer.line)],
      buttons: [...undo, ...offers.flatMap(({ buttons }) => buttons)],
    });
  }
  const [verdict = line`${sign} ${excerpt(topic.name)}`, ...explanation] = feedback.lines;
  const news = {
    lines: [hasSecondGo ? line`${verdict} · ${t("card.backAgain")}` : verdict, ...explanation],
    buttons: [...feedback.buttons, ...undo],
  };
  if (!hardCardMisses) return news;
  return joinNews(news, {
    lines: [t("card.hard", { count: hardCardMisses })],
    buttons: [
      editQuestion.button(t.text("card.edit"), { topicId: topic.id, questionId: 0 }),
      restCard.button(t.text("card.rest"), { ...at, topicId: topic.id }),
    ],
  });
}

export function putOffNews(amended: Amended | undefined, at: StepAt, t: Translator): News {
  if (!amended) return NO_NEWS;
  const { topic, count, changeId = 0, today } = amended;
  const facts = { topic: topicName(topic, amended), date: dateWords(topic.notBeforeDay ?? today, today, t) };
  return {
    lines: [count > 1 ? t("round.putOffSection", { ...facts, section: topic.section }) : t("review.putOff", facts)],
    buttons: [undoStep.button(t.text("undo.button"), { ...at, changeId })],
  };
}

export function suspendedNews(amended: Amended | undefined, at: StepAt, t: Translator): News {
  if (!amended) return NO_NEWS;
  const undo = undoStep.button(t.text("undo.button"), { ...at, changeId: amended.changeId ?? 0 });
  return { lines: [t("card.suspended", { card: excerpt(amended.topic.name) })], buttons: [undo] };
}

export function smallerDayNews(formerLimit: number, t: Translator): News {
  return {
    lines: [t("round.smaller.offer")],
    buttons: [takeSmallerDay.button(t.text("round.smaller.accept"), { formerLimit })],
  };
}

export function smallerDayView(
  { dailyLimit, cardLimit, newCardLimit }: DaySize,
  day: DayOverview,
  t: Translator,
): Reply {
  return {
    lines: present([
      day.topicCount > 0 && t("round.smaller.topics", { count: dailyLimit }),
      day.cardCount > 0 && t("round.smaller.cards", { reviews: cardLimit, fresh: newCardLimit }),
      t("round.smaller.change"),
    ]),
    buttons: [[startRound.button(t.text("round.start"), { kind: "day", partKey: "" })]],
  };
}
