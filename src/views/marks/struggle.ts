import { present } from "../../core/lists.js";
import type { Translator } from "../../language/translator.js";
import { passMarkInForce, rulesFor } from "../../scheduling/pass-marks.js";
import type { Receipt } from "../../study/marks/receipt.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, shortcut, whole } from "../buttons.js";
import { percentWords, someNames, topicName } from "../common.js";
import type { Offer } from "../offers.js";
import { editButtons } from "../topics/buttons.js";

export const acceptSubjectPassMark: NumberButton<"topicId" | "passMark"> = defineButton("subjectpass", {
  topicId: whole,
  passMark: whole,
});

const MOST_NAMES = 3;
const MOST_RISING = 2;

/** What there is to say to a student whose marks miss: what is going well first, and then the ways out. */
export function struggleOffers(receipt: Receipt, t: Translator): Offer[] {
  return present([
    ...risingNotes(receipt, t).slice(0, MOST_RISING),
    stuckOffer(receipt, t),
    lowerPassOffer(receipt, t),
  ]);
}

function risingNotes(receipt: Receipt, t: Translator): Offer[] {
  return receipt.trends.flatMap((trend) => {
    if (trend.kind !== "rising") return [];
    const { topic } = trend.recorded;
    const from = percentWords(trend.fromPercent / 100, t);
    const passMark = passMarkInForce(rulesFor(receipt.rules, topic));
    return { line: t("struggle.rising", { topic: topicName(topic, receipt), from, passMark }), buttons: [] };
  });
}

function stuckOffer({ trends }: Receipt, t: Translator): Offer | undefined {
  const topics = trends.flatMap(({ kind, recorded }) => (kind === "stuck" ? recorded.topic : []));
  const [only, another] = topics;
  if (!only) return undefined;
  const note = another ? [] : [editButtons.note.button(t.text("struggle.noteQuestion"), { topicId: only.id })];
  return {
    line: t("struggle.stuck", { names: someNames(topics, MOST_NAMES, t), count: topics.length }),
    buttons: [shortcut(t.text("struggle.addSmaller"), "topics add"), ...note],
  };
}

function lowerPassOffer({ passMarkOffer, rules }: Receipt, t: Translator): Offer | undefined {
  if (!passMarkOffer) return undefined;
  const { passMark, subjectTopic } = passMarkOffer;
  const label = t.text("struggle.acceptPassMark", { passMark });
  if (!subjectTopic)
    return {
      line: t("struggle.passMark", { current: rules.passMark, passMark }),
      buttons: [shortcut(label, "settings pass", passMark)],
    };
  const current = rulesFor(rules, subjectTopic).passMark;
  return {
    line: t("struggle.subjectPassMark", { subject: subjectTopic.subject, current, passMark }),
    buttons: [acceptSubjectPassMark.button(label, { topicId: subjectTopic.id, passMark })],
  };
}
