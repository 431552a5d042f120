import type { Reply } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { KnownChoice } from "../../study/topics/known.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { seePlanButton } from "../common.js";
import { chooseKnown } from "../offers.js";
import { pickerRows, ticked } from "../paging.js";

export const flagKnown: NumberButton<"topicId" | "isKnown" | "page"> = defineButton("flag", {
  topicId: whole,
  isKnown: whole,
  page: whole,
});

export function knownView(choices: KnownChoice[], wanted: number, t: Translator): Reply {
  if (choices.length === 0)
    return { lines: [t("known.allStarted"), t("known.archiveInstead")], buttons: [[seePlanButton(t)]] };
  const count = choices.flatMap(({ topics }) => topics).filter(({ isKnown }) => isKnown).length;
  const rows = pickerRows(
    choices,
    wanted,
    {
      buttonFor: ({ name, topics }, page) => {
        const isKnown = topics.every((topic) => topic.isKnown);
        const label = ticked(topics.length > 1 ? `${name} (${topics.length})` : name, isKnown);
        return flagKnown.button(label, { topicId: topics[0]?.id ?? 0, isKnown: Number(!isKnown), page });
      },
      turnTo: (label, page) => chooseKnown.button(label, { page, isTurn: 1 }),
    },
    t,
  );
  return {
    lines: [t("known.ask"), ...(count > 0 ? [t("known.flagged", { count })] : [])],
    buttons: [...rows, [seePlanButton(t)]],
  };
}
