import { z } from "zod";
import type { Button, Line, Reply } from "../../chat/reply.js";
import { aside, BLANK, line, sentences } from "../../chat/reply.js";
import { clip } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";
import { partName } from "../../parsing/names.js";
import type { ExamChoices, ExamSummary } from "../../study/exams/summary.js";
import type { Advice } from "../../study/today/advice.js";
import type { ButtonKind } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { seePlanButton } from "../common.js";
import { limitOffer } from "../offers.js";
import { pickerRows, ticked } from "../paging.js";
import { examDateLine } from "./date.js";

/** The first tap answers a question, and so replaces a guess. Later ones add and remove. */
export type ScopeStep = { examId: number; page: number; isAsking: number };

const step = { examId: whole, page: whole, isAsking: whole };

export const turnScopePage: ButtonKind<ScopeStep> = defineButton("scopes", step);
export const choosePart: ButtonKind<ScopeStep & { partKey: string }> = defineButton("scope", {
  ...step,
  partKey: z.string(),
});

export function scopeButton(label: string, examId: number): Button {
  return turnScopePage.button(label, { examId, page: 0, isAsking: 0 });
}

export function examGoneView(t: Translator): Reply {
  return aside(t("exam.gone"));
}

function scopeWords({ subjects, sections, topicCount: count, cardCount }: ExamSummary, t: Translator): string {
  if (cardCount > 0) return t.text("exam.scope.cards", { count: cardCount });
  if (subjects === null) return t.text("exam.scope.everything", { count });
  const names = clip(t.list([...subjects, ...sections.map(partName)]).join(""), 200);
  return names ? t.text("exam.scope.parts", { names, count }) : t.text("exam.scope.nothing");
}

export function examLine(exam: ExamSummary, t: Translator): Line {
  return sentences(examDateLine(exam, exam.today, t), t("exam.covers", { scope: scopeWords(exam, t) }));
}

export function scopeView(exam: ExamChoices, at: ScopeStep, advice: Advice, t: Translator): Reply {
  const sections = exam.parts.flatMap(({ section }) => section ?? []);
  const areNamesDistinct = new Set(sections).size === sections.length;
  const rows = pickerRows(
    exam.parts,
    at.page,
    {
      buttonFor: (part, page) => {
        const label = (areNamesDistinct && part.section) || partName(part);
        return choosePart.button(ticked(label, !at.isAsking && part.isChosen), { ...at, page, partKey: part.key });
      },
      turnTo: (label, page) => turnScopePage.button(label, { ...at, page }),
    },
    t,
  );
  const label = ticked(t.text("exam.scope.all"), exam.subjects === null);
  const everything = choosePart.button(label, { ...at, partKey: "" });
  const offer = at.isAsking ? undefined : limitOffer(advice, t);
  return {
    lines: at.isAsking
      ? [line`📅 ${examDateLine(exam, exam.today, t)}`, t("exam.scope.ask", { scope: scopeWords(exam, t) })]
      : [line`📅 ${examLine(exam, t)}`, t("exam.scope.howTo"), ...(offer ? [BLANK, offer.line] : [])],
    buttons: [...rows, [everything, seePlanButton(t), ...(offer?.buttons ?? [])]],
  };
}
