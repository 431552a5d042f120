import type { Translator } from "../language/translator.js";
import type { Day } from "../scheduling/day.js";
import { STATUSES, statusOn } from "../scheduling/retention.js";
import type { Topic } from "../study/core/context.js";
import { drawPicture, type Picture } from "./canvas.js";
import { squareKey } from "./legend.js";
import { COLOURS, drawTitle, MARGIN, type Pen, type Point, WIDTH } from "./pen.js";

type Status = (typeof STATUSES)[number];

const LOOKS: Record<Status, { sign: string; fill: string; ink: string }> = {
  critical: { sign: "✖", fill: COLOURS.red, ink: COLOURS.paper },
  weakening: { sign: "▼", fill: "#f6c453", ink: COLOURS.ink },
  stable: { sign: "●", fill: "#b7d7f2", ink: COLOURS.ink },
  strong: { sign: "★", fill: COLOURS.green, ink: COLOURS.paper },
  "not started": { sign: "○", fill: COLOURS.faint, ink: COLOURS.muted },
};

const MOST_NAMED_TILES = 40;
const MOST_TILES = 200;
const TILE = 46;
const GAP = 6;
const HEADING = 56;
const TOP = 80;

/** A tile a topic, weakest first within its subject. A few are named, and very many share tiles. */
export function gridChart(
  subjects: readonly { subject: string; topics: Topic[] }[],
  today: Day,
  t: Translator,
): Promise<Picture> {
  const total = subjects.reduce((sum, { topics }) => sum + topics.length, 0);
  const isNamed = total <= MOST_NAMED_TILES;
  const perTile = Math.ceil(total / MOST_TILES);
  const columns = isNamed ? 2 : 16;
  const tileWidth = (WIDTH - 2 * MARGIN + GAP) / columns - GAP;
  const blocks = subjects.map(({ subject, topics }) => {
    const tiles = STATUSES.flatMap((status) =>
      topics
        .filter(({ progress }) => statusOn(progress, today) === status)
        .flatMap(({ name }, index) => (index % perTile === 0 ? { name, status } : [])),
    );
    return { subject, tiles, height: HEADING + Math.ceil(tiles.length / columns) * (TILE + GAP) };
  });
  const height = blocks.reduce((sum, block) => sum + block.height, TOP + 16);
  const keys = STATUSES.map((status) =>
    squareKey(t.text("common.status", { status }), (pen, corner, side) => drawTile(pen, corner, [side, side], status)),
  );

  return drawPicture("topics", { height, keys }, (pen) => {
    drawTitle(pen, perTile > 1 ? t.text("chart.grid.sharedTitle", { count: perTile }) : t.text("chart.grid.title"));
    let top = TOP;
    for (const block of blocks) {
      pen.text(pen.label(block.subject), [MARGIN, top + HEADING / 2], {
        size: 28,
        isBold: true,
        mostWidth: WIDTH - 2 * MARGIN,
      });
      block.tiles.forEach(({ name, status }, index) => {
        const x = MARGIN + (index % columns) * (tileWidth + GAP);
        const y = top + HEADING + Math.floor(index / columns) * (TILE + GAP);
        drawTile(pen, [x, y], [tileWidth, TILE], status);
        if (isNamed)
          pen.text(pen.label(name), [x + TILE, y + TILE / 2], {
            size: 26,
            colour: LOOKS[status].ink,
            mostWidth: tileWidth - TILE - 8,
          });
      });
      top += block.height;
    }
  });
}

function drawTile(pen: Pen, [x, y]: Point, [width, height]: Point, status: Status): void {
  const { sign, fill, ink } = LOOKS[status];
  pen.box([x, y], [width, height], fill);
  pen.sign(sign, [x + height / 2, y + height / 2], ink);
}
