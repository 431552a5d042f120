import { groupBy } from "../../core/lists.js";
import type { TopicPath } from "../../parsing/names.js";
import type { Day } from "../../scheduling/day.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readTopicsAndCards } from "../core/records.js";
import { isIn, partWithKey, readPart } from "./parts.js";

/** Which topics a list shows. */
export type ListFilter = {
  isArchive: number;
  partKey: string;
  isCards: number;
};

export interface CardCount {
  count: number;
  started: number;
}

export function countCards(topics: readonly Topic[]): CardCount {
  const cards = topics.filter(({ kind }) => kind === "card");
  return { count: cards.length, started: cards.filter(({ progress }) => progress).length };
}

export interface Listing extends ListFilter {
  today: Day;
  topics: Topic[];
  /** The archived ones, or in the archive, the current ones. */
  otherCount: number;
  /** Beside the topics. */
  cards: CardCount;
}

export function filterForPart(context: StudentContext, text: string): ListFilter {
  return {
    isArchive: 0,
    isCards: 0,
    partKey: readPart(readTopicsAndCards(context, "with archived"), text).key,
  };
}

export function listTopics(context: StudentContext, filter: ListFilter): Listing {
  const part = partWithKey(context, filter.partKey);
  const inPart = readTopicsAndCards(context, "with archived").filter((topic) => isIn(part, topic));
  const shown = inPart.filter(({ isArchived }) => isArchived === Boolean(filter.isArchive));
  // Cards take one line, unless they are asked for.
  const isListed = ({ kind }: Topic): boolean => filter.isArchive === 1 || (kind === "card") === (filter.isCards === 1);
  const topics = bySubjectAndSection(shown.filter(isListed));
  return {
    ...filter,
    today: context.today,
    topics,
    otherCount: inPart.length - shown.length,
    cards: countCards(shown.filter((topic) => !isListed(topic))),
  };
}

/** Subjects and sections in the order they first appear, and syllabus order within them. */
export function bySubjectAndSection<T extends TopicPath>(topics: readonly T[]): T[] {
  const groupedBy = (level: "subject" | "section", items: readonly T[]): T[][] => {
    const groups = groupBy(items, (topic) => topic[level]);
    return [...new Set(["", ...groups.keys()])].map((name) => groups.get(name) ?? []);
  };
  return groupedBy("subject", topics).flatMap((own) => groupedBy("section", own).flat());
}
