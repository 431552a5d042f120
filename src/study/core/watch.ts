import type { StudentContext } from "./context.js";
import { calendarOf } from "./records.js";

type Plain = string | number | boolean | null;

/** Returns what tells whether the student's calendar, or any of what `readInputs` gives, has changed since this call. */
export function watchWithCalendar(context: StudentContext, readInputs: () => Plain[]): () => boolean {
  const readAll = (): Plain[] => {
    const { restDays, pauses } = calendarOf(context);
    const inputs = [restDays, ...readInputs()];
    for (const { firstDay, lastDay } of pauses) inputs.push(firstDay, lastDay);
    return inputs;
  };
  const before = readAll();
  return () => {
    const after = readAll();
    return after.length !== before.length || after.some((input, index) => input !== before[index]);
  };
}
