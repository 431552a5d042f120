import type { Translator } from "../language/translator.js";
import type { Result } from "../planning/level.js";
import type { Day } from "../scheduling/day.js";
import { gradeOf } from "../scheduling/grades.js";
import type { SubjectLevel } from "../study/progress/levels.js";
import { drawDates, drawGridLine } from "./axes.js";
import { drawPicture, type Picture } from "./canvas.js";
import { type Key, lineKey } from "./legend.js";
import { COLOURS, drawTitle, MARGIN, type Pen, type Point, WIDTH } from "./pen.js";

export interface Panel extends SubjectLevel {
  name: string;
  caption: string;
}

const MOST_PANELS = 6;
const MOST_DAYS_BACK = 365;
const FEWEST_DAYS = 7;
const MOST_DOTS = 200;
const [LEFT, RIGHT] = [120, WIDTH - MARGIN - 50];
const [HEAD_HEIGHT, CAPTION_HEIGHT, FOOT_HEIGHT] = [76, 74, 56];
/** Closer grades would run into each other. */
const GRADE_GAP = 26;
const LEVEL_DASH = [12, 9];

/** A panel for each subject, on one run of days. */
export function marksChart(all: readonly Panel[], today: Day, t: Translator): Promise<Picture> {
  const panels = all.slice(0, MOST_PANELS);
  const plotHeight = panels.length === 1 ? 380 : panels.length === 2 ? 280 : 150;
  const bottom = HEAD_HEIGHT + panels.length * (CAPTION_HEIGHT + plotHeight);
  const days = panels.flatMap(({ papers, tests }) => [...papers, ...tests.slice(-MOST_DOTS)].map(({ day }) => day));
  const lastDay = Math.min(Math.max(...days) + FEWEST_DAYS, today);
  const firstDay = Math.min(Math.max(Math.min(...days), lastDay - MOST_DAYS_BACK), lastDay - FEWEST_DAYS);
  const x = (day: Day): number => LEFT + 20 + ((day - firstDay) / (lastDay - firstDay)) * (RIGHT - LEFT - 40);

  return drawPicture("marks", { height: bottom + FOOT_HEIGHT, keys: keysOf(t) }, (pen) => {
    drawTitle(pen, t.text("chart.marks.title"));
    for (const [index, panel] of panels.entries()) {
      const top = HEAD_HEIGHT + CAPTION_HEIGHT + index * (CAPTION_HEIGHT + plotHeight);
      const y = (percent: number): number => top + plotHeight * (1 - percent / 100);
      const pointsOf = (results: Result[]): Point[] =>
        results.filter(({ day }) => day >= firstDay).map(({ day, percent }) => [x(day), y(percent)]);
      const captionWidth = (pen.widthOf(panel.caption) * 28) / 24;
      pen.text(pen.label(panel.name), [MARGIN, top - 34], {
        size: 28,
        isBold: true,
        mostWidth: WIDTH - 3 * MARGIN - captionWidth,
      });
      pen.text(panel.caption, [WIDTH - MARGIN, top - 34], {
        size: 28,
        align: "right",
      });
      drawAxes(pen, panel, y, t);
      pen.line([LEFT, y(panel.percent)], [RIGHT, y(panel.percent)], COLOURS.amber, 4, LEVEL_DASH);
      for (const point of pointsOf(panel.tests.slice(-MOST_DOTS))) drawTest(pen, point);
      pen.stroke(pointsOf(panel.papers), COLOURS.blue, 4);
      for (const point of pointsOf(panel.papers)) drawPaper(pen, point);
    }
    drawDates(pen, [firstDay, lastDay], (day) => [x(day), bottom + 30], t);
  });
}

/** Percentages on the left, and on the right as many grades as fit, each in the middle of its band. */
function drawAxes(pen: Pen, { gradeTable, grade: own }: Panel, y: (percent: number) => number, t: Translator): void {
  for (const percent of [0, 50, 100])
    drawGridLine(pen, t.text("common.percent", { fraction: percent / 100 }), [LEFT, y(percent)], RIGHT);
  const bands = gradeTable.map(([, lowest]) => {
    const highest = gradeTable.findLast(([, other]) => other > lowest)?.[1] ?? 100;
    return { grade: gradeOf(gradeTable, lowest), lowest, middle: y((lowest + highest) / 2) };
  });
  const drawn: number[] = [];
  for (const { grade, lowest, middle } of bands.sort((a, b) => Number(b.grade === own) - Number(a.grade === own))) {
    pen.line([LEFT, y(lowest)], [RIGHT, y(lowest)], COLOURS.faint, 2, [4, 6]);
    if (drawn.some((other) => Math.abs(other - middle) < GRADE_GAP)) continue;
    drawn.push(middle);
    const style = grade === own ? { colour: COLOURS.amber, isBold: true } : { colour: COLOURS.muted };
    // A name such as Sobresaliente has no room in the margin, so it stands just inside the plot.
    const isLong = grade.length > 3;
    pen.text(pen.label(grade), [isLong ? WIDTH - 14 : RIGHT + 10, middle], {
      ...style,
      align: isLong ? "right" : "left",
    });
  }
}

function drawTest(pen: Pen, at: Point): void {
  pen.sign("●", at, COLOURS.green, 16);
}

function drawPaper(pen: Pen, at: Point): void {
  pen.sign("◆", at, COLOURS.paper, 46);
  pen.sign("◆", at, COLOURS.blue, 36);
}

function keysOf(t: Translator): Key[] {
  return [
    { label: t.text("chart.marks.paper"), drawSign: drawPaper },
    { label: t.text("chart.marks.test"), drawSign: drawTest },
    lineKey(t.text("chart.marks.level"), COLOURS.amber, 4, LEVEL_DASH),
  ];
}
