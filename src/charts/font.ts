import { createRequire } from "node:module";
import { COVERED_RANGES } from "./font-coverage.js";

interface Font {
  family: string;
  file: string;
}

/** Chinese, Japanese and Korean are left out, as each would add tens of megabytes to the install. */
const EXTRA_SCRIPTS = ["arabic", "devanagari", "bengali"];

const { resolve } = createRequire(import.meta.url);

/**
 * Fonts ship with the product, so that a picture is the same on a server with none installed. Each file is a family of
 * its own, as the library would take both weights of one family for its bold.
 */
function fontsOf(isBold: boolean): Font[] {
  const weight = isBold ? 700 : 400;
  return [
    { family: `Ebbing ${weight}`, file: `dejavu-fonts-ttf/ttf/DejaVuSans${isBold ? "-Bold" : ""}.ttf` },
    ...EXTRA_SCRIPTS.map((script) => ({
      family: `Ebbing ${script} ${weight}`,
      file: `@fontsource/noto-sans-${script}/files/noto-sans-${script}-${script}-${weight}-normal.woff2`,
    })),
  ];
}

export function fontFiles(): { family: string; path: string }[] {
  return [...fontsOf(false), ...fontsOf(true)].map(({ family, file }) => ({ family, path: resolve(file) }));
}

/** DejaVu has only some of Urdu's letters, and a word drawn from two fonts would not join up. */
export function familiesFor(text: string, isBold: boolean): string {
  const families = fontsOf(isBold).map(({ family }) => `"${family}"`);
  return (/\p{Script=Arabic}/u.test(text) ? families.reverse() : families).join();
}

const COVERED = new RegExp(`^[${COVERED_RANGES.replace(/\w+/g, "\\u{$&}").replace(/\s/g, "")}]*$`, "u");

/** A canvas draws a box for a missing glyph and says nothing, so each text is checked first. */
export const canDraw = (text: string): boolean => COVERED.test(text);
