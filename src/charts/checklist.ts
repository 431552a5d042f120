import type { Translator } from "../language/translator.js";
import type { Showing } from "../study/progress/checklist.js";
import type { Picture } from "./canvas.js";
import { drawPicture } from "./canvas.js";
import { squareKey } from "./legend.js";
import type { Pen, Point } from "./pen.js";
import { COLOURS, drawTitle, MARGIN, WIDTH } from "./pen.js";

export interface ChecklistBlock {
  subject: string;
  topicCount: number;
  startedCount: number;
  shown: { name: string; showing: Showing; result: string }[];
}

/** A sign says the same as the colour. None is a cross, as a low mark is work to do and no failure. */
const LOOKS: Record<Showing, { sign: string; fill: string; ink: string }> = {
  passed: { sign: "✔", fill: "#bfe8d6", ink: COLOURS.ink },
  close: { sign: "◕", fill: "#fcedb5", ink: COLOURS.ink },
  low: { sign: "◔", fill: "#f9cdb4", ink: COLOURS.ink },
  "not started": { sign: "○", fill: "#f1f3f6", ink: COLOURS.muted },
};
const ROW = 40;
const GAP = 5;
const HEADING = 58;
const TOP = 72;
const TILE_WIDTH = (WIDTH - 2 * MARGIN - GAP) / 2;

/** Each subject's topics run down one column and then the other. */
export function checklistChart(blocks: readonly ChecklistBlock[], t: Translator): Promise<Picture> {
  const countRows = ({ shown }: ChecklistBlock): number => Math.ceil(shown.length / 2);
  const height = blocks.reduce((sum, block) => sum + HEADING + countRows(block) * (ROW + GAP), TOP + 16);
  const keys = (Object.keys(LOOKS) as Showing[]).map((showing) =>
    squareKey(t.text("chart.band", { showing: showing.replace(" ", "_") }), (pen, corner, side) =>
      drawTile(pen, corner, [side, side], showing),
    ),
  );
  const isWhole = blocks.every(({ shown, topicCount }) => shown.length === topicCount);
  return drawPicture("topics", { height, keys }, (pen) => {
    drawTitle(pen, t.text(isWhole ? "chart.checklist.title" : "chart.checklist.partTitle"));
    let top = TOP;
    for (const block of blocks) {
      const count = t.text("chart.checklist.started", { started: block.startedCount, total: block.topicCount });
      const middle = top + HEADING / 2 + 4;
      pen.text(pen.label(block.subject), [MARGIN, middle], {
        size: 28,
        isBold: true,
        mostWidth: WIDTH - 3 * MARGIN - pen.widthOf(count),
      });
      pen.note(count, [WIDTH - MARGIN, middle], "right");
      const rowCount = countRows(block);
      block.shown.forEach(({ name, showing, result }, index) => {
        const x = MARGIN + Math.floor(index / rowCount) * (TILE_WIDTH + GAP);
        const y = top + HEADING + (index % rowCount) * (ROW + GAP);
        const colour = LOOKS[showing].ink;
        drawTile(pen, [x, y], [TILE_WIDTH, ROW], showing);
        pen.text(pen.label(name), [x + ROW, y + ROW / 2], {
          colour,
          mostWidth: TILE_WIDTH - ROW - pen.widthOf(result) - 16,
        });
        pen.text(result, [x + TILE_WIDTH - 8, y + ROW / 2], { colour, align: "right" });
      });
      top += HEADING + rowCount * (ROW + GAP);
    }
  });
}

function drawTile(pen: Pen, [x, y]: Point, [width, height]: Point, showing: Showing): void {
  const { sign, fill, ink } = LOOKS[showing];
  pen.box([x, y], [width, height], fill);
  pen.sign(sign, [x + height / 2, y + height / 2], ink);
}
