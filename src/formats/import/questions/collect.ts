import type { Message } from "../../../core/message.js";
import { message } from "../../../core/message.js";
import { incomingCard } from "../cards.js";
import type { Collector } from "../collector.js";
import type { ReadContext } from "../reading.js";
import type { PlacedQuestion } from "./file-question.js";
import { createKeyReader } from "./keys.js";

/** Reads a bank's questions into `collector`, and returns what kind they were. */
export function collectQuestions(
  questions: readonly PlacedQuestion[],
  collector: Collector,
  { keys }: ReadContext,
): Message {
  const read = createKeyReader(questions, keys);
  for (const written of questions) {
    const { place, path } = written;
    collector.row(place, () => {
      if (path.name) collector.question(path, read(written));
      else collector.card(incomingCard(path, read(written)));
    });
  }
  return message(questions.some(({ path }) => path.name) ? "import.kind.questions" : "import.kind.cards");
}
