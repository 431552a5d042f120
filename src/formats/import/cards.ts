import { message } from "../../core/message.js";
import { refusal } from "../../core/refusal.js";
import type { CardIdentity } from "../../parsing/cards.js";
import { cardName, identifyByFront } from "../../parsing/cards.js";
import { hasGaps, readTypedCloze } from "../../parsing/cloze.js";
import type { TopicPath } from "../../parsing/names.js";
import { fitName } from "../../parsing/names.js";
import { type Question, readPrompt, readQuestion } from "../../parsing/questions.js";
import { splitOutsideMaths } from "../../parsing/sides.js";
import type { IncomingTopic } from "../../study/import/bundle.js";
import { createCollector } from "./collector.js";

const TYPED_CARD = /^(.+?) (?:=|=>|->|→) (.*)$|^([^=]+)=([^=]+)$/;
const FORMULA = /(?:^|> )[A-Za-z] = .*[+×*^²³√]/;

/** The two sides of `huis = house`. Undefined for any other line. */
export function sidesIn(line: string): [front: string, back: string] | undefined {
  const [first = "", ...rest] = /[\\$]/.test(line) ? splitOutsideMaths(line, / (?:=|=>|->|→) /) : [];
  if (rest.length === 1) return [first, rest.join()];
  const [, front, back = ""] = TYPED_CARD.exec(line)?.filter((part) => part !== undefined) ?? [];
  return front ? [front, back] : undefined;
}

/** Ebbing has two levels, so deeper decks are joined into the section's name. */
export function placeOfDeck([subject = "", ...rest]: readonly string[]): Omit<TopicPath, "name"> {
  return { subject: fitName(subject), section: fitName(rest.join(" / ")) };
}

export function incomingCard(
  { subject, section }: Omit<TopicPath, "name">,
  question: Question,
  identity: CardIdentity = identifyByFront(question),
): IncomingTopic {
  return { subject, section, name: cardName(question.prompt), ...identity, questions: [question], entries: [] };
}

/**
 * `el gato = cat; el perro = dog`, or a card a line. Undefined for a list of topics, which may hold a formula:
 * `F=ma`, or `y = mx + c` among other names.
 */
export function readTypedCards(text: string): IncomingTopic[] | undefined {
  const separator = hasGaps(text) ? "\n" : /\n|;(?=[^;\n]* = )|(?<= = [^;\n]*),(?=[^;,\n]* = )/;
  const items = splitOutsideMaths(text.replace(/^[-*•] /gm, ""), separator)
    .map((item) => item.trim())
    .filter(Boolean);
  const isCard = (item: string): boolean => hasGaps(item) || splitOutsideMaths(item, " = ").length > 1;
  const cardCount = items.filter((item) => isCard(item) && (hasGaps(item) || !FORMULA.test(item))).length;
  if (2 * cardCount <= items.length) return undefined;
  if (!items.every(isCard)) throw refusal("card.mixed");
  const collector = createCollector({});
  for (const item of items) {
    const [typed = "", ...rest] = splitOutsideMaths(item, " = ");
    const cards = hasGaps(item) ? readTypedCloze(item) : [{ front: typed, back: rest.join(" = ") }];
    // The gaps of one sentence have one source, so that they come on different days.
    const source = hasGaps(item) ? readPrompt(item) : undefined;
    for (const [ordinal, { front, back }] of cards.entries()) {
      const question = readQuestion(front, back);
      collector.card(
        incomingCard({ subject: "", section: "" }, question, identifyByFront(source ?? question, ordinal)),
      );
    }
  }
  return collector.finish(message("import.kind.cards")).bundle.topics;
}
