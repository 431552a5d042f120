import { groupBy } from "../../core/lists.js";
import { isSameName, isShortFor, splitName, typedKey } from "../../parsing/names.js";
import { findEntry } from "../../store/history.js";
import { nicknameRows } from "../../store/nicknames.js";
import { cachedRead } from "../core/cached-read.js";
import type { StudentContext, Topic } from "../core/context.js";
import { dbOf } from "../core/database.js";
import { readTopics, topicById } from "../core/records.js";

/** The student's topics by the first letters of their names' words, which every way of typing a name keeps. */
const byInitials = cachedRead(["topics"], (context: StudentContext) =>
  groupBy(
    readTopics(context).map((topic) => ({ topic, words: splitName(topic.name) })),
    ({ words }) => initialsOf(words),
  ),
);

const initialsOf = (words: readonly string[]): string => words.map((word) => word.slice(0, 2)).join(" ");

/** The one topic that a text is a shorter or looser spelling of. A subject's or a section's name stands for no topic. */
export function findTopicSpelt(context: StudentContext, text: string): Topic | undefined {
  const typed = splitName(text);
  const alike = (byInitials(context).get(initialsOf(typed)) ?? []).filter(({ words }) => isShortFor(typed, words));
  const same = alike.filter(({ words }) => words.join() === typed.join());
  const [only, another] = same.length > 0 ? same : alike;
  if (!only || another) return undefined;
  const isPlace =
    same.length === 0 &&
    readTopics(context).some(
      ({ subject, section }) => isShortFor(typed, splitName(subject)) || isSameName(section, text),
    );
  return isPlace ? undefined : only.topic;
}

/** The same, or else the topic that the student chose when they last typed this. */
export function findTopicMeant(context: StudentContext, text: string): Topic | undefined {
  if (text.includes(">")) return undefined;
  const [db, studentId] = [dbOf(context), context.student.id];
  const chosen = nicknameRows.find(db, { studentId, nameKey: typedKey(text) });
  const topic = chosen && topicById(context, findEntry(db, studentId, chosen.entryId)?.topicId ?? 0);
  return topic && !topic.isArchived ? topic : findTopicSpelt(context, text);
}

export function rememberName(context: StudentContext, text: string, entryId: number): void {
  nicknameRows.save(dbOf(context), { entryId, studentId: context.student.id, nameKey: typedKey(text) });
}
