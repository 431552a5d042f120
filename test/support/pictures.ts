import { createCanvas, loadImage } from "@napi-rs/canvas";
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
