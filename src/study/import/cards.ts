import { message } from "../../core/message.js";
import { hasMeanings } from "../../parsing/questions.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readCards } from "../core/records.js";
import { type Imported, importBundles } from "./apply.js";
import type { IncomingTopic } from "./bundle.js";

export interface AddedCards extends Imported {
  cards: Topic[];
}

/** A front that the student has already gains the new meaning, and loses none. */
export function addCards(context: StudentContext, topics: IncomingTopic[]): AddedCards {
  const label = message("undo.label.cards", { count: topics.length, name: topics[0]?.name ?? "" });
  const imported = importBundles(context, [{ topics }], { label, manner: "joins" });
  const typed = new Map(
    topics.flatMap(({ questions = [] }) => questions.map(({ prompt, answer }) => [prompt, answer])),
  );
  const cards = readCards(context, "with archived").filter(({ onlyQuestion: sides }) => {
    const answer = sides && typed.get(sides.prompt);
    return answer && hasMeanings(sides.answer, answer);
  });
  return { ...imported, cards };
}
