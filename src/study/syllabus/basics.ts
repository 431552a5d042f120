import type { Day } from "../../scheduling/day.js";
import type { StudentContext } from "../core/context.js";
import { readTopics } from "../core/records.js";

/** What any view needs in order to name a student's topics and dates. */
export interface Basics {
  today: Day;
  /** Those that more than one topic has. */
  sharedNameKeys: ReadonlySet<string>;
}

export function basicsOf(context: StudentContext): Basics {
  const [seen, sharedNameKeys] = [new Set<string>(), new Set<string>()];
  for (const { nameKey } of readTopics(context, "with archived"))
    (seen.has(nameKey) ? sharedNameKeys : seen).add(nameKey);
  return { today: context.today, sharedNameKeys };
}
