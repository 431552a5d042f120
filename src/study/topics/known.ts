import { partName } from "../../parsing/names.js";
import { covers } from "../../planning/exam.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readTopics } from "../core/records.js";
import { coveringExams } from "../exams/exams.js";
import { amendTopics } from "./edit.js";

/** A topic or a section that can be flagged as known at a tap. */
export interface KnownChoice {
  name: string;
  topics: Topic[];
}

/** With more than this, they go by section. */
const MOST_SINGLE_TOPICS = 27;

/** Of the topics that are not started, and that an exam still to come covers. */
export function knownChoices(context: StudentContext): KnownChoice[] {
  const ahead = coveringExams(context).filter(({ day, lastDay }) => (lastDay ?? day) > context.today);
  const topics = readTopics(context).filter((topic) => !topic.progress && ahead.some((exam) => covers(exam, topic)));
  const isBySection = topics.length > MOST_SINGLE_TOPICS && new Set(topics.map(partName)).size > 1;
  const choices = new Map<string | number, KnownChoice>();
  for (const topic of topics) {
    const [key, name] = isBySection && topic.section ? [partName(topic), topic.section] : [topic.id, topic.name];
    if (!choices.get(key)?.topics.push(topic)) choices.set(key, { name, topics: [topic] });
  }
  return [...choices.values()];
}

/** Flags the choice that this topic is in. */
export function flagChoice(context: StudentContext, topicId: number, isKnown: boolean): void {
  const ids = knownChoices(context)
    .map(({ topics }) => topics.map(({ id }) => id))
    .find((own) => own.includes(topicId));
  amendTopics(context, ids ?? [], { isKnown }, "known");
}
