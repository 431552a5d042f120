import { createRequire } from "node:module";

const pathOf = (file: string): string => createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${file}.ttf`);

/** The font ships with the product, so that a picture is the same on a server with none installed. */
export function fontFiles(): [regular: string, bold: string] {
  return [pathOf("DejaVuSans"), pathOf("DejaVuSans-Bold")];
}

export type CanDraw = (text: string) => boolean;

/** A canvas draws a box for a missing glyph and says nothing, so the fonts themselves are asked. */
export async function loadCanDraw(): Promise<CanDraw> {
  const { openSync } = await import("fontkit");
  const fonts = fontFiles().flatMap((path) => {
    const opened = openSync(path);
    return "fonts" in opened ? opened.fonts : opened;
  });
  return (text) =>
    [...text].every((sign) => fonts.every((font) => font.hasGlyphForCodePoint(sign.codePointAt(0) ?? 0)));
}
