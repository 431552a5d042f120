import { message } from "../../core/message.js";
import { refusal } from "../../core/refusal.js";
import { trimmedParts } from "../../core/text.js";
import type { CardIdentity } from "../../parsing/cards.js";
import { cardName, identifyByFront } from "../../parsing/cards.js";
import type { TopicPath } from "../../parsing/names.js";
import { fitName } from "../../parsing/names.js";
import { type Question, readQuestion } from "../../parsing/questions.js";
import type { IncomingTopic } from "../../study/import/bundle.js";
import { createCollector } from "./collector.js";

const TYPED_CARD = /^(.+?) (?:=|=>|->|→) (.*)$|^([^=]+)=([^=]+)$/;
const FORMULA = /(?:^|> )[A-Za-z] = .*[+×*^²³√]/;

/** The two sides of `huis = house`. Undefined for any other line. */
export function sidesIn(line: string): [front: string, back: string] | undefined {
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
  const items = trimmedParts(
    text.replace(/^[-*•] /gm, ""),
    /\n|;(?=[^;\n]* = )|(?<= = [^;\n]*),(?=[^;,\n]* = )/,
  ).filter(Boolean);
  const cardCount = items.filter((item) => item.includes(" = ") && !FORMULA.test(item)).length;
  if (2 * cardCount <= items.length) return undefined;
  if (items.some((item) => !item.includes(" = "))) throw refusal("card.mixed");
  const collector = createCollector({});
  for (const item of items) {
    const cut = item.indexOf(" = ");
    collector.card(incomingCard({ subject: "", section: "" }, readQuestion(item.slice(0, cut), item.slice(cut + 3))));
  }
  return collector.finish(message("import.kind.cards")).bundle.topics;
}
