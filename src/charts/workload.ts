import type { Day } from "../scheduling/day.js";
import { COLOURS, drawPicture, drawTitle, MARGIN, type Picture, shortDate, WIDTH } from "./canvas.js";

export interface WorkloadData {
  title: string;
  /** Topics a day, from today. */
  counts: readonly number[];
  today: Day;
  limit: number;
}

const HEIGHT = 520;
const PLOT = { left: 100, right: WIDTH - MARGIN, top: 110, bottom: 400 };

export function workloadChart({ title, counts, today, limit }: WorkloadData): Promise<Picture> {
  const highest = Math.max(limit, ...counts);
  const slot = (PLOT.right - PLOT.left) / counts.length;
  const x = (index: number): number => PLOT.left + (index + 0.5) * slot;
  const y = (count: number): number => PLOT.bottom - (count / highest) * (PLOT.bottom - PLOT.top);

  return drawPicture("workload", HEIGHT, (pen) => {
    drawTitle(pen, title);
    for (let count = 0; count <= highest; count += Math.ceil(highest / 5)) {
      pen.stroke(
        [
          [PLOT.left, y(count)],
          [PLOT.right, y(count)],
        ],
        COLOURS.faint,
        2,
      );
      pen.text(String(count), [PLOT.left - 14, y(count)], { align: "right", colour: COLOURS.muted });
    }
    counts.forEach((count, index) => {
      pen.box(
        [x(index) - 0.4 * slot, y(count)],
        [0.8 * slot, PLOT.bottom - y(count)],
        count > limit ? COLOURS.red : COLOURS.blue,
      );
      if (index % 7 !== 0) return;
      pen.stroke(
        [
          [x(index), PLOT.bottom],
          [x(index), PLOT.bottom + 12],
        ],
        COLOURS.muted,
        2,
      );
      pen.text(index === 0 ? "today" : shortDate(today + index), [x(index), PLOT.bottom + 34], {
        align: "center",
        colour: COLOURS.muted,
      });
    });
    pen.stroke(
      [
        [PLOT.left, y(limit)],
        [PLOT.right, y(limit)],
      ],
      COLOURS.ink,
      3,
      [10, 8],
    );
    pen.stroke(
      [
        [PLOT.left, HEIGHT - 36],
        [PLOT.left + 46, HEIGHT - 36],
      ],
      COLOURS.ink,
      3,
      [10, 8],
    );
    pen.text(`your daily limit: ${limit}`, [PLOT.left + 58, HEIGHT - 36]);
  });
}
