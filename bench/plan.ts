import { planning } from "../dist/planning/plan.js";
import { DEFAULT_RULES } from "../dist/scheduling/rules.js";
import { finished } from "../test/support/planned.js";
import { medians, type Result, underMs } from "./measure.js";
import { TODAY } from "./population.js";

export async function planTime(): Promise<Result> {
  const topics = Array.from({ length: 300 }, (_, id) => ({
    id,
    subject: "s",
    section: String(Math.floor(id / 5)),
    isKnown: false,
    notBeforeDay: null,
    lastEntryId: 0,
    progress: null,
  }));
  const settings = {
    today: TODAY,
    rules: DEFAULT_RULES,
    calendar: { restDays: 64, pauses: [] },
    weekendLimit: null,
    target: 0.7,
    exams: [{ day: TODAY + 180, subjects: null }],
  };
  const plan = (dailyLimit: number) => () => finished(planning(topics, { ...settings, dailyLimit }));
  const times = await medians(30, { 3: plan(3), 10: plan(10), 36: plan(36) });
  return underMs(
    "A plan for 300 topics over 180 days, the slowest of limits 3, 10 and 36",
    Math.max(...Object.values(times)),
    "",
    50,
  );
}
