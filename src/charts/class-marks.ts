import type { Translator } from "../language/translator.js";
import { drawPicture, type Picture } from "./canvas.js";
import { COLOURS, drawTitle, MARGIN, WIDTH } from "./pen.js";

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
      const y = TOP + index * ROW_HEIGHT;
      pen.text(pen.label(name), [MARGIN, y + 18], { size: 26, mostWidth: LEFT - MARGIN - 12 });
      pen.box([LEFT, y], [BAR_WIDTH, 36], COLOURS.faint);
      if (percent > 0) pen.box([LEFT, y], [(percent / 100) * BAR_WIDTH, 36], COLOURS.blue);
      pen.text(t.text("markbook.percent", { fraction: percent / 100 }), [WIDTH - MARGIN, y + 18], {
        size: 28,
        align: "right",
        isBold: true,
      });
    });
  });
}
