import { textRefusal } from "../../core/refusal.js";
import { readPath, typedKey } from "../../parsing/names.js";
import { withoutMedia } from "../../parsing/sides.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readTopics, readTopicsAndCards } from "../core/records.js";
import type { Basics } from "./basics.js";
import { basicsOf } from "./basics.js";
import { cardsHolding, nearMisses, topicsNamed, topicsUnder } from "./find.js";

/** The topics that a typed name may mean. */
export interface Candidates extends Basics {
  kind: "candidates";
  text: string;
  topics: Topic[];
  /** They all have that very name, in different subjects. */
  areExact: boolean;
}

const MOST_CARDS = 8;

export function lookUpTopic(
  context: StudentContext,
  text: string,
  wanted: "active" | "archived" = "active",
): { kind: "found"; topic: Topic } | Candidates {
  const archived = wanted === "archived" ? archivedNamed(context, text) : [];
  const named = archived.length > 0 ? archived : topicsNamed(context, text);
  const [only, another] = named;
  if (only && !another) return { kind: "found", topic: only };
  if (!only && topicsUnder(readTopicsAndCards(context, "with archived"), text).length > 0)
    throw textRefusal("topics.isSubject", text);
  const cards = only ? [] : cardsHolding(context, text, MOST_CARDS);
  const [backed, alike] = cards.filter(
    ({ onlyQuestion }) => typedKey(withoutMedia(onlyQuestion?.answer ?? "")) === typedKey(text),
  );
  if (backed && !alike) return { kind: "found", topic: backed };
  const topics = only ? [...named] : [...nearMisses(context, readPath(text)), ...cards];
  if (topics.length === 0) throw textRefusal("topics.unknown", text);
  return { ...basicsOf(context), kind: "candidates", text, topics, areExact: only !== undefined };
}

function archivedNamed(context: StudentContext, text: string): Topic[] {
  const key = typedKey(text);
  return readTopics(context, "with archived").filter((topic) => topic.isArchived && topic.nameKey === key);
}

/** The topics of the subject or section that `text` names, unless a topic has that name too. */
export function lookUpPart(context: StudentContext, text: string): Topic[] {
  return topicsNamed(context, text).length > 0 ? [] : topicsUnder(readTopicsAndCards(context, "with archived"), text);
}
