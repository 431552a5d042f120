import { type Button, inRows } from "../chat/reply.js";
import { pageButtons } from "./words.js";

const PER_ROW = 3;
/** Leaves a row for turning the page, and one for going on. */
const PER_PAGE = 3 * PER_ROW;

/** A page of buttons, one for each item. */
export function pickerRows<T>(
  items: readonly T[],
  wanted: number,
  buttonFor: (item: T, page: number) => Button,
  turnTo: (label: string, page: number) => Button,
): Button[][] {
  const count = Math.ceil(items.length / PER_PAGE);
  const index = Math.max(Math.min(wanted, count - 1), 0);
  const buttons = items.slice(index * PER_PAGE, (index + 1) * PER_PAGE).map((item) => buttonFor(item, index));
  // Two to a row where they fit, as a phone cuts a narrow button's label short.
  return [...inRows(buttons, buttons.length > 2 * PER_ROW ? PER_ROW : 2), pageButtons({ index, count }, turnTo)];
}

export function ticked(label: string, isTicked: boolean): string {
  return isTicked ? `✓ ${label}` : label;
}
