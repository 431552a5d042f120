import { WEEKDAY_NAMES } from "../parsing/times.js";
import type { Day } from "../scheduling/day.js";
import { COLOURS, drawPicture, drawTitle, MARGIN, type Picture, shortDate } from "./canvas.js";

export const WEEKS_IN_CALENDAR: number = 12;

const CELL = 62;
const GAP = 6;
const LEFT = MARGIN + 76;
const TOP = 130;

/** A column a week, from the Monday `firstDay`. */
export function calendarChart(marks: ReadonlyMap<Day, number>, firstDay: Day, today: Day): Promise<Picture> {
  return drawPicture("calendar", TOP + 7 * CELL + MARGIN, (pen) => {
    drawTitle(pen, "Marks on each day");
    const middle = (CELL - GAP) / 2;
    WEEKDAY_NAMES.forEach((name, row) => {
      pen.text(name.slice(0, 3), [MARGIN, TOP + row * CELL + middle], { colour: COLOURS.muted });
    });
    for (let index = 0; firstDay + index <= today; index++) {
      const [x, y] = [LEFT + Math.floor(index / 7) * CELL, TOP + (index % 7) * CELL];
      const count = marks.get(firstDay + index);
      if (index % 21 === 0) pen.text(shortDate(firstDay + index), [x, TOP - 26], { colour: COLOURS.muted });
      pen.box([x, y], [CELL - GAP, CELL - GAP], count ? COLOURS.green : COLOURS.faint);
      if (count)
        pen.text(count > 99 ? "99+" : String(count), [x + middle, y + middle], {
          align: "center",
          colour: COLOURS.paper,
          isBold: count <= 99,
        });
    }
  });
}
