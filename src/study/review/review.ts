import type { ListEntry } from "../../planning/today.js";
import { reviewOrder } from "../../planning/today.js";
import { RATINGS } from "../../scheduling/mark.js";
import { canStepFrom, review } from "../../scheduling/replay.js";
import type { StudentContext, Topic } from "../core/context.js";
import { topicById } from "../core/records.js";
import type { ExamNews } from "../exams/news.js";
import { examNewsOf } from "../exams/news.js";
import type { Basics } from "../syllabus/basics.js";
import { basicsOf } from "../syllabus/basics.js";
import type { Part } from "../syllabus/parts.js";
import { listToday } from "../today/list.js";

/** One topic of a review. */
export interface ReviewStep extends Basics, ListEntry<Topic> {
  part: Part;
  exams: ExamNews;
  /** This one included. Absent for a step that was asked for by name, or is past the limit, where it would count a debt. */
  leftCount?: number;
  /** The interval that each rating would give, where they differ. */
  intervalDays?: number[];
}

/** The step after those skipped. With `isPastLimit`, the topics that wait are taken too. */
export function nextStep(
  context: StudentContext,
  part: Part,
  skipped: number,
  isPastLimit: boolean,
): ReviewStep | undefined {
  const entries = reviewOrder(listToday(context, part), isPastLimit);
  const entry = entries[skipped];
  return entry && { ...stepOf(context, part, entry), leftCount: isPastLimit ? undefined : entries.length - skipped };
}

/** A topic that has left today's list can still be tried again. */
export function stepFor(context: StudentContext, part: Part, topicId: number): ReviewStep | undefined {
  const topic = topicById(context, topicId);
  const listed = reviewOrder(listToday(context, part), true).find((entry) => entry.topic === topic);
  return topic && stepOf(context, part, listed ?? { topic, reason: "retry" });
}

function stepOf(context: StudentContext, part: Part, entry: ListEntry<Topic>): ReviewStep {
  return {
    ...basicsOf(context),
    ...entry,
    part,
    exams: examNewsOf(context),
    intervalDays: intervalsOf(context, entry.topic),
  };
}

function intervalsOf({ today, student }: StudentContext, { progress, isKnown }: Topic): number[] | undefined {
  if (!canStepFrom(progress, today, student)) return undefined;
  const intervals = RATINGS.map(
    ([, quality]) => review(progress, [{ kind: "quality", quality }], today, student, isKnown).intervalDays,
  );
  return new Set(intervals).size > 1 ? intervals : undefined;
}
