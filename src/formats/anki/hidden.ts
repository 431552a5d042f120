import { Parser } from "htmlparser2";
import { trimmedParts } from "../../core/text.js";
import { textOfHtml } from "../html.js";

// A template may put a hint or the answer itself on the front, and hide it until it is tapped.

const HIDES = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/** The classes and ids that a style sheet always hides, written as `.hint` and `#back`. */
export function findHiddenSelectors(css: string): Set<string> {
  const rules = css
    .replace(/\/\*.*?\*\//gs, "")
    .replace(/@[^{};]*\{(?:[^{}]*\{[^{}]*\})*\s*\}/g, "")
    .split("}");
  const selectors = rules.flatMap((rule) => {
    const [names = "", style = ""] = rule.split("{");
    return HIDES.test(style) ? trimmedParts(names, ",") : [];
  });
  return new Set(selectors.filter((selector) => /^[.#][\w-]+$/.test(selector)));
}

/** A front with nothing else on it is one that a script reveals, so that is kept whole. */
export function dropHidden(html: string, selectors: ReadonlySet<string>): string {
  if (selectors.size === 0 && !/<details|<button|visibility/i.test(html)) return html;
  let [kept, from, hiddenDepth] = ["", 0, 0];
  const parser: Parser = new Parser({
    onopentag: (name, { id, class: classes = "", style = "" }) => {
      const isHidden =
        /^(details|button)$/.test(name) ||
        HIDES.test(style) ||
        [`#${id}`, ...classes.split(" ").map((own) => `.${own}`)].some((selector) => selectors.has(selector));
      if (isHidden && hiddenDepth === 0) kept += html.slice(from, parser.startIndex);
      if (isHidden || hiddenDepth > 0) hiddenDepth++;
    },
    onclosetag: () => {
      if (hiddenDepth > 0 && --hiddenDepth === 0) from = parser.endIndex + 1;
    },
  });
  parser.end(html);
  kept += html.slice(from);
  return /<img|\[sound:/i.test(kept) || textOfHtml(kept) ? kept : html;
}
