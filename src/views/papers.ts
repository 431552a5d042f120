import { pageOf } from "../chat/paging.js";
import { aside, type Line, line, type Reply, replacing, say, strong } from "../chat/reply.js";
import { excerpt } from "../core/text.js";
import { dateWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import { nameKey, partName } from "../parsing/names.js";
import type { Paper } from "../planning/level.js";
import type { Day } from "../scheduling/day.js";
import { encodeMark } from "../scheduling/mark.js";
import type { PaperList, RemovedPaper } from "../study/papers/papers.js";
import { defineButton, type NumberButton, shortcut, whole } from "./buttons.js";
import { markWords } from "./common.js";
import { gradesButton } from "./levels.js";
import { pageButtons, pageHeading, pickerRows } from "./paging.js";
import { undoButtons } from "./undo.js";

/** `draftId` is of the text that narrowed the list, or 0. */
type Position = { draftId: number; page: number };

const position = { draftId: whole, page: whole };

export const turnPaperPage: NumberButton<keyof Position> = defineButton("papers", position);
export const pickPaper: NumberButton<keyof Position> = defineButton("pick-paper", position);
export const removePaperButton: NumberButton<"paperId"> = defineButton("unpaper", { paperId: whole });
export const tickPaperTopics: NumberButton<"paperId"> = defineButton("covered", { paperId: whole });

const PAPERS_PER_PAGE = 15;

export function paperName({ subject, name }: Paper): string {
  return nameKey(subject) === nameKey(name) ? subject : partName({ subject, section: name });
}

export function paperLine(paper: Paper, today: Day, t: Translator): Line {
  return line`${strong(paperName(paper))} ${markWords(paper.mark, t)} · ${dateWords(paper.day, today, t)}`;
}

export function noPapersView(text: string, t: Translator): Reply {
  return say(text ? t("paper.list.noMatch", { text: excerpt(text) }) : t("paper.list.empty"));
}

export function paperListView({ papers, today }: PaperList, { draftId, page: wanted }: Position, t: Translator): Reply {
  const page = pageOf(papers, wanted, PAPERS_PER_PAGE, (paper) => [line`• ${paperLine(paper, today, t)}`]);
  return {
    lines: [pageHeading(t("paper.list.heading", { count: papers.length }), page, t), ...page.lines],
    buttons: [
      pageButtons(page, (label, to) => turnPaperPage.button(label, { draftId, page: to }), t),
      [
        shortcut(t.text("paper.list.add"), "paper add"),
        pickPaper.button(t.text("paper.list.remove"), { draftId, page: 0 }),
        gradesButton(t),
      ],
    ],
  };
}

export function whichPaperView({ papers }: PaperList, { draftId, page }: Position, t: Translator): Reply {
  return {
    lines: [t("paper.remove.which")],
    buttons: pickerRows(
      papers,
      page,
      {
        // The mark comes first, as a phone cuts the label short and names begin alike.
        buttonFor: (paper) =>
          removePaperButton.button(`${encodeMark(paper.mark)} ${paper.name}`, { paperId: paper.id }),
        turnTo: (label, to) => pickPaper.button(label, { draftId, page: to }),
      },
      t,
    ),
  };
}

export function paperRemovedView(removed: RemovedPaper | undefined, t: Translator): Reply {
  if (!removed) return aside(t("log.noLongerApplies"));
  return replacing({
    lines: [t("paper.remove.done", { name: paperName(removed.paper) })],
    buttons: [undoButtons(removed.changeId, t)],
  });
}
