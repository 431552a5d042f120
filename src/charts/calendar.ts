import { shortDateWords, weekdayName } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import type { Day } from "../scheduling/day.js";
import { drawPicture, type Picture } from "./canvas.js";
import { squareKey } from "./legend.js";
import { COLOURS, drawTitle, MARGIN, type Pen, type Point } from "./pen.js";

const CELL = 62;
const GAP = 6;
const LEFT = MARGIN + 76;
const TOP = 130;

/** A number in a square reads as that day's score, so a count is a shade and a sign. Most first. */
const LEVELS = [
  { least: 6, label: "chart.calendar.most", fill: COLOURS.green, sign: "★", ink: COLOURS.paper },
  { least: 3, label: "chart.calendar.some", fill: "#4fb594", sign: "●", ink: COLOURS.ink },
  { least: 1, label: "chart.calendar.few", fill: "#c4e9dc", sign: "○", ink: COLOURS.ink },
  { least: 0, label: "chart.calendar.none", fill: COLOURS.faint, sign: "", ink: COLOURS.ink },
] as const;

/** A column a week, from the Monday `firstDay`. */
export function calendarChart(
  marks: ReadonlyMap<Day, number>,
  firstDay: Day,
  today: Day,
  t: Translator,
): Promise<Picture> {
  const keys = LEVELS.toReversed().map(({ least, label }) =>
    squareKey(t.text(label), (pen, corner, side) => drawSquare(pen, corner, side, least)),
  );
  return drawPicture("calendar", { height: TOP + 7 * CELL + 16, keys }, (pen) => {
    drawTitle(pen, t.text("chart.calendar.title"));
    for (let row = 0; row < 7; row++) pen.note(weekdayName(row, t), [MARGIN, TOP + row * CELL + (CELL - GAP) / 2]);
    for (let index = 0; firstDay + index <= today; index++) {
      const [x, y] = [LEFT + Math.floor(index / 7) * CELL, TOP + (index % 7) * CELL];
      if (index % 21 === 0) pen.note(shortDateWords(firstDay + index, t), [x, TOP - 26]);
      drawSquare(pen, [x, y], CELL - GAP, marks.get(firstDay + index) ?? 0);
    }
  });
}

function drawSquare(pen: Pen, [x, y]: Point, side: number, count: number): void {
  const level = LEVELS.find(({ least }) => count >= least);
  if (!level) return;
  pen.box([x, y], [side, side], level.fill);
  if (level.sign) pen.sign(level.sign, [x + side / 2, y + side / 2], level.ink);
}
