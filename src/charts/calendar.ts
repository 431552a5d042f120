import { WEEKDAY_NAMES } from "../parsing/times.js";
import type { Day } from "../scheduling/day.js";
import { COLOURS, drawPicture, drawTitle, MARGIN, type Pen, type Picture, type Point, shortDate } from "./canvas.js";

export const WEEKS_IN_CALENDAR: number = 12;

const CELL = 62;
const GAP = 6;
const LEFT = MARGIN + 76;
const TOP = 130;

/** A number in a square reads as that day's score, so a count is a shade and a sign. Most first. */
const LEVELS = [
  { least: 6, label: "6 or more", fill: COLOURS.green, sign: "★", ink: COLOURS.paper },
  { least: 3, label: "3 to 5", fill: "#4fb594", sign: "●", ink: COLOURS.ink },
  { least: 1, label: "1 or 2", fill: "#c4e9dc", sign: "○", ink: COLOURS.ink },
  { least: 0, label: "none", fill: COLOURS.faint, sign: "", ink: COLOURS.ink },
];

/** A column a week, from the Monday `firstDay`. */
export function calendarChart(marks: ReadonlyMap<Day, number>, firstDay: Day, today: Day): Promise<Picture> {
  const keyY = TOP + 7 * CELL + 20;
  return drawPicture("calendar", keyY + 40 + MARGIN, (pen) => {
    drawTitle(pen, "How many reviews you did each day");
    WEEKDAY_NAMES.forEach((name, row) => {
      pen.text(name.slice(0, 3), [MARGIN, TOP + row * CELL + (CELL - GAP) / 2], { colour: COLOURS.muted });
    });
    for (let index = 0; firstDay + index <= today; index++) {
      const [x, y] = [LEFT + Math.floor(index / 7) * CELL, TOP + (index % 7) * CELL];
      if (index % 21 === 0) pen.text(shortDate(firstDay + index), [x, TOP - 26], { colour: COLOURS.muted });
      drawSquare(pen, [x, y], CELL - GAP, marks.get(firstDay + index) ?? 0);
    }
    LEVELS.toReversed().forEach(({ least, label }, index) => {
      drawSquare(pen, [LEFT + index * 175, keyY], 40, least);
      pen.text(label, [LEFT + index * 175 + 50, keyY + 20]);
    });
  });
}

function drawSquare(pen: Pen, [x, y]: Point, side: number, count: number): void {
  const level = LEVELS.find(({ least }) => count >= least);
  if (!level) return;
  pen.box([x, y], [side, side], level.fill);
  if (level.sign) pen.text(level.sign, [x + side / 2, y + side / 2], { align: "center", colour: level.ink });
}
