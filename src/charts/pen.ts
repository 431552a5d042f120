import type { SKRSContext2D } from "@napi-rs/canvas";
import { clip } from "../core/text.js";
import { canDraw, familiesFor } from "./font.js";

export type Point = [x: number, y: number];

interface TextStyle {
  size?: number;
  colour?: string;
  align?: "left" | "center" | "right";
  isBold?: boolean;
  /** Longer text ends in an ellipsis, once it is as small as it may be. */
  mostWidth?: number;
  canShrink?: boolean;
}

export interface Pen {
  text: (text: string, at: Point, style?: TextStyle) => void;
  /** Muted, as an axis's labels are. */
  note: (text: string, at: Point, align?: TextStyle["align"]) => void;
  /** A symbol, centred on the point. */
  sign: (sign: string, at: Point, colour: string, size?: number) => void;
  /** At the usual size. */
  widthOf: (text: string) => number;
  stroke: (points: Point[], colour: string, width: number, dash?: number[]) => void;
  line: (from: Point, to: Point, colour: string, width: number, dash?: number[]) => void;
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
  orange: "#c2560f",
  red: "#c0341d",
} as const;

const SMALLEST_SIZE = 24;
const EDGE = 8;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

export function createPen(context: SKRSContext2D, numbered: string[]): Pen {
  const trace = (points: Point[]): void => {
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x, y);
  };
  context.textBaseline = "middle";
  context.lineJoin = "round";
  /** Leaves the context set to that font. */
  const measure = (text: string, size = SMALLEST_SIZE, isBold = false): number => {
    context.font = `${size}px ${familiesFor(text, isBold)}`;
    return context.measureText(text).width;
  };
  const pen: Pen = {
    widthOf: (text) => measure(text),
    note: (text, at, align) => pen.text(text, at, { align, colour: COLOURS.muted }),
    sign: (sign, at, colour, size) => pen.text(sign, at, { size, align: "center", colour }),
    line: (from, to, ...style) => pen.stroke([from, to], ...style),
    text: (text, [x, y], style = {}) => {
      const { colour = COLOURS.ink, align = "left", isBold, mostWidth = WIDTH - 2 * EDGE, canShrink } = style;
      let [shown, size] = [text, style.size ?? SMALLEST_SIZE];
      let width = measure(shown, size, isBold);
      while (canShrink && width > mostWidth && size > SMALLEST_SIZE) width = measure(shown, --size, isBold);
      for (let length = text.length - 1; length > 1 && width > mostWidth; length--) {
        shown = clip(text, length);
        width = measure(shown, size, isBold);
      }
      const left = x - width * { left: 0, center: 0.5, right: 1 }[align];
      context.fillStyle = colour;
      // A longer word than English's is moved in from the edge.
      context.fillText(shown, Math.max(Math.min(left, WIDTH - EDGE - width), EDGE), y);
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
      // Isolated, or figures that follow an Urdu name would be drawn before it.
      if (canDraw(text)) return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
      if (!numbered.includes(text)) numbered.push(text);
      return `[${numbered.indexOf(text) + 1}]`;
    },
  };
  return pen;
}

export function drawTitle(pen: Pen, title: string): void {
  pen.text(title, [MARGIN, 46], { size: 34, isBold: true, mostWidth: WIDTH - 2 * MARGIN, canShrink: true });
}
