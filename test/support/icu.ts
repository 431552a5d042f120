import { IntlMessageFormat } from "intl-messageformat";

/** A piece of a message, as the real parser gives it. */
export type Element = ReturnType<IntlMessageFormat["getAst"]>[number];

/** The parser's numbers for the kinds of element. */
export const KIND = { literal: 0, argument: 1, number: 2, date: 3, time: 4, select: 5, plural: 6, pound: 7, tag: 8 };

export const parseMessage = (source: string): Element[] => new IntlMessageFormat(source, "en").getAst();

/** Those inside tags and branches too. */
export function allElements(elements: Element[]): Element[] {
  return elements.flatMap((element) => {
    const branches = "options" in element ? Object.values(element.options).flatMap(({ value }) => value) : [];
    return [element, ...allElements("children" in element ? element.children : branches)];
  });
}
