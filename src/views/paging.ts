import { type Button, inRows, type Line } from "../chat/reply.js";
import type { Translator } from "../language/translator.js";

interface PagePosition {
  /** From 0. */
  index: number;
  count: number;
}

type TurnTo = (label: string, page: number) => Button;

const PER_ROW = 3;
/** Leaves a row for turning the page, and one for going on. */
export const PER_PAGE: number = 3 * PER_ROW;

export function pageHeading(heading: Line, { index, count }: PagePosition, t: Translator): Line {
  return count > 1 ? t("common.page", { heading, page: index + 1, count }) : heading;
}

export function pageButtons({ index, count }: PagePosition, turnTo: TurnTo, t: Translator): Button[] {
  return [
    ...(index > 0 ? [turnTo(t.text("common.previous"), index - 1)] : []),
    ...(index + 1 < count ? [turnTo(t.text("common.next"), index + 1)] : []),
  ];
}

/** A page of buttons, one for each item. */
export function pickerRows<T>(
  items: readonly T[],
  wanted: number,
  { buttonFor, turnTo }: { buttonFor: (item: T, page: number) => Button; turnTo: TurnTo },
  t: Translator,
): Button[][] {
  const count = Math.ceil(items.length / PER_PAGE);
  const index = Math.max(Math.min(wanted, count - 1), 0);
  const buttons = items.slice(index * PER_PAGE, (index + 1) * PER_PAGE).map((item) => buttonFor(item, index));
  // Two to a row where they fit, as a phone cuts a narrow button's label short.
  return [...inRows(buttons, buttons.length > 2 * PER_ROW ? PER_ROW : 2), pageButtons({ index, count }, turnTo, t)];
}

export function ticked(label: string, isTicked: boolean): string {
  return isTicked ? `✓ ${label}` : label;
}
