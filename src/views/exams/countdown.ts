import type { Button, Line, Reply } from "../../chat/reply.js";
import { BLANK, sentences } from "../../chat/reply.js";
import { dateWords, monthWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import { isWholeMonth } from "../../scheduling/day.js";
import type { ExamNews, FinishedExam } from "../../study/exams/news.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, shortcut, whole } from "../buttons.js";

export const dropExam: NumberButton<"examId" | "archives"> = defineButton("unexam", { examId: whole, archives: whole });

export const tellHowItWent: NumberButton<"examId" | "wentWell"> = defineButton("went", {
  examId: whole,
  wentWell: whole,
});

export function countdownLines({ next }: ExamNews, today: Day, t: Translator): Line[] {
  if (!next) return [];
  const { name, day, lastDay } = next;
  if (isWholeMonth(next)) return [t("exam.countdown.month", { name, month: monthWords(day, t) })];
  if (lastDay && day <= today) return [t("exam.countdown.underWay", { name, date: dateWords(lastDay, today, t) })];
  if (day <= today) return [t("exam.countdown.today", { name })];
  if (day === today + 1) return [t("exam.countdown.tomorrow", { name })];
  return [t("exam.countdown", { name, distance: t.daysFromNow(day - today), date: dateWords(day, today, t) })];
}

export function afterExamLines({ justOver, finished }: ExamNews, t: Translator): Line[] {
  if (justOver) return [BLANK, t("exam.howDidItGo", { name: justOver.name })];
  return finished ? [BLANK, t("exam.over", { name: finished.name, count: finished.topicCount })] : [];
}

export function afterExamButtons({ justOver, finished }: ExamNews, t: Translator): Button[] {
  if (justOver) {
    const tell = (label: string, wentWell: number): Button =>
      tellHowItWent.button(label, { examId: justOver.id, wentWell });
    return [tell(t.text("exam.went.well"), 1), tell(t.text("exam.went.badly"), 0)];
  }
  if (!finished) return [];
  const drop = (label: string, archives: number): Button => dropExam.button(label, { examId: finished.id, archives });
  return [drop(t.text("exam.over.keep"), 0), drop(t.text("exam.over.archive"), 1)];
}

export function howItWentView(exam: FinishedExam, wentWell: boolean, t: Translator): Reply {
  const news = { finished: exam.topicCount > 0 ? exam : undefined };
  return {
    lines: [
      sentences(t(wentWell ? "exam.went.well.reply" : "exam.went.badly.reply"), t("exam.went.mark")),
      ...afterExamLines(news, t),
    ],
    buttons: [[shortcut(t.text("exam.went.addMark"), "paper add")], afterExamButtons(news, t)],
  };
}
