import { line } from "../../chat/reply.js";
import { passMarkInForce, rulesFor } from "../../scheduling/pass-marks.js";
import type { Receipt } from "../../study/marks/record.js";
import type { StudentContext } from "../../study/student/context.js";
import { shortcut } from "../define.js";
import type { Offer } from "../offers.js";
import { passMarkOffer } from "../pass-mark.js";
import { editButtons } from "../topics/edit.js";
import { percentWords, someNames, topicSpan } from "../words.js";

const MOST_NAMES = 3;
const MOST_RISING = 2;

/** What there is to say to a student whose marks miss: what is going well first, and then the ways out. */
export function struggleOffers(context: StudentContext, receipt: Receipt): Offer[] {
  return [
    ...risingNotes(context, receipt).slice(0, MOST_RISING),
    ...stuckOffers(receipt),
    ...(receipt.passMarkOffer ? [passMarkOffer(context, receipt.passMarkOffer)] : []),
  ];
}

function risingNotes(context: StudentContext, { trends }: Receipt): Offer[] {
  return trends.flatMap((trend) => {
    if (trend.kind !== "rising") return [];
    const { topic } = trend.recorded;
    const [from, goal] = [percentWords(trend.fromPercent / 100), passMarkInForce(rulesFor(context.student, topic))];
    return {
      line: line`📈 ${topicSpan(context, topic)} is rising, up from ${from}. It passes at ${goal}%.`,
      buttons: [],
    };
  });
}

function stuckOffers({ trends }: Receipt): Offer[] {
  const topics = trends.flatMap(({ kind, recorded }) => (kind === "stuck" ? recorded.topic : []));
  const [only, another] = topics;
  if (!only) return [];
  const names = someNames(topics, MOST_NAMES);
  return [
    {
      line: line`🧩 ${names} ${another ? "seem" : "seems"} stuck. Try a worked example, ask a teacher, or split it up.`,
      buttons: [
        shortcut("Add smaller topics", "topics add"),
        ...(another ? [] : editButtons(only.id, { note: "Note what to ask" })),
      ],
    },
  ];
}
