import type { Line, Reply } from "../../chat/reply.js";
import { BLANK, line, sentences } from "../../chat/reply.js";
import type { ArrangedReading } from "../../formats/import/arrange.js";
import type { Translator } from "../../language/translator.js";
import type { IncomingTopic } from "../../study/import/bundle.js";
import { someNames } from "../common.js";
import { PER_PAGE, pickerRows, ticked } from "../paging.js";
import { bothSides } from "../questions/sides.js";
import { cancelImport, confirmImport, tickPart, turnParts } from "./buttons.js";

/** Each part has a tick, and those without one are left out. */
export function partsView(
  { parts, bundle, answers }: ArrangedReading,
  draftId: number,
  wanted: number,
  t: Translator,
): Reply {
  const { leftOut = [], starter } = answers;
  const page = Math.max(Math.min(wanted, Math.ceil(parts.length / PER_PAGE) - 1), 0);
  const placed = parts.map((part, place) => ({ ...part, place, isKept: !leftOut.includes(place) }));
  const rows = pickerRows(
    placed,
    page,
    {
      buttonFor: ({ name, answer, place, isKept }) =>
        tickPart.button(
          ticked(answer === undefined ? name || t.text("stats.otherTopics") : String(place + 1), isKept),
          { draftId, page, place },
        ),
      turnTo: (label, to) => turnParts.button(label, { draftId, page: to }),
    },
    t,
  );
  const questionLines = placed
    .slice(page * PER_PAGE, (page + 1) * PER_PAGE)
    .flatMap(({ name, answer, place, isKept }): Line[] =>
      answer === undefined
        ? []
        : [line`${isKept ? "✓" : "✗"} ${place + 1}. ${bothSides({ prompt: name, answer }, 120)}`],
    );
  const confirm = confirmImport.button(t.text(starter ? "starter.add" : "import.confirm"), {
    draftId,
    areKnown: 0,
    replaces: 0,
  });
  return {
    lines: [...(starter ? starterLines(starter, bundle.topics, t) : []), t("import.parts"), ...questionLines],
    buttons: [
      ...rows,
      [...(bundle.topics.length > 0 ? [confirm] : []), cancelImport.button(t.text("common.cancel"), { draftId })],
    ],
    replaces: true,
  };
}

const MOST_NAMES = 6;

function starterLines(name: string, topics: readonly IncomingTopic[], t: Translator): Line[] {
  const hasQuestions = topics.some(({ questions }) => questions?.length);
  return [
    t("starter.preview", { name, count: topics.length, names: someNames(topics, MOST_NAMES, t) }),
    sentences(t("starter.typical"), hasQuestions && t("starter.modelWritten")),
    BLANK,
  ];
}
