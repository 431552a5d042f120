import { LIMITS } from "../../core/limits.js";
import { trimmedParts } from "../../core/text.js";
import { clozeNumbers, renderCloze } from "../../parsing/cloze.js";
import { textOfHtml } from "../html.js";

export interface Template {
  front: string;
  back: string;
}

const ANSWER_RULE = /<hr\s[^>]*id=["']?answer["']?[^>]*>/i;
const FURIGANA = / ?([^ >[\]]{1,50})\[(?!sound:)([^\]]{1,50})\]/g;
/** Far past what could be kept, so that a template that repeats a long field is not worked through. */
const LONGEST_HTML = 20 * LIMITS.sideLength;

/** A logo or an icon is on every card of its kind, and is no part of any. */
const DECORATION = /<img\s[^<>{]*src=["']?(?:_|https?:)[^<>{]*>/gi;

/** Leaves what a template shows of its own card. Above the answer's rule, that is whatever the front did not show. */
export function trimTemplate(template: Template): Template {
  // A script turns these templates' preformatted text into ordinary paragraphs.
  const isMarkdown = /katex|markdown|showdown/i.test(template.front);
  const [front = "", back = ""] = [template.front, template.back].map((html) =>
    (isMarkdown ? html.replace(/<(\/?)pre\b/gi, "<$1div") : html).replace(DECORATION, ""),
  );
  const [above = "", ...below] = back.split(ANSWER_RULE);
  if (below.length === 0 || above.includes("<%")) return { front, back };
  const tags = (above.replace(/<script\b.*?<\/script>/gis, "").match(/\{\{[^{}]*\}\}/g) ?? []).filter(
    (tag) => /cloze:|^\{\{[#^/]/.test(tag) || !(front.includes(tag) || /FrontSide|Tags|[dD]eck|type:|tts/.test(tag)),
  );
  return { front, back: [...tags, ...below].join("<br>") };
}

/** The two sides of a card as HTML, the back without the front. `number` counts a cloze's gaps from 1. */
export function renderCard(template: Template, fields: ReadonlyMap<string, string>, number: number): Template {
  const back = render(template.back, fields, number, false);
  return { front: render(template.front, fields, number, true), back: back.split(ANSWER_RULE).at(-1) ?? "" };
}

function render(source: string, fields: ReadonlyMap<string, string>, number: number, isFront: boolean): string {
  const [, rest] = /^\s*\{\{=<% %>=\}\}(.*)$/s.exec(source) ?? [];
  const pieces = rest === undefined ? source.split(/\{\{([^{}]*)\}\}/) : rest.split(/<%([^%]*)%>/);
  const isFilled = (name: string): boolean =>
    name === `c${number}` || /\S/.test((fields.get(name) ?? "").replace(/<\/?(br|div) ?\/?>|&nbsp;/gi, ""));
  const conditions: boolean[] = [];
  let html = "";
  for (const [index, piece] of pieces.entries()) {
    const tag = index % 2 ? piece.trim() : undefined;
    if (tag?.startsWith("/")) conditions.pop();
    else if (tag && /^[#^]/.test(tag))
      conditions.push(isFilled(tag.slice(1).trim()) === tag.startsWith("#") && (conditions.at(-1) ?? true));
    else if (conditions.at(-1) ?? true) html += tag === undefined ? piece : filtered(tag, fields, number, isFront);
    if (html.length > LONGEST_HTML) break;
  }
  return html;
}

/** Filters apply from the field outwards. What Anki hides until it is asked for is left off the front. */
function filtered(tag: string, fields: ReadonlyMap<string, string>, number: number, isFront: boolean): string {
  const [name = "", ...filters] = trimmedParts(tag, ":").reverse();
  if (filters.some((filter) => filter.startsWith("tts"))) return "[anki:tts]";
  if (filters.includes("type") && (isFront || filters.includes("cloze"))) return "";
  if (filters.includes("hint") && isFront) return "";
  return filters.reduce((text, filter) => {
    if (filter.startsWith("cloze"))
      return clozeNumbers(text).includes(number) ? renderCloze(text, number)[isFront ? "front" : "back"] : "";
    if (filter === "text") return textOfHtml(text).replaceAll("<", "&lt;");
    const reading = { kanji: "$1", kana: "$2", furigana: "$1($2)" }[filter];
    return typeof reading === "string" ? text.replace(FURIGANA, reading) : text;
  }, fields.get(name)?.slice(0, LONGEST_HTML) ?? "");
}
