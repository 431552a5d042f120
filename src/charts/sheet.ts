import type { Image, SKRSContext2D } from "@napi-rs/canvas";
import type { Mask } from "../parsing/masks.js";
import { decodeMasks } from "../parsing/masks.js";
import { loadDrawingTools, UNFILTERED } from "./canvas.js";
import { canDraw, familiesFor } from "./font.js";
import { COLOURS, MARGIN, WIDTH } from "./pen.js";

/** A piece of a line. A picture's bytes have been checked before. */
export type SheetPiece =
  | { kind: "words"; text: string; isBold: boolean }
  | { kind: "formula"; tex: string; isDisplay: boolean }
  | { kind: "picture"; bytes: Uint8Array; masks: string };

export interface Sheet {
  /** Absent when nothing could be drawn. */
  picture?: { name: string; bytes: Uint8Array };
  undrawnTex: string[];
}

export type DrawSheet = (lines: SheetPiece[][]) => Promise<Sheet>;

interface Box {
  width: number;
  ascent: number;
  descent: number;
  isAlone?: boolean;
  isBlank?: boolean;
  draw: (context: SKRSContext2D, x: number, baseline: number) => void;
}

const SIZE = 36;
const GAP_BETWEEN_ROWS = 16;
/** A chat stretches a small picture to its own width, and crops a very flat one. */
const SMALLEST = { width: 600, height: 180 };
const WIDEST_WITH_PICTURES = 1_280;
const TALLEST = 4_000;
const MOST_FORMULAS = 80;
/** A picture as low as this stands in a sentence. */
const TALLEST_IN_A_LINE = 60;
const MASK_COLOURS = { asked: "#ff8e8e", hidden: "#ffeba2", shown: "#d92626" };

function drawMask(
  context: SKRSContext2D,
  { state, shape, figures }: Mask,
  [x, y, width, height]: [number, number, number, number],
): void {
  const [left = 0, top = 0, across = 0, down = 0] = figures.map(
    (figure, index) => figure * (index % 2 ? height : width),
  );
  context.beginPath();
  if (shape === "box") context.rect(x + left, y + top, across, down);
  else if (shape === "oval")
    context.ellipse(
      x + left + across / 2,
      y + top + down / 2,
      Math.abs(across / 2),
      Math.abs(down / 2),
      0,
      0,
      2 * Math.PI,
    );
  else
    for (let at = 0; at < figures.length; at += 2)
      context.lineTo(x + (figures[at] ?? 0) * width, y + (figures[at + 1] ?? 0) * height);
  context.closePath();
  // A white edge shows the outline against any picture.
  if (state === "shown") Object.assign(context, { strokeStyle: COLOURS.paper, lineWidth: 11 }).stroke();
  Object.assign(context, {
    fillStyle: MASK_COLOURS[state],
    strokeStyle: state === "hidden" ? COLOURS.ink : MASK_COLOURS.shown,
    lineWidth: state === "hidden" ? 2 : 5,
  });
  if (state !== "shown") context.fill();
  context.stroke();
}

function pictureBox(image: Image, masks: string, widest: number): Box {
  const isAlone = image.height > TALLEST_IN_A_LINE || masks !== "";
  const scale = Math.min(widest / image.width, 2);
  const [width, height] = [image.width * scale, image.height * scale];
  const ascent = isAlone ? height : height / 2 + SIZE / 3;
  return {
    width,
    ascent,
    descent: height - ascent,
    isAlone,
    draw: (context, x, baseline) => {
      context.drawImage(image, x, baseline - ascent, width, height);
      for (const mask of decodeMasks(masks)) drawMask(context, mask, [x, baseline - ascent, width, height]);
    },
  };
}

function wordBoxes(text: string, isBold: boolean, measuring: SKRSContext2D): Box[] {
  const font = `${SIZE - 4}px ${familiesFor(text, isBold)}`;
  measuring.font = font;
  return (text.match(/\S{1,30}\s*|\s+/gu) ?? []).map((word) => ({
    width: measuring.measureText(word).width,
    ascent: 0.8 * SIZE,
    descent: 0.25 * SIZE,
    isBlank: word.trim() === "",
    draw: (context, x, baseline) =>
      Object.assign(context, { font, fillStyle: COLOURS.ink }).fillText(word, x, baseline),
  }));
}

const widthOf = (row: readonly Box[]): number => row.reduce((sum, { width }) => sum + width, 0);
const highest = (row: readonly Box[], side: "ascent" | "descent"): number => Math.max(...row.map((box) => box[side]));

function wrap(boxes: readonly Box[], widest: number): Box[][] {
  const rows: Box[][] = [];
  for (const box of boxes) {
    const row = rows.at(-1);
    if (row && !box.isAlone && !row[0]?.isAlone && widthOf(row) + box.width <= widest) row.push(box);
    else rows.push([box]);
  }
  return rows.filter((row) => row.some(({ isBlank }) => !isBlank));
}

/** Sets words, formulas and pictures on opaque paper, which reads the same in a light and a dark theme. */
export const drawSheet: DrawSheet = async (lines) => {
  const { createCanvas, loadImage } = await loadDrawingTools();
  const measuring = createCanvas(1, 1).getContext("2d");
  const hasPictures = lines.flat().some(({ kind }) => kind === "picture");
  const hasFormulas = lines.flat().some(({ kind }) => kind === "formula");
  const widest = (hasFormulas ? WIDTH : WIDEST_WITH_PICTURES) - 2 * MARGIN;
  const undrawnTex: string[] = [];
  let formulaCount = 0;

  async function boxesOf(piece: SheetPiece, showsWords: boolean): Promise<{ boxes: Box[]; isDrawn?: boolean }> {
    if (piece.kind === "words") return { boxes: wordBoxes(showsWords ? piece.text : "   ", piece.isBold, measuring) };
    if (piece.kind === "picture")
      return { boxes: [pictureBox(await loadImage(Buffer.from(piece.bytes)), piece.masks, widest)], isDrawn: true };
    const drawn =
      ++formulaCount <= MOST_FORMULAS && (await (await import("./formula.js")).drawFormula(piece.tex, SIZE, widest));
    if (!drawn) {
      undrawnTex.push(piece.tex);
      return { boxes: wordBoxes("…", false, measuring) };
    }
    const { width, height, ascent, svg } = drawn;
    const image = await loadImage(Buffer.from(svg));
    const draw: Box["draw"] = (context, x, baseline) =>
      context.drawImage(image, Math.round(x), Math.round(baseline - ascent));
    return { boxes: [{ width, ascent, descent: height - ascent, isAlone: piece.isDisplay, draw }], isDrawn: true };
  }

  const rows: Box[][] = [];
  for (const pieces of lines) {
    // The message has the words too, so those that cannot be set here are left to it.
    const showsWords =
      hasFormulas &&
      pieces.every((piece) => piece.kind !== "words" || (canDraw(piece.text) && !/[\u0590-\u08ff]/.test(piece.text)));
    const made = [];
    for (const piece of pieces)
      made.push(await boxesOf(piece, showsWords || (piece.kind === "words" && /^[A-HА-З1-8]\. $/.test(piece.text))));
    if (made.some(({ isDrawn }) => isDrawn))
      rows.push(
        ...wrap(
          made.flatMap(({ boxes }) => boxes),
          widest,
        ),
      );
  }
  if (rows.length === 0) return { undrawnTex };

  const needed = rows.reduce(
    (sum, row) => sum + highest(row, "ascent") + highest(row, "descent") + GAP_BETWEEN_ROWS,
    2 * MARGIN - GAP_BETWEEN_ROWS,
  );
  const [width, height] = [
    Math.max(SMALLEST.width, ...rows.map((row) => widthOf(row) + 2 * MARGIN)),
    Math.max(needed, SMALLEST.height),
  ];
  const scale = Math.min(1, TALLEST / height);
  const canvas = createCanvas(Math.max(Math.ceil(width * scale), TALLEST / 18), Math.ceil(height * scale));
  const context = canvas.getContext("2d");
  context.fillStyle = COLOURS.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  let y = MARGIN + (height - needed) / 2;
  for (const row of rows) {
    let x = row[0]?.isAlone ? (width - widthOf(row)) / 2 : MARGIN;
    y += highest(row, "ascent");
    for (const box of row) {
      box.draw(context, x, y);
      x += box.width;
    }
    y += highest(row, "descent") + GAP_BETWEEN_ROWS;
  }
  const picture = hasPictures
    ? { name: "picture.jpg", bytes: await canvas.encode("jpeg", 88) }
    : { name: "picture.png", bytes: await canvas.encode("png", UNFILTERED) };
  canvas.width = 1;
  return { picture, undrawnTex };
};
