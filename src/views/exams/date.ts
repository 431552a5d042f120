import type { Line } from "../../chat/reply.js";
import { fullDateWords, monthWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import { isWholeMonth } from "../../scheduling/day.js";

export function examDateLine(
  { name, day, lastDay }: { name: string; day: Day; lastDay?: Day | null },
  today: Day,
  t: Translator,
): Line {
  const facts = { name, date: fullDateWords(day, t), distance: t.daysFromNow(day - today) };
  if (isWholeMonth({ day, lastDay })) return t("exam.month", { name, month: monthWords(day, t) });
  if (lastDay && day <= today) return t("exam.underWay", { name, date: fullDateWords(lastDay, t) });
  return lastDay ? t("exam.period", { ...facts, lastDate: fullDateWords(lastDay, t) }) : t("exam.date", facts);
}
