import { shortDateWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import type { Day } from "../scheduling/day.js";
import { COLOURS, MARGIN, type Pen, type Point, WIDTH } from "./pen.js";

/** Four dates, evenly spaced along a plot's foot. */
export function drawDates(pen: Pen, [firstDay, lastDay]: [Day, Day], at: (day: Day) => Point, t: Translator): void {
  for (const share of [0, 1 / 3, 2 / 3, 1]) {
    const day = Math.round(firstDay + share * (lastDay - firstDay));
    pen.note(shortDateWords(day, t), at(day), "center");
  }
}

/** A faint line across a plot, with its value on the left. */
export function drawGridLine(pen: Pen, label: string, [left, y]: Point, right: number, gap = 12): void {
  pen.line([left, y], [right, y], COLOURS.faint, 2);
  pen.note(label, [left - gap, y], "right");
}

/** A named bar with its figure on the right. Each fill is a share of the bar, and covers those before it. */
export function drawBar(
  pen: Pen,
  name: string,
  figure: string,
  [left, y]: Point,
  width: number,
  fills: [share: number, colour: string][],
): void {
  pen.text(pen.label(name), [MARGIN, y + 18], { size: 26, mostWidth: left - MARGIN - 12 });
  pen.box([left, y], [width, 36], COLOURS.faint);
  for (const [share, colour] of fills) if (share > 0) pen.box([left, y], [share * width, 36], colour);
  pen.text(figure, [WIDTH - MARGIN, y + 18], { size: 28, align: "right", isBold: true });
}
