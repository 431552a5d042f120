import { createCanvas, loadImage } from "@napi-rs/canvas";
import { vi } from "vitest";
import { onCleanup } from "./cleanup.js";
import type { Message } from "./stand-ins/server.js";

const TITLE_HEIGHT = 70;

/** Decodes a reply's picture. Text and axes are dark or grey, and data is in colour: `coloured` holds those pixels. */
export async function inkOf({ file }: Pick<Message, "file">) {
  if (!file) throw new Error("The reply has no picture");
  const image = await loadImage(file.bytes);
  const context = createCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, image.width, image.height);
  const ink = { inTitle: 0, seeThrough: 0, coloured: new Set<number>() };
  for (let pixel = 0; 4 * pixel < data.length; pixel++) {
    const [red, green, blue, alpha] = [data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2], data[4 * pixel + 3]];
    const brightest = Math.max(red, green, blue);
    if (alpha < 255) ink.seeThrough++;
    else if (brightest - Math.min(red, green, blue) > 30) ink.coloured.add(pixel);
    else if (brightest < 100 && pixel < TITLE_HEIGHT * image.width) ink.inTitle++;
  }
  return ink;
}

/** Notes where each text is drawn until the test ends. */
export function watchLettering() {
  const prototype = Object.getPrototypeOf(createCanvas(1, 1).getContext("2d"));
  const { fillText } = prototype;
  const texts = [];
  const watched = vi.spyOn(prototype, "fillText").mockImplementation(function (text, left, middle) {
    const { width, actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = this.measureText(text);
    const [right, top, bottom] = [left + width, middle - above, middle + below];
    const isOutside = left < 0 || right > this.canvas.width || top < 0 || bottom > this.canvas.height;
    texts.push({ text, left, right, top, bottom, isOutside, canvas: this.canvas });
    fillText.call(this, text, left, middle);
  });
  onCleanup(() => watched.mockRestore());
  const words = () => texts.filter(({ text }) => /[\p{L}\d]/u.test(text));
  const overlaps = (a, b) =>
    a !== b && a.canvas === b.canvas && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return {
    drawn: () => words().map(({ text }) => text),
    /** Words that are cut short, run off the picture, or touch others. */
    faults: () =>
      words().flatMap((one, _, all) =>
        one.text.endsWith("…") || one.isOutside || all.some((other) => overlaps(one, other)) ? one.text : [],
      ),
  };
}
