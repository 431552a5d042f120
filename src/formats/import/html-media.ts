import { unescape as unescapeUrl } from "node:querystring";
import { textOfHtml } from "../html.js";

/** The pictures and sounds that a text holds as addresses of their own content, each named by its address. */
export function findInlineMedia(html: string): [name: string, read: () => Uint8Array][] {
  return Array.from(html.matchAll(/data:(?:image|audio)\/[\w+.-]+;base64,([\w+/=]+)/g), ([name, data = ""]) => [
    name,
    () => Buffer.from(data, "base64"),
  ]);
}

const SOURCE =
  /<(?:img|audio|video|source|object|embed)\b[^<>]*?\b(?:src|data)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))[^<>]*>|\[sound:([^\]]+)\]/gi;

/** Puts each picture's or sound's tag in place of its markup. */
export function replaceSources(html: string, tagOf: (name: string) => string): string {
  return html.replace(SOURCE, (markup: string, ...names: (string | undefined)[]) => {
    const name = names.slice(0, 4).find((own) => own !== undefined) ?? "";
    if (!name || /display: ?none/i.test(markup)) return "";
    const text = name.includes("&") ? textOfHtml(name) : name;
    return tagOf(name.startsWith("data:") ? name : normaliseMediaName(text));
  });
}

/** A program may or may not have escaped a name, and may have spelt its accents in either way. */
export function normaliseMediaName(name: string): string {
  return unescapeUrl(name.replace(/^@@PLUGINFILE@@\/|\?time=\d+$/g, "")).normalize("NFC");
}
