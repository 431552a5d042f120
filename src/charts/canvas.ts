import { setImmediate as nextTurn } from "node:timers/promises";
import type { PngEncodeOptions } from "@napi-rs/canvas";
import PQueue from "p-queue";
import { fontFiles } from "./font.js";
import { type Key, layOutLegend } from "./legend.js";
import { COLOURS, createPen, type Pen, WIDTH } from "./pen.js";

export interface Picture {
  name: string;
  bytes: Uint8Array;
  /** Labels that the font lacks, in the order of the numbers drawn in their place. */
  numbered: string[];
}

/** Flat colours and text come out about a quarter smaller, in half the time, under the PNG filter that is called None. */
export const UNFILTERED: PngEncodeOptions = { filters: 0x08 };

/** Each picture holds megabytes while it is encoded. */
const drawing = new PQueue({ concurrency: 2 });
type Tools = Pick<typeof import("@napi-rs/canvas"), "createCanvas" | "loadImage">;

let tools: Promise<Tools> | undefined;

export function loadDrawingTools(): Promise<Tools> {
  tools ??= loadTools();
  return tools;
}

/** Loaded with the first picture, as most runs draw none, and a font a turn, so that other people's commands get in. */
async function loadTools(): Promise<Tools> {
  // Only the fonts that ship are used, and the system's would take megabytes.
  process.env.DISABLE_SYSTEM_FONTS_LOAD = "1";
  // The library's allocator would take memory in pages of 2 MB, and use little of each.
  process.env.MIMALLOC_ALLOW_THP = "0";
  const { createCanvas, loadImage, GlobalFonts } = await import("@napi-rs/canvas");
  for (const { path, family } of fontFiles()) {
    await nextTurn();
    GlobalFonts.registerFromPath(path, family);
  }
  return { createCanvas, loadImage };
}

/** The legend is added below `height`. The paper is opaque, so that it reads the same in a light and a dark theme. */
export function drawPicture(
  name: string,
  { height, keys = [] }: { height: number; keys?: readonly Key[] },
  draw: (pen: Pen) => void,
): Promise<Picture> {
  return drawing.add(async () => {
    const { createCanvas } = await loadDrawingTools();
    // Drawing takes a turn of its own, apart from the work that gathered the figures.
    await nextTurn();
    const legend = layOutLegend(keys, createPen(createCanvas(1, 1).getContext("2d"), []).widthOf);
    const canvas = createCanvas(WIDTH, height + legend.height);
    const context = canvas.getContext("2d");
    context.fillStyle = COLOURS.paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    const numbered: string[] = [];
    const pen = createPen(context, numbered);
    draw(pen);
    legend.draw(pen, height);
    const bytes = await canvas.encode("png", UNFILTERED);
    // Frees its pixels now, which the collector would leave for many pictures more.
    canvas.width = 1;
    return { name: `${name}.png`, bytes, numbered };
  });
}
