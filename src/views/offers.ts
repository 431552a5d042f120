import { BLANK, type Button, type Line, MOST_ROWS, type Reply } from "../chat/reply.js";
import { message } from "../core/message.js";
import type { Translator } from "../language/translator.js";
import { topicsCarriedBy } from "../planning/limit-advice.js";
import type { Advice } from "../study/today/advice.js";
import type { JustAdded } from "../study/topics/add.js";
import { defineButton, type NumberButton, shortcut, whole } from "./buttons.js";

/** A suggestion under a reply, with the buttons that accept it. */
export interface Offer {
  line: Line;
  buttons: Button[];
}

export const chooseKnown: NumberButton<"page" | "isTurn"> = defineButton("known", { page: whole, isTurn: whole });

const USUAL_TIME = "18:00";

export function withOffers(reply: Reply, ...candidates: (Offer | undefined | false)[]): Reply {
  const offers = candidates.flatMap((offer) => offer || []);
  if (offers.length === 0) return reply;
  return {
    ...reply,
    lines: [...reply.lines, BLANK, ...offers.map(({ line }) => line)],
    buttons: [...(reply.buttons ?? []), ...offers.map(({ buttons }) => buttons)]
      .filter((row) => row.length > 0)
      .slice(0, MOST_ROWS),
  };
}

export function reminderOffer(
  { hasChosenReminders }: Pick<Advice, "hasChosenReminders">,
  t: Translator,
): Offer | undefined {
  if (hasChosenReminders) return undefined;
  return {
    line: t("offer.reminder"),
    buttons: [
      shortcut(t.text("offer.reminder.at", { time: USUAL_TIME }), "remind at", USUAL_TIME),
      shortcut(t.text("offer.reminder.another"), "remind at"),
      shortcut(t.text("offer.reminder.decline"), "remind off"),
    ],
  };
}

export function flagKnownButton(t: Translator): Button {
  return chooseKnown.button(t.text("offer.flagKnown"), { page: 0, isTurn: 0 });
}

export function limitOffer(
  { limit, shortfall, dailyLimit, topicCount, isTooLate }: Advice,
  t: Translator,
): Offer | undefined {
  if (isTooLate && shortfall !== "exam") return undefined;
  const isHigher = limit > dailyLimit && !isTooLate;
  const raise = isHigher ? [shortcut(t.text("offer.limit.accept", { limit }), "settings limit", limit)] : [];
  switch (shortfall) {
    case "weekend":
      return {
        line: t("offer.limit.weekend"),
        buttons: [shortcut(t.text("offer.limit.changeWeekend"), "settings weekend")],
      };
    case "exam":
      return {
        line: isHigher ? t("offer.limit.evenThen", { limit }) : t("offer.limit.tooLittleTime"),
        buttons: [...raise, flagKnownButton(t)],
      };
    case "topics": {
      const most = Math.max(limit, dailyLimit);
      const carried = topicsCarriedBy(most);
      return {
        line: t("offer.limit.tooManyTopics", { limit: most, carried, excess: topicCount - carried }),
        buttons: raise,
      };
    }
    default:
      return isHigher ? { line: t("offer.limit", { current: dailyLimit, limit }), buttons: raise } : undefined;
  }
}

export const nameSubject: NumberButton<"firstId" | "count"> = defineButton(
  "subject",
  { firstId: whole, count: whole },
  {
    ask: { question: message("offer.subject.question"), example: message("offer.subject.example"), isFreeText: true },
  },
);

export function subjectOffer({ firstId, count, lacksSubject }: JustAdded, t: Translator): Offer | undefined {
  if (!lacksSubject || count < 2) return undefined;
  return {
    line: t("offer.subject"),
    buttons: [nameSubject.button(t.text("offer.subject.accept"), { firstId, count })],
  };
}
