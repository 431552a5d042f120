import type { Day } from "../../scheduling/day.js";
import type { Topic } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { readTopics } from "../core/records.js";

/** What any view needs in order to name a student's topics and dates. */
export interface Basics {
  today: Day;
  /** Those that more than one topic has. */
  sharedNameKeys: ReadonlySet<string>;
}

/** A view that names only a few topics gives them as `named`, and then only their names are compared. */
export function basicsOf(context: StudentContext, named?: readonly Topic[]): Basics {
  const wanted = named && new Set(named.map(({ nameKey }) => nameKey));
  const [seen, sharedNameKeys] = [new Set<string>(), new Set<string>()];
  for (const { nameKey } of readTopics(context, "with archived"))
    if (wanted?.has(nameKey) ?? true) (seen.has(nameKey) ? sharedNameKeys : seen).add(nameKey);
  return { today: context.today, sharedNameKeys };
}
