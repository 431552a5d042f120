import type { Day } from "../scheduling/day.js";
import { COLOURS, drawPicture, drawTitle, MARGIN, type Pen, type Picture, shortDate, WIDTH } from "./canvas.js";

type Gauge = [label: string, fraction: number];

export interface WorkloadData {
  title: string;
  /** Topics a day, from today. */
  counts: readonly number[];
  today: Day;
  limit: number;
  examDays?: readonly Day[];
  /** Bars from 0 to 1, above the days. */
  gauges?: readonly Gauge[];
}

const HEIGHT = 520;
const GAUGE_HEIGHT = 56;
const LEFT = 100;
const RIGHT = WIDTH - MARGIN - 14;
const MOST_DATES = 5;
const DASH = [10, 8];

export function workloadChart({
  title,
  counts,
  today,
  limit,
  examDays = [],
  gauges = [],
}: WorkloadData): Promise<Picture> {
  const shift = gauges.length * GAUGE_HEIGHT + (examDays.length > 0 ? 36 : 0);
  const [top, bottom, keyY] = [110 + shift, 400 + shift, HEIGHT + shift - 36];
  const highest = Math.max(limit, ...counts);
  const slot = (RIGHT - LEFT) / counts.length;
  const dateStep = counts.length > 7 ? 7 * Math.ceil(counts.length / 7 / MOST_DATES) : 2;
  const x = (index: number): number => LEFT + (index + 0.5) * slot;
  const y = (count: number): number => bottom - (count / highest) * (bottom - top);

  return drawPicture("workload", HEIGHT + shift, (pen) => {
    drawTitle(pen, title);
    gauges.forEach((gauge, index) => {
      drawGauge(pen, 90 + index * GAUGE_HEIGHT, gauge);
    });
    for (let count = 0; count <= highest; count += Math.ceil(highest / 5)) {
      pen.stroke(
        [
          [LEFT, y(count)],
          [RIGHT, y(count)],
        ],
        COLOURS.faint,
        2,
      );
      pen.text(String(count), [LEFT - 14, y(count)], { align: "right", colour: COLOURS.muted });
    }
    counts.forEach((count, index) => {
      pen.box(
        [x(index) - 0.4 * slot, y(count)],
        [0.8 * slot, bottom - y(count)],
        count > limit ? COLOURS.red : COLOURS.blue,
      );
      if (index % dateStep !== 0) return;
      pen.stroke(
        [
          [x(index), bottom],
          [x(index), bottom + 12],
        ],
        COLOURS.muted,
        2,
      );
      pen.text(index === 0 ? "today" : shortDate(today + index), [x(index), bottom + 34], {
        align: "center",
        colour: COLOURS.muted,
      });
    });
    for (const day of examDays) {
      pen.stroke(
        [
          [x(day - today), top - 16],
          [x(day - today), bottom],
        ],
        COLOURS.red,
        3,
      );
      pen.text("★", [x(day - today), top - 28], { size: 34, align: "center", colour: COLOURS.red });
    }
    pen.stroke(
      [
        [LEFT, y(limit)],
        [RIGHT, y(limit)],
      ],
      COLOURS.ink,
      3,
      DASH,
    );
    pen.stroke(
      [
        [LEFT, keyY],
        [LEFT + 46, keyY],
      ],
      COLOURS.ink,
      3,
      DASH,
    );
    pen.text(`your limit: ${limit} a day`, [LEFT + 58, keyY]);
    if (examDays.length > 0) pen.text("★ exam", [RIGHT, keyY], { align: "right", colour: COLOURS.red });
  });
}

function drawGauge(pen: Pen, y: number, [label, fraction]: Gauge): void {
  const [left, width] = [280, 470];
  pen.text(label, [MARGIN, y + 18], { size: 26 });
  pen.box([left, y], [width, 36], COLOURS.faint);
  pen.box([left, y], [fraction * width, 36], COLOURS.green);
  pen.text(`${Math.floor(100 * fraction)}%`, [WIDTH - MARGIN, y + 18], { size: 28, align: "right", isBold: true });
}
