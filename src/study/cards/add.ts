import { message } from "../../core/message.js";
import { type Imported, importBundles } from "../import/apply.js";
import type { IncomingTopic } from "../import/bundle.js";
import type { StudentContext } from "../student/context.js";

/** Cards that were typed are an import like any other, so one that the student has is corrected and not doubled. */
export function addCards(context: StudentContext, topics: IncomingTopic[]): Imported {
  const label = message("undo.label.cards", { count: topics.length, name: topics[0]?.name ?? "" });
  return importBundles(context, [{ topics, correctsCards: true }], { label });
}
