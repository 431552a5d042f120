import type { Button, Line, Reply } from "../../chat/reply.js";
import { aside, strong } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { excerpt } from "../../core/text.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { CardFigures, CardPace } from "../../study/progress/cards.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, shortcut } from "../buttons.js";
import { percentWords, whatsDueButton } from "../common.js";
import type { Offer } from "../offers.js";
import { undoButtons } from "../undo.js";

export const spreadBacklogOut: NumberButton = defineButton("spread", {});

const MOST_EXAMS = 3;

export function cardFigureLines(cards: CardFigures, t: Translator): Line[] {
  const { count, started, learnedCount, recalledShare, hardest, todayCount, weekCount } = cards;
  if (count === 0) return [];
  return present([
    t("card.inList", cards),
    learnedCount > 0 && t("stats.cards.learned", { count: learnedCount }),
    recalledShare !== undefined && t("stats.cards.recalled", { percent: percentWords(recalledShare, t) }),
    hardest.length > 0 && t("stats.cards.hardest", { names: t.list(hardest.map(({ name }) => strong(excerpt(name)))) }),
    started > 0 && t("stats.cards.due", { today: todayCount, week: weekCount }),
  ]);
}

export function backlogOffer(t: Translator): Offer {
  return { line: t("card.backlog"), buttons: [spreadBacklogOut.button(t.text("card.backlog.spread"), {})] };
}

export function spreadView(spread: { lastDay: Day; changeId?: number } | undefined, today: Day, t: Translator): Reply {
  if (!spread) return aside(t("topics.unchanged"));
  return {
    lines: [t("card.backlog.done", { date: dateWords(spread.lastDay, today, t) })],
    buttons: [[...undoButtons(spread.changeId, t), whatsDueButton(t)]],
  };
}

/** Says for each exam whether its new cards will be through, and offers the pace that would do for them all. */
export function cardPaceParts(
  paces: readonly CardPace[],
  newCardLimit: number,
  t: Translator,
): { lines: Line[]; buttons: Button[] } {
  const lines = paces.slice(0, MOST_EXAMS).map(({ examName: name, count, neededPace: pace }) => {
    if (pace === undefined) return t("plan.cards.tooMany", { name, count });
    return pace <= newCardLimit ? t("plan.cards.inTime", { name, count }) : t("plan.cards.late", { name, count, pace });
  });
  const pace = Math.max(0, ...paces.map(({ neededPace = 0 }) => neededPace));
  return {
    lines,
    buttons: pace > newCardLimit ? [shortcut(t.text("plan.cards.accept", { pace }), "settings newcards", pace)] : [],
  };
}
