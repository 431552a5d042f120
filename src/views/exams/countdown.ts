import type { Button, Line } from "../../chat/reply.js";
import { BLANK } from "../../chat/reply.js";
import { dateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { ExamNews } from "../../study/exams/news.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";

export const dropExam: NumberButton<"examId" | "archives"> = defineButton("unexam", { examId: whole, archives: whole });

export function countdownLines({ next }: ExamNews, today: Day, t: Translator): Line[] {
  if (!next) return [];
  const { name, day } = next;
  if (day === today) return [t("exam.countdown.today", { name })];
  if (day === today + 1) return [t("exam.countdown.tomorrow", { name })];
  return [t("exam.countdown", { name, distance: t.daysFromNow(day - today), date: dateWords(day, today, t) })];
}

export function afterExamLines({ finished }: ExamNews, t: Translator): Line[] {
  return finished ? [BLANK, t("exam.over", { name: finished.name, count: finished.topicCount })] : [];
}

export function afterExamButtons({ finished }: ExamNews, t: Translator): Button[] {
  if (!finished) return [];
  const drop = (label: string, archives: number): Button => dropExam.button(label, { examId: finished.id, archives });
  return [drop(t.text("exam.over.archive"), 1), drop(t.text("exam.over.keep"), 0)];
}
