import type { Rise } from "../../planning/rise.js";
import { hasRisen } from "../../planning/rise.js";
import type { Day } from "../../scheduling/day.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { findLatestResults } from "../../store/history.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";

export interface TopicRise extends Rise {
  topic: Topic;
}

/** Those of the topics whose latest result in the period is better than the one before it. */
export function findRises(context: StudentContext, topics: readonly Topic[], firstDay: Day, lastDay: Day): TopicRise[] {
  return topics.flatMap((topic) => {
    const [latest, earlier] = findLatestResults(dbOf(context), topic.id, lastDay);
    const rise = latest && earlier && latest.day >= firstDay && { topic, from: earlier.mark, to: latest.mark };
    return rise && hasRisen(rise, rulesFor(context.student, topic)) ? rise : [];
  });
}
