import { findMediaTags, tidySide } from "../../parsing/sides.js";
import { textOfHtml } from "../html.js";
import type { FileMedia } from "../import/file-media.js";
import { replaceSources } from "../import/html-media.js";
import { PICTURE_MARK } from "../import/questions/file-question.js";
import type { Macros } from "./macros.js";
import { expandMacros } from "./macros.js";

/** Anki's older markup for LaTeX and its editor's own tag become the delimiters that its cards now use. */
function withDelimiters(html: string): string {
  return html
    .replace(/<anki-mathjax( block="true")?>(.*?)<\/anki-mathjax>/gs, (_, isBlock, tex) =>
      isBlock ? `\\[${tex}\\]` : `\\(${tex}\\)`,
    )
    .replace(/\[(\/?)(\$\$?)\]/g, (_, isEnd, signs) => `\\${(signs === "$" ? "()" : "[]")[isEnd ? 1 : 0]}`)
    .replace(/\[latex\]((?:(?!\[latex\]).)*?)\[\/latex\]/gis, (_, source: string) => readLatexText(source));
}

const MATHS_ENVIRONMENT = /\\begin\{(displaymath|equation|align|gather|eqnarray|multline)(\*?)\}.*?\\end\{\1\2\}/gs;

/** What stands in `[latex]` is a piece of a document, which has its formulas among its words. */
function readLatexText(source: string): string {
  const hasMaths = /\$|\\[([]/.test(source) || source.search(MATHS_ENVIRONMENT) >= 0;
  if (
    !hasMaths &&
    /[\^_]|\\(?!text|emph|underline|item|begin|end|newline|par\b)[a-zA-Z]|\\begin\{\w*matrix/.test(source)
  )
    return `\\(${source}\\)`;
  const pieces = source.split(
    /(\$\$[^$]+\$\$|\$[^$]+\$|\\\[.*?\\\]|\\\(.*?\\\)|\\begin\{(?:displaymath|equation|align|gather|eqnarray|multline).*?\\end\{(?:displaymath|equation|align|gather|eqnarray|multline)\*?\})/s,
  );
  const readFormula = (tex: string): string =>
    tex.startsWith("\\begin")
      ? `\\[${tex.replace(/\\(begin|end)\{displaymath\}/g, "")}\\]`
      : tex.replace(/^\$([^$]+)\$$/, "\\($1\\)");
  const readWords = (words: string): string =>
    words
      .replace(/\\(?:text(?:bf|it|tt|rm|sc)|emph|underline)\{([^{}]*)\}/g, "$1")
      .replace(/\\(begin|end)\{(itemize|enumerate|center)\}|\\\\|\\(newline|par)\b/g, "<br>")
      .replace(/\\item\b/g, "<br>•")
      .replace(/\\([%#_]|&amp;)/g, "$1");
  return pieces.map((piece, index) => (index % 2 ? readFormula(piece) : readWords(piece))).join("");
}

/** A side as it is stored. Whatever of its pictures and sounds is lost leaves `PICTURE_MARK`, and speech leaves nothing. */
export function textOfSide(html: string, media: FileMedia, macros: Macros): string {
  const shown = withDelimiters(html).replace(/<(script|style)\b.*?<\/\1>|<!--.*?-->/gis, "");
  const spoken = shown.replace(
    /\[anki:tts[^\]]*\](?:.*?\[\/anki:tts\])?/gs,
    () => media.lose("", "speech") && LOST_SOUND,
  );
  const tagged = replaceSources(spoken, (name) => {
    const tag = media.tagOf(name);
    return tag === PICTURE_MARK && /\.(mp3|ogg|wav|m4a|opus|flac|3gp|spx)$/i.test(name) ? LOST_SOUND : tag;
  });
  const drawn = tagged.replace(/<svg\b.*?<\/svg>/gis, (svg) => media.tagOf(svg));
  return tidySide(expandMacros(textOfHtml(drawn), macros));
}

const LOST_SOUND = "\ue003";

export const withoutLosses = (side: string): string =>
  tidySide(side.replaceAll(PICTURE_MARK, "").replaceAll(LOST_SOUND, ""));

/** A recording beside a word only says it aloud, and a picture beside an answer only illustrates it. */
export function needsLostMedia(front: string, back: string): boolean {
  const isHeard = front.includes(LOST_SOUND) && /^$|[?:]$|\b(listen|hear)/i.test(withoutLosses(front));
  const isSeen = front.includes(PICTURE_MARK) && findMediaTags(front).length === 0;
  return isHeard || isSeen || (back !== "" && withoutLosses(back) === "");
}
