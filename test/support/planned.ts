import { decodeMark } from "../../src/scheduling/mark.js";
import { replay } from "../../src/scheduling/replay.js";
import { DEFAULT_RULES } from "../../src/scheduling/rules.js";

/** A topic for the planner, from `[day, mark]` pairs. */
export function planned(id, marks = [], details = {}) {
  const history = marks.map(([day, text]) => ({ source: "test", day, mark: decodeMark(text) }));
  const progress = replay(history, DEFAULT_RULES);
  return { id, subject: "", section: "", isKnown: false, notBeforeDay: null, lastEntryId: id, progress, ...details };
}

export function settingsOn(today, overrides = {}) {
  return {
    today,
    rules: DEFAULT_RULES,
    calendar: { restDays: 0, pauses: [] },
    dailyLimit: 3,
    weekendLimit: null,
    target: 0.7,
    exams: [],
    ...overrides,
  };
}

/** Passed on time, with 85%, on the given days. */
export const passes = (...days) => days.map((day) => [day, "85%"]);

/** Runs a generator, such as a plan in the making, to its result. */
export function finished<T>(steps: Generator<void, T>): T {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}
