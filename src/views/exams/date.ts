import type { Line } from "../../chat/reply.js";
import { fullDateWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";

export function examDateLine({ name, day }: { name: string; day: Day }, today: Day, t: Translator): Line {
  return t("exam.date", { name, date: fullDateWords(day, t), distance: t.daysFromNow(day - today) });
}
