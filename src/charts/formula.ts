// MathJax is large, so only the drawing process loads this.
import { MathJaxMhchemFontExtension } from "@mathjax/mathjax-mhchem-font-extension/js/svg.js";
import { liteAdaptor } from "@mathjax/src/js/adaptors/liteAdaptor.js";
import { RegisterHTMLHandler } from "@mathjax/src/js/handlers/html.js";
import { GAP } from "../parsing/sides.js";
import "@mathjax/src/js/input/tex/ams/AmsConfiguration.js";
import "@mathjax/src/js/input/tex/base/BaseConfiguration.js";
import "@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js";
import "@mathjax/src/js/input/tex/braket/BraketConfiguration.js";
import "@mathjax/src/js/input/tex/cancel/CancelConfiguration.js";
import "@mathjax/src/js/input/tex/color/ColorConfiguration.js";
import "@mathjax/src/js/input/tex/configmacros/ConfigMacrosConfiguration.js";
import "@mathjax/src/js/input/tex/gensymb/GensymbConfiguration.js";
import "@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js";
import "@mathjax/src/js/input/tex/mhchem/MhchemConfiguration.js";
import "@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js";
import { TeX } from "@mathjax/src/js/input/tex.js";
import { mathjax } from "@mathjax/src/js/mathjax.js";
import { SVG } from "@mathjax/src/js/output/svg.js";

export interface DrawnFormula {
  svg: string;
  width: number;
  height: number;
  /** How far it reaches above the line that the words stand on. */
  ascent: number;
}

/** MathJax measures in thousandths of the text's size. */
const UNITS = 1_000;
const SMALLEST_SCALE = 0.45;
const TALLEST = 1_500;

mathjax.asyncLoad = (name: string) => import(name);
const adaptor = liteAdaptor();
RegisterHTMLHandler(adaptor);

const TEX_OPTIONS = {
  packages: "base ams boldsymbol braket cancel color configmacros gensymb mathtools mhchem textmacros".split(" "),
  // Decks take these for granted.
  macros: {
    bm: ["\\boldsymbol{#1}", 1],
    require: ["", 1],
    abs: ["\\left|#1\\right|", 1],
    norm: ["\\left\\|#1\\right\\|", 1],
    dv: ["\\frac{d#1}{d#2}", 2],
    pdv: ["\\frac{\\partial #1}{\\partial #2}", 2],
    dd: "\\mathrm{d}",
    si: ["\\mathrm{#1}", 1],
    SI: ["#1\\,\\mathrm{#2}", 2],
    ...Object.fromEntries([..."NZQRC"].map((set) => [set, `\\mathbb{${set}}`])),
  },
  formatError: (_: unknown, error: Error) => {
    throw error;
  },
};
const output = new SVG({ fontCache: "none", displayOverflow: "linebreak", linebreaks: { inline: false } });
output.addExtension(MathJaxMhchemFontExtension);

/** Undefined for TeX that is bad, too large to read, or in a script that the font lacks. */
export async function drawFormula(tex: string, size: number, widest: number): Promise<DrawnFormula | undefined> {
  // A numbered formula takes the whole width of a page, which a picture has not got.
  const source = tex
    .replaceAll(GAP.start, "{\\boxed{")
    .replaceAll(GAP.end, "}}")
    .replace(/\\tag\*?\{([^{}]*)\}/g, "\\qquad\\text{($1)}")
    .replace(/\{multline\*?\}/g, "{gathered}");
  // TeX keeps what a formula defines, and one student's formula must not change another's.
  const document = mathjax.document("", { InputJax: new TeX(TEX_OPTIONS), OutputJax: output });
  const node = await document
    .convertPromise(source, { display: true, em: size, ex: 0.442 * size, containerWidth: widest })
    .catch(() => undefined);
  const svg = node && adaptor.serializeXML(adaptor.firstChild(node) as typeof node);
  const [, top = 0, across = 0, down = 0] = (/^<svg[^>]* viewBox="([^"]+)"/.exec(svg ?? "")?.[1] ?? "")
    .split(" ")
    .map((figure) => (Number(figure) * size) / UNITS);
  const scale = Math.min(1, widest / across);
  if (!svg || !(across > 0 && down > 0) || scale < SMALLEST_SCALE || down > TALLEST || svg.includes("<text"))
    return undefined;
  const [width, height] = [Math.ceil(across * scale), Math.ceil(down * scale)];
  return {
    width,
    height,
    ascent: -top * scale,
    svg: svg
      .replace(/ width="[^"]*" height="[^"]*"/, ` width="${width}" height="${height}"`)
      // Without MathJax's style sheet, a table's rules would be a black box.
      .replace(/ data-(line|frame)=/g, ' stroke-width="70" fill="none"$&'),
  };
}
