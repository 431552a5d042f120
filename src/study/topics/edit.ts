import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { Refusal, refusal } from "../../core/refusal.js";
import { excerpt } from "../../core/text.js";
import { partName, pathKey, pathText, type TopicPath } from "../../parsing/names.js";
import type { Question } from "../../parsing/questions.js";
import { joinNotes } from "../../parsing/questions.js";
import type { Day } from "../../scheduling/day.js";
import type { Mark } from "../../scheduling/mark.js";
import type { Rules } from "../../scheduling/rules.js";
import { historyOf } from "../../store/history.js";
import type { TopicDetails } from "../../store/topics.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import type { Change } from "../core/journal.js";
import { betweenStages, inStages } from "../core/journal.js";
import { readTopics, readTopicsAndCards, topicById } from "../core/records.js";
import { transactWithUndo } from "../core/transact.js";
import { editEntry, editTopic, removeTopic } from "../core/writes.js";
import { coveringExams } from "../exams/exams.js";
import { addQuestions, isAnotherQuestion, readQuestions, reviseQuestions, turnIntoTopic } from "../questions/bank.js";
import type { Basics } from "../syllabus/basics.js";
import { basicsOf } from "../syllabus/basics.js";
import { distinctName, placerAmong } from "../syllabus/find.js";
import { findReturnsToName } from "../today/list.js";
import { moveExams, movePapers, moveSubjectSettings } from "./follow-move.js";

/** Each function here gives undefined when its topics have gone, or are like that already. */
export interface Amended extends Basics {
  changeId?: number;
  /** The first of those changed. */
  topic: Topic;
  /** It has the topic's subject where another topic shares the name, even if this one has been deleted. */
  name: string;
  count: number;
  /** After a change of marks, the day of its next review, if the plan expects to keep that. */
  returnDay?: Day;
  /** After a mark is corrected, the lowest of the others on its day. */
  sameDay?: Pick<Rules, "ruleSet"> & { mark: Mark };
  /** After a move, the subject and any section that was named. */
  movedTo?: string;
  /** The note that a new one has replaced. */
  formerNote?: string;
}

const USUAL_DELAY_DAYS = 7;
const LONGEST_DELAY_DAYS = 3_650;

/** What was done to some topics, for their undo step. */
export type TopicsVerb = "add" | "rename" | "move" | "note" | "later" | "known" | "archive" | "restore" | "delete";

export function topicsLabel(context: StudentContext, verb: TopicsVerb, topics: readonly Topic[]): Message {
  const name = topics[0] ? distinctName(context, topics[0]) : "";
  return message("undo.label.topics", { verb, count: topics.length, name });
}

/** `edit` is given those of the topics that are still there. */
function editInStages(
  context: StudentContext,
  ids: readonly number[],
  edit: (change: Change, topics: Topic[]) => { topic: Topic; count: number; undoLabel: Message } | undefined,
): Amended | undefined {
  const find = (): Topic[] => ids.flatMap((id) => topicById(context, id) ?? []);
  const edited = transactWithUndo(context, (change) =>
    inStages(change, () => edit(change, betweenStages(change, find))),
  );
  return describeAmended(context, edited);
}

/** Call it after the change has been stored, when the topic's state is up to date. */
export function describeAmended<T extends { topic: Topic }>(
  context: StudentContext,
  edited: T | undefined,
): (T & Basics & Pick<Amended, "name" | "returnDay">) | undefined {
  return (
    edited && {
      ...basicsOf(context),
      ...edited,
      name: distinctName(context, edited.topic),
      returnDay: findReturnsToName(context, [edited.topic]).get(edited.topic.id),
    }
  );
}

export function amendTopics(
  context: StudentContext,
  ids: readonly number[],
  patch: Partial<TopicDetails>,
  verb: TopicsVerb,
): Amended | undefined {
  return editInStages(context, ids, (change, found) => {
    const topics = found.filter((topic) =>
      Object.entries(patch).some(([key, value]) => topic[key as keyof Topic] !== value),
    );
    const [topic] = topics;
    if (!topic) return undefined;
    const label = topicsLabel(context, verb, topics);
    const exams = coveringExams(context);
    const moves = topics.map((each) => ({ from: { subject: each.subject, section: each.section }, topic: each }));
    for (const each of topics) {
      if (each.kind === "card" && patch.name) renameCard(change, each, patch.name);
      else editTopic(change, each, patch);
    }
    if (patch.subject !== undefined) {
      moveExams(change, exams, moves);
      moveSubjectSettings(change, moves);
      movePapers(change, moves);
    }
    if (patch.name !== undefined || patch.subject !== undefined) checkPathsDiffer(context, topics);
    return { topic, count: topics.length, undoLabel: label };
  });
}

function renameCard(change: Change, card: Topic, prompt: string): void {
  const corrected = readQuestions(change.context, card).map((before) => ({ before, now: { ...before, prompt } }));
  reviseQuestions(change, card, { corrected });
}

/** With null, clears it. */
export function setNote(context: StudentContext, topicId: number, note: string | null): Amended | undefined {
  const formerNote = topicById(context, topicId)?.note ?? undefined;
  const amended = amendTopics(context, [topicId], { note }, "note");
  return amended && { ...amended, formerNote };
}

function checkPathsDiffer(context: StudentContext, changed: Topic[]): void {
  const moved = new Set(changed);
  const seen = new Set(
    readTopics(context, "with archived").flatMap((topic) => (moved.has(topic) ? [] : pathKey(topic))),
  );
  for (const topic of changed.filter(({ kind }) => kind === "topic")) {
    const key = pathKey(topic);
    if (seen.has(key)) {
      throw refusal("topics.clash", { path: excerpt(pathText(topic)) });
    }
    seen.add(key);
  }
}

/** With today, they can come up again. */
export function putOffTopics(
  context: StudentContext,
  ids: readonly number[],
  day: Day = context.today + USUAL_DELAY_DAYS,
): Amended | undefined {
  if (day < context.today || day > context.today + LONGEST_DELAY_DAYS)
    throw new Refusal(message("topics.later.tooFar"), message("topics.later.example"));
  return amendTopics(context, ids, { notBeforeDay: day > context.today ? day : null }, "later");
}

/** Topics that move together keep their sections, unless one is given or they go to no subject. */
export function moveTopics(
  context: StudentContext,
  ids: readonly number[],
  place: Omit<TopicPath, "name">,
  isPart: boolean,
): Amended | undefined {
  // Only the topics that stay have a say in the spelling, so moving a whole subject can change its case.
  const moving = new Set(ids);
  const staying = readTopicsAndCards(context, "with archived").filter(({ id }) => !moving.has(id));
  const { subject, section } = placerAmong(staying)({ ...place, name: "" });
  const keepsSections = isPart && subject !== "" && section === "";
  const amended = amendTopics(context, ids, keepsSections ? { subject } : { subject, section }, "move");
  return amended && { ...amended, movedTo: partName({ subject, section }) };
}

export function deleteTopics(context: StudentContext, ids: readonly number[]): Amended | undefined {
  return editInStages(context, ids, (change, topics) => {
    for (const each of topics) removeTopic(change, each);
    return topics[0] && { topic: topics[0], count: topics.length, undoLabel: topicsLabel(context, "delete", topics) };
  });
}

/** The topic that is kept gets the other's marks, and whatever else it has that the kept one lacks. */
export function mergeTopics(context: StudentContext, mergedId: number, keptId: number): Amended | undefined {
  if (mergedId === keptId) throw new Refusal(message("topics.merge.same"), message("topics.merge.example"));
  return editInStages(context, [mergedId, keptId], (change, [merged, topic]) => {
    if (!merged || !topic) return undefined;
    const undoLabel = message("undo.label.merge", {
      merged: distinctName(context, merged),
      kept: distinctName(context, topic),
    });
    for (const entry of historyOf(dbOf(context), merged.id)) editEntry(change, entry, { ...entry, topicId: topic.id });
    editTopic(change, topic, combinedDetails(topic, merged));
    const questions = readQuestions(context, merged);
    const isAnother = (question: Question): boolean =>
      isAnotherQuestion(context, topic, question) ||
      (question.wrongChoices.length > 0 && question.answer !== topic.onlyQuestion?.answer);
    if (topic.kind === "card" && (questions.length > 1 || questions.some(isAnother))) turnIntoTopic(change, topic);
    addQuestions(change, topic, questions, "joins");
    removeTopic(change, merged);
    checkPathsDiffer(context, [topic]);
    return { topic, count: 1, undoLabel };
  });
}

/** What `kept` should have once it stands for `other` too. */
export function combinedDetails(kept: TopicDetails, other: TopicDetails): Partial<TopicDetails> {
  return {
    subject: kept.subject || other.subject,
    section: kept.section || (kept.subject && kept.subject !== other.subject ? "" : other.section),
    note: joinNotes(kept.note, other.note),
    isKnown: kept.isKnown || other.isKnown,
    isArchived: kept.isArchived && other.isArchived,
  };
}
