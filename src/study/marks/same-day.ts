import type { Mark } from "../../scheduling/mark.js";
import { percentOf } from "../../scheduling/mark.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { marksAmong } from "../../scheduling/replay.js";
import { qualityOf } from "../../scheduling/rules.js";
import { historyOf } from "../../store/history.js";
import type { Topic } from "../../store/topics.js";
import type { StudentContext } from "../core/context.js";
import { dbOf } from "../core/database.js";

/** Of the other marks that the topic has on this entry's day. */
export function findLowestBeside(context: StudentContext, topic: Topic, entryId: number): Mark | undefined {
  const rules = rulesFor(context.student, topic);
  const entries = marksAmong(historyOf(dbOf(context), topic.id));
  const day = entries.find(({ id }) => id === entryId)?.day;
  const percent = (mark: Mark): number => (mark.kind === "quality" ? 100 : percentOf(mark));
  return entries
    .flatMap((other) => (other.day === day && other.id !== entryId ? other.mark : []))
    .sort((a, b) => qualityOf(a, rules) - qualityOf(b, rules) || percent(a) - percent(b))[0];
}
