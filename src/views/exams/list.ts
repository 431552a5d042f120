import { pageOf } from "../../chat/paging.js";
import type { Reply } from "../../chat/reply.js";
import { inRows, line, say, sentences } from "../../chat/reply.js";
import { excerpt } from "../../core/text.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { RemovedExam } from "../../study/exams/edit.js";
import type { ExamNews } from "../../study/exams/news.js";
import type { ExamChoices, ExamSummary } from "../../study/exams/summary.js";
import type { Advice } from "../../study/today/advice.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, shortcut, whole } from "../buttons.js";
import { addTopicsButton, seePlanButton } from "../common.js";
import { limitOffer, reminderOffer, withOffers } from "../offers.js";
import { pageButtons, pageHeading } from "../paging.js";
import { undoButtons } from "../undo.js";
import { afterExamButtons, afterExamLines, dropExam } from "./countdown.js";
import { examDateLine } from "./date.js";
import { examGoneView, examLine, scopeButton } from "./scope.js";

export const turnExamPage: NumberButton<"page"> = defineButton("exams", { page: whole });

const EXAMS_PER_PAGE = 12;
const MOST_CANDIDATES = 10;

export function examListView(exams: ExamSummary[], news: ExamNews, wanted: number, t: Translator): Reply {
  if (exams.length === 0)
    return { lines: [t("exam.list.none")], buttons: [[shortcut(t.text("exam.list.addFirst"), "exam add")]] };
  const page = pageOf(exams, wanted, EXAMS_PER_PAGE, (exam) => [line`• ${examLine(exam, t)}`]);
  return {
    lines: [
      pageHeading(t("exam.list.heading", { count: exams.length }), page, t),
      ...page.lines,
      ...afterExamLines(news, t),
    ],
    buttons: [
      pageButtons(page, (label, to) => turnExamPage.button(label, { page: to }), t),
      afterExamButtons(news, t),
      [
        seePlanButton(t),
        shortcut(t.text("exam.list.add"), "exam add"),
        shortcut(t.text("exam.list.remove"), "exam remove"),
      ],
    ],
  };
}

export function examAddedView(exam: ExamChoices, changeId: number | undefined, advice: Advice, t: Translator): Reply {
  const next =
    exam.topicCount + exam.cardCount > 0
      ? [seePlanButton(t)]
      : [addTopicsButton(t), shortcut(t.text("exam.add.import"), "import")];
  const reply = {
    lines: [line`📅 ${examLine(exam, t)}`],
    buttons: [
      [...next, ...undoButtons(changeId, t)],
      exam.parts.length > 1 ? [scopeButton(t.text("exam.scope.choose"), exam.id)] : [],
    ],
    acknowledgement: t.text("common.added"),
  };
  return withOffers(reply, limitOffer(advice, t), reminderOffer(advice, t));
}

export function examRemovedView(removed: RemovedExam | undefined, t: Translator): Reply {
  if (!removed) return examGoneView(t);
  const { name, archivedCount, changeId } = removed;
  const topics = archivedCount > 0 ? t("exam.remove.archived", { count: archivedCount }) : t("exam.remove.kept");
  return { lines: [sentences(t("exam.remove.done", { name }), topics)], buttons: [undoButtons(changeId, t)] };
}

export function whichExamView(
  matches: { id: number; name: string; day: Day }[],
  typed: string,
  today: Day,
  t: Translator,
): Reply {
  if (matches.length === 0)
    return say(typed ? t("exam.remove.unknown", { text: excerpt(typed) }) : t("exam.remove.none"));
  const buttons = matches
    .slice(0, MOST_CANDIDATES)
    .map(({ id, name, day }) => dropExam.button(`${dateWords(day, today, t)}: ${name}`, { examId: id, archives: 0 }));
  return { lines: [t("exam.remove.which")], buttons: inRows(buttons, 2) };
}

export const answerExamOffer: NumberButton<"draftId" | "isYes"> = defineButton("exam-offer", {
  draftId: whole,
  isYes: whole,
});

export function examOfferView(
  exam: { name: string; day: Day; lastDay: Day | null },
  draftId: number,
  today: Day,
  t: Translator,
): Reply {
  return {
    lines: [t("exam.offer"), line`📅 ${examDateLine(exam, today, t)}`],
    buttons: [
      [
        answerExamOffer.button(t.text("common.yes"), { draftId, isYes: 1 }),
        answerExamOffer.button(t.text("common.no"), { draftId, isYes: 0 }),
      ],
    ],
  };
}
