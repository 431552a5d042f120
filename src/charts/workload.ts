import { shortDateWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import { type Limits, limitOn } from "../planning/calendar.js";
import type { Coverage } from "../planning/coverage.js";
import type { Day } from "../scheduling/day.js";
import { drawBar, drawGridLine } from "./axes.js";
import { drawPicture, type Picture } from "./canvas.js";
import { type Key, layOutLegend, lineKey, squareKey } from "./legend.js";
import { COLOURS, drawTitle, MARGIN, type Pen, type Point, WIDTH } from "./pen.js";

type Gauge = Coverage<unknown> & { label: string };

export interface WorkloadData {
  title: string;
  /** Topics a day, from today. */
  counts: readonly number[];
  today: Day;
  limits: Limits;
  examDays?: readonly Day[];
  /** Drawn above the days. */
  gauges?: readonly Gauge[];
}

const HEIGHT = 460;
const GAUGE_HEIGHT = 56;
const LEFT = 100;
const RIGHT = WIDTH - MARGIN - 14;
const MOST_DATES = 5;
const MOST_LIMIT_TO_PEAK = 5;
const DASH = [10, 8];

export function workloadChart(
  { title, counts, today, limits, examDays = [], gauges = [] }: WorkloadData,
  t: Translator,
): Promise<Picture> {
  const shift = (gauges.length > 0 ? (gauges.length + 2) * GAUGE_HEIGHT : 0) + (examDays.length > 0 ? 36 : 0);
  const [top, bottom] = [110 + shift, 400 + shift];
  const limitAt = (index: number): number => limitOn(limits, today + index);
  const [peak, highestLimit] = [Math.max(...counts, 1), Math.max(...counts.map((_, index) => limitAt(index)))];
  // A limit far above every bar would flatten them all, so it is left out.
  const showsLimit = highestLimit <= MOST_LIMIT_TO_PEAK * peak;
  const highest = Math.max(peak, showsLimit ? highestLimit : 0);
  const keys = keysOf(showsLimit ? limits : undefined, examDays.length > 0, t);
  const slot = (RIGHT - LEFT) / counts.length;
  const dateStep = counts.length > 7 ? 7 * Math.ceil(counts.length / 7 / MOST_DATES) : 2;
  const x = (index: number): number => LEFT + (index + 0.5) * slot;
  const y = (count: number): number => bottom - (count / highest) * (bottom - top);

  return drawPicture("workload", { height: HEIGHT + shift, keys }, (pen) => {
    drawTitle(pen, title);
    if (gauges.length > 0) drawGauges(pen, gauges, t);
    for (let count = 0; count <= highest; count += Math.ceil(highest / 5))
      drawGridLine(pen, String(count), [LEFT, y(count)], RIGHT, 14);
    counts.forEach((count, index) => {
      const colour = count > limitAt(index) ? COLOURS.red : COLOURS.blue;
      pen.box([x(index) - 0.4 * slot, y(count)], [0.8 * slot, bottom - y(count)], colour);
      if (index % dateStep !== 0) return;
      pen.line([x(index), bottom], [x(index), bottom + 12], COLOURS.muted, 2);
      const date = index === 0 ? t.text("chart.today") : shortDateWords(today + index, t);
      pen.note(date, [x(index), bottom + 34], "center");
    });
    for (const day of examDays) {
      pen.line([x(day - today), top - 16], [x(day - today), bottom], COLOURS.red, 3);
      drawExam(pen, [x(day - today), top - 28]);
    }
    if (!showsLimit) return;
    pen.stroke(
      counts.flatMap((_, index): Point[] => [
        [x(index - 0.5), y(limitAt(index))],
        [x(index + 0.5), y(limitAt(index))],
      ]),
      COLOURS.ink,
      3,
      DASH,
    );
  });
}

function drawExam(pen: Pen, at: Point): void {
  pen.sign("★", at, COLOURS.red, 34);
}

function keysOf(limits: Limits | undefined, hasExam: boolean, t: Translator): Key[] {
  const exam = hasExam ? [{ label: t.text("chart.workload.exam"), drawSign: drawExam }] : [];
  if (!limits) return exam;
  const { dailyLimit, weekendLimit } = limits;
  const limit =
    weekendLimit === null
      ? t.text("chart.workload.limit", { dailyLimit })
      : t.text("chart.workload.limits", { dailyLimit, weekendLimit });
  return [lineKey(limit, COLOURS.ink, 3, DASH), ...exam];
}

function drawGauges(pen: Pen, gauges: readonly Gauge[], t: Translator): void {
  const [top, left, width] = [90, 280, 370];
  gauges.forEach(({ label, seenSoFar: soFar, seenByThen: byThen, topicCount: total }, index) => {
    const figure = t.text("chart.plan.seen", { seen: byThen, total });
    drawBar(pen, label, figure, [left, top + index * GAUGE_HEIGHT], width, [
      [byThen / total, COLOURS.paleGreen],
      [soFar / total, COLOURS.green],
    ]);
  });
  const keyY = top + gauges.length * GAUGE_HEIGHT;
  const key = (label: string, colour: string): Key =>
    squareKey(label, (_, corner, side) => pen.box(corner, [side, side], colour));
  const keys = [key(t.text("chart.plan.soFar"), COLOURS.green), key(t.text("chart.plan.withPlan"), COLOURS.paleGreen)];
  layOutLegend(keys, pen.widthOf).draw(pen, keyY - 6);
  pen.text(t.text("chart.plan.perDay"), [MARGIN, keyY + GAUGE_HEIGHT + 30], { size: 28, isBold: true });
}
