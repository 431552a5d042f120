import type { Translator } from "../language/translator.js";
import { drawBar } from "./axes.js";
import { drawPicture, type Picture } from "./canvas.js";
import { COLOURS, drawTitle, MARGIN } from "./pen.js";

const ROW_HEIGHT = 56;
const [TOP, LEFT, BAR_WIDTH] = [100, 380, 380];

/** A bar for each topic's average mark. */
export function classMarksChart(
  title: string,
  bars: readonly { name: string; percent: number }[],
  t: Translator,
): Promise<Picture> {
  return drawPicture("report", { height: TOP + bars.length * ROW_HEIGHT + MARGIN / 2 }, (pen) => {
    drawTitle(pen, title);
    bars.forEach(({ name, percent }, index) => {
      const figure = t.text("common.percent", { fraction: percent / 100 });
      drawBar(pen, name, figure, [LEFT, TOP + index * ROW_HEIGHT], BAR_WIDTH, [[percent / 100, COLOURS.blue]]);
    });
  });
}
