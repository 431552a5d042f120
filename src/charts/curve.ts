import type { Translator } from "../language/translator.js";
import type { MarkBand } from "../planning/mark-band.js";
import { bandOf } from "../planning/mark-band.js";
import { isResting } from "../planning/rest.js";
import type { Started } from "../planning/topic.js";
import type { Day } from "../scheduling/day.js";
import { percentOf } from "../scheduling/mark.js";
import { type HistoryEntry, type Progress, replaySteps } from "../scheduling/replay.js";
import { retentionOn } from "../scheduling/retention.js";
import { qualityOf, type Rules } from "../scheduling/rules.js";
import type { Topic } from "../study/core/context.js";
import { drawDates, drawGridLine } from "./axes.js";
import { drawPicture, type Picture } from "./canvas.js";
import { type Key, lineKey } from "./legend.js";
import { COLOURS, drawTitle, MARGIN, type Pen, type Point, WIDTH } from "./pen.js";

export interface CurveData {
  topic: Started<Topic>;
  history: readonly HistoryEntry[];
  rules: Rules;
  target: number;
  today: Day;
}

const HEIGHT = 556;
const PLOT = { left: 120, right: WIDTH - MARGIN - 14, top: 130, bottom: 500 };
const FORECAST_DAYS = 30;
const MOST_DAYS_BACK = 240;
/** More would run into each other. */
const MOST_STEPS = 14;
const MOST_MARKS = 60;
const LEAST_FORECAST_DAYS = 7;
const SAMPLES_PER_TOOTH = 24;
const FORECAST_DASH = [12, 9];
const TARGET_DASH = [4, 6];
/** The fuller the circle, the better the mark, so that nothing depends on colour. */
const LOOKS: Record<MarkBand, { sign: string; colour: string }> = {
  passed: { sign: "●", colour: COLOURS.green },
  close: { sign: "◕", colour: COLOURS.amber },
  low: { sign: "◔", colour: COLOURS.orange },
};

/** The saw-tooth: freshness fades, and each mark starts it again. */
export function curveChart({ topic, history, rules, target, today }: CurveData, t: Translator): Promise<Picture> {
  const { progress } = topic;
  const steps = [...replaySteps(history, rules, topic.isKnown)];
  const shownFrom = steps.length > MOST_STEPS ? steps.at(-MOST_STEPS)?.lastDay : history[0]?.day;
  const firstDay = Math.max(shownFrom ?? today, today - MOST_DAYS_BACK);
  // A short interval fades within days, and a month of flat line would only squeeze the marks together.
  const forecastDays = Math.min(Math.max(3 * progress.intervalDays, LEAST_FORECAST_DAYS), FORECAST_DAYS);
  const lastDay = Math.max(today + forecastDays, Math.min(progress.dueDay + 3, today + MOST_DAYS_BACK));
  const x = (day: number): number =>
    PLOT.left + 12 + ((day - firstDay) / (lastDay - firstDay)) * (PLOT.right - PLOT.left - 12);
  const y = (fraction: number): number => PLOT.bottom - fraction * (PLOT.bottom - PLOT.top);
  const tooth = (state: Progress, from: Day, to: Day): Point[] =>
    Array.from({ length: SAMPLES_PER_TOOTH + 1 }, (_, sample) => {
      const day = from + (to - from) * (sample / SAMPLES_PER_TOOTH) ** 2;
      return [x(day), y(retentionOn(state, day))];
    });

  const past = steps.flatMap((state, index) => {
    const end = steps[index + 1]?.lastDay ?? today;
    return end < firstDay ||
      (end === firstDay && state.lastDay < firstDay) ||
      (end === state.lastDay && index + 1 < steps.length)
      ? []
      : tooth(state, Math.max(state.lastDay, firstDay), end);
  });

  return drawPicture("curve", { height: HEIGHT, keys: keysOf(target, t) }, (pen) => {
    const name = pen.label(topic.name);
    drawTitle(pen, name.includes(topic.name) ? name : t.text("chart.curve.numberedTitle", { number: name }));
    pen.fill([...past, [x(today), y(0)], [past[0]?.[0] ?? x(today), y(0)]], COLOURS.paleBlue);
    for (const fraction of [0, 0.25, 0.5, 0.75, 1])
      drawGridLine(pen, t.text("common.percent", { fraction }), [PLOT.left, y(fraction)], PLOT.right);
    drawDates(pen, [firstDay, lastDay], (day) => [x(day), PLOT.bottom + 30], t);
    pen.line([PLOT.left, y(target)], [PLOT.right, y(target)], COLOURS.amber, 4, TARGET_DASH);

    const flag = (label: string, day: Day, align: "left" | "right", labelY = PLOT.top - 34): void => {
      pen.line([x(day), PLOT.top - 46], [x(day), PLOT.bottom], COLOURS.muted, 2);
      pen.note(label, [x(day) + (align === "left" ? 8 : -8), labelY], align);
    };
    flag(t.text("chart.today"), today, "right");
    if (!isResting(progress, today) && progress.dueDay > today && progress.dueDay <= lastDay) {
      const label = t.text("chart.curve.due");
      // With no room on its right it is set lower, clear of today's.
      if (x(progress.dueDay) + pen.widthOf(label) < WIDTH - 16) flag(label, progress.dueDay, "left");
      else flag(label, progress.dueDay, "right", PLOT.top - 8);
    }

    pen.stroke(past, COLOURS.blue, 4);
    pen.stroke(tooth(progress, today, lastDay), COLOURS.blue, 4, FORECAST_DASH);
    const markSize = Math.min(Math.max(1.5 * (x(firstDay + 1) - x(firstDay)), 20), 32);
    for (const entry of history.slice(-MOST_MARKS)) {
      if (entry.source === "baseline" || entry.day < firstDay) continue;
      const quality = qualityOf(entry.mark, rules);
      const fraction = entry.mark.kind === "quality" ? Math.min((quality + 1) / 5, 1) : percentOf(entry.mark) / 100;
      drawMark(pen, [x(entry.day), y(fraction)], bandOf(entry.mark, rules), markSize);
    }
  });
}

function drawMark(pen: Pen, at: Point, band: MarkBand, size = 32): void {
  const { sign, colour } = LOOKS[band];
  pen.sign("●", at, COLOURS.paper, 1.35 * size);
  pen.sign(sign, at, colour, size);
}

function keysOf(target: number, t: Translator): Key[] {
  return [
    lineKey(t.text("chart.curve.freshness"), COLOURS.blue, 5),
    lineKey(t.text("chart.curve.forecast"), COLOURS.blue, 5, FORECAST_DASH),
    lineKey(t.text("chart.curve.target", { target }), COLOURS.amber, 5, TARGET_DASH),
    ...(Object.keys(LOOKS) as MarkBand[]).map(
      (band): Key => ({
        label: t.text("chart.band", { showing: band }),
        drawSign: (pen, centre) => drawMark(pen, centre, band),
      }),
    ),
  ];
}
