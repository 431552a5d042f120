import { MARGIN, type Pen, type Point, WIDTH } from "./pen.js";

export interface Key {
  label: string;
  /** Draws its sign, 36 wide, around a point. */
  drawSign: (pen: Pen, centre: Point) => void;
}

const SIGN_WIDTH = 36;
const LABEL_LEFT = SIGN_WIDTH + 8;
const GAP = 22;
const ROW_HEIGHT = 46;

/** Keys flow on to further rows, as their words are longer in some languages. */
export function layOutLegend(
  keys: readonly Key[],
  widthOf: Pen["widthOf"],
): { height: number; draw: (pen: Pen, top: number) => void } {
  let [left, row] = [MARGIN, 0];
  const placed = keys.map((key) => {
    const width = LABEL_LEFT + widthOf(key.label);
    if (left > MARGIN && left + width > WIDTH - MARGIN / 2) [left, row] = [MARGIN, row + 1];
    const place = { ...key, x: left, y: (row + 0.5) * ROW_HEIGHT };
    left += width + GAP;
    return place;
  });
  return {
    height: keys.length > 0 ? (row + 1) * ROW_HEIGHT + MARGIN / 2 : 0,
    draw: (pen, top) => {
      for (const { label, drawSign, x, y } of placed) {
        drawSign(pen, [x + SIGN_WIDTH / 2, top + y]);
        pen.text(label, [x + LABEL_LEFT, top + y]);
      }
    },
  };
}

export function lineKey(label: string, colour: string, width: number, dash?: number[]): Key {
  const half = SIGN_WIDTH / 2;
  return { label, drawSign: (pen, [x, y]) => pen.line([x - half, y], [x + half, y], colour, width, dash) };
}

/** `drawSquare` is given its corner and its side. */
export function squareKey(label: string, drawSquare: (pen: Pen, corner: Point, side: number) => void): Key {
  return { label, drawSign: (pen, [x, y]) => drawSquare(pen, [x - SIGN_WIDTH / 2, y - SIGN_WIDTH / 2], SIGN_WIDTH) };
}
