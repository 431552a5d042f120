import type { SKRSContext2D } from "@napi-rs/canvas";
import PQueue from "p-queue";
import { clip } from "../core/text.js";
import { type CanDraw, fontFiles, loadCanDraw } from "./font.js";

export interface Picture {
  name: string;
  bytes: Uint8Array;
  /** Labels that the font lacks, in the order of the numbers drawn in their place. */
  numbered: string[];
}

export type Point = [x: number, y: number];

interface TextStyle {
  size?: number;
  colour?: string;
  align?: "left" | "center" | "right";
  isBold?: boolean;
  /** Longer text ends in an ellipsis. */
  mostWidth?: number;
}

export interface Pen {
  text: (text: string, at: Point, style?: TextStyle) => void;
  stroke: (points: Point[], colour: string, width: number, dash?: number[]) => void;
  fill: (points: Point[], colour: string) => void;
  box: (at: Point, size: Point, colour: string) => void;
  /** A user's text as it can be drawn: itself, or a number. */
  label: (text: string) => string;
}

/** A phone shows this at under half size, so no text is smaller than 24. */
export const WIDTH: number = 900;
export const MARGIN: number = 36;

/** Told apart by colour-blind eyes too, though a shape or a word always says the same. */
export const COLOURS = {
  paper: "#ffffff",
  ink: "#1c2430",
  muted: "#566070",
  faint: "#e3e7ed",
  blue: "#1565b0",
  paleBlue: "#dcebf8",
  green: "#0a7a5a",
  paleGreen: "#8fd3bb",
  amber: "#9a6200",
  red: "#c0341d",
} as const;

/** Two families, as the library would take both files of one for its bold. */
const [REGULAR, BOLD] = ["Ebbing Regular", "Ebbing Bold"];

/** Each picture holds megabytes while it is encoded. */
const drawing = new PQueue({ concurrency: 2 });
let library: Promise<typeof import("@napi-rs/canvas")> | undefined;
let fontCheck: Promise<CanDraw> | undefined;

/** Loaded with the first picture, as most runs draw none. */
async function loadLibrary(): Promise<typeof import("@napi-rs/canvas")> {
  const canvas = await import("@napi-rs/canvas");
  const [regular, bold] = fontFiles();
  canvas.GlobalFonts.registerFromPath(regular, REGULAR);
  canvas.GlobalFonts.registerFromPath(bold, BOLD);
  return canvas;
}

/** The paper is opaque, so that the picture reads the same in a light and a dark theme. */
export function drawPicture(name: string, height: number, draw: (pen: Pen) => void): Promise<Picture> {
  return drawing.add(async () => {
    library ??= loadLibrary();
    fontCheck ??= loadCanDraw();
    const [{ createCanvas }, canDraw] = await Promise.all([library, fontCheck]);
    const canvas = createCanvas(WIDTH, height);
    const numbered: string[] = [];
    const pen = createPen(canvas.getContext("2d"), canDraw, numbered);
    pen.fill(
      [
        [0, 0],
        [WIDTH, 0],
        [WIDTH, height],
        [0, height],
      ],
      COLOURS.paper,
    );
    draw(pen);
    return { name: `${name}.png`, bytes: await canvas.encode("png"), numbered };
  });
}

function createPen(context: SKRSContext2D, canDraw: CanDraw, numbered: string[]): Pen {
  const trace = (points: Point[]): void => {
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
  };
  context.textBaseline = "middle";
  context.lineJoin = "round";
  return {
    text: (text, [x, y], { size = 24, colour = COLOURS.ink, align = "left", isBold, mostWidth = WIDTH } = {}) => {
      context.font = `${size}px "${isBold ? BOLD : REGULAR}"`;
      context.fillStyle = colour;
      context.textAlign = align;
      let shown = text;
      for (let length = text.length - 1; length > 1 && context.measureText(shown).width > mostWidth; length--)
        shown = clip(text, length);
      context.fillText(shown, x, y);
    },
    stroke: (points, colour, width, dash = []) => {
      trace(points);
      context.strokeStyle = colour;
      context.lineWidth = width;
      context.setLineDash(dash);
      context.stroke();
    },
    fill: (points, colour) => {
      trace(points);
      context.fillStyle = colour;
      context.fill();
    },
    box: ([x, y], [width, height], colour) => {
      context.beginPath();
      context.roundRect(x, y, width, height, Math.min(8, width / 4, height / 2));
      context.fillStyle = colour;
      context.fill();
    },
    label: (text) => {
      if (canDraw(text)) return text;
      if (!numbered.includes(text)) numbered.push(text);
      return `[${numbered.indexOf(text) + 1}]`;
    },
  };
}

export function drawTitle(pen: Pen, title: string): void {
  pen.text(title, [MARGIN, 46], { size: 34, isBold: true, mostWidth: WIDTH - 2 * MARGIN });
}
