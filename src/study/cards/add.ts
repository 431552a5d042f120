import { message } from "../../core/message.js";
import { type Imported, importBundles } from "../import/apply.js";
import type { IncomingTopic } from "../import/bundle.js";
import { hasMeanings } from "../questions/bank.js";
import type { StudentContext, Topic } from "../student/context.js";
import { allTopics } from "../student/records.js";

export interface AddedCards extends Imported {
  cards: Topic[];
}

/** A front that the student has already gains the new meaning, and loses none. */
export function addCards(context: StudentContext, topics: IncomingTopic[]): AddedCards {
  const label = message("undo.label.cards", { count: topics.length, name: topics[0]?.name ?? "" });
  const imported = importBundles(context, [{ topics }], { label, manner: "joins" });
  const typed = new Map(topics.map(({ prompt, answer }) => [prompt, answer ?? ""]));
  const cards = allTopics(context).filter(
    ({ cardKey, prompt, answer }) => cardKey && typed.has(prompt) && hasMeanings(answer ?? "", typed.get(prompt) ?? ""),
  );
  return { ...imported, cards };
}
