import { strFromU8 } from "fflate";
import type { ZipEntries } from "../import/archives.js";
import type { XmlElement } from "../xml.js";
import { eachElementAt, findChild, findChildren } from "../xml.js";

/** What a style, or a paragraph's own properties, say about it. */
export interface Look {
  /** From 1. */
  headingDepth?: number;
  listId?: string;
  listLevel?: number;
  isBold?: boolean;
}

export interface WordStyles {
  lookOf: (properties: XmlElement | undefined) => Look;
  /** The label that Word would print before the next item of a list. */
  nextLabel: (listId: string, level: number) => string | undefined;
}

export const settingOf = (parent: XmlElement | undefined, name: string): string | undefined =>
  findChild(parent, name)?.attributes["w:val"];

/** Undefined where the properties do not say. */
export function isOn(properties: XmlElement | undefined, name: string): boolean | undefined {
  return findChild(properties, name) && !/^(0|false|off|none)$/.test(settingOf(properties, name) ?? "");
}

function listElements(bytes: Uint8Array | undefined): XmlElement[] {
  const elements: XmlElement[] = [];
  if (bytes) eachElementAt(strFromU8(bytes), 1, (element) => elements.push(element));
  return elements;
}

function writeCount(count: number, format: string): string {
  const letters = /Letter/.test(format)
    ? "abcdefghijklmnopqrstuvwxyz"
    : /russian/.test(format)
      ? "абвгдежзиклмнопрстуфхцчшщыэюя"
      : "";
  const romans = /Roman/.test(format) ? "i ii iii iv v vi vii viii ix x".split(" ") : [];
  const text = letters[count - 1] ?? romans[count - 1] ?? String(count);
  return /upper/i.test(format) ? text.toUpperCase() : text;
}

export function readStyles(entries: ZipEntries): WordStyles {
  const styles = new Map(
    listElements(entries["word/styles.xml"]).map((style) => [style.attributes["w:styleId"], style]),
  );
  const numbering = listElements(entries["word/numbering.xml"]);
  const byId = (name: string, id: string) =>
    new Map(numbering.filter((element) => element.name === name).map((element) => [element.attributes[id], element]));
  const [lists, designs] = [byId("w:num", "w:numId"), byId("w:abstractNum", "w:abstractNumId")];
  const counts = new Map<string | undefined, number[]>();
  const begun = new Set<string>();

  function lookOf(
    properties: XmlElement | undefined,
    styleId = settingOf(properties, "w:pStyle") ?? settingOf(properties, "w:rStyle"),
    depth = 0,
  ): Look {
    const style = styleId && depth < 5 ? styles.get(styleId) : undefined;
    const inherited = style ? lookOf(findChild(style, "w:pPr"), settingOf(style, "w:basedOn") ?? "", depth + 1) : {};
    const name = settingOf(style, "w:name") ?? styleId ?? "";
    const outline = Number(settingOf(properties, "w:outlineLvl") ?? 9);
    const list = findChild(properties, "w:numPr");
    const namedDepth = /^title$/i.test(name) ? 1 : Number(/^heading ?(\d)$/i.exec(name)?.[1]) + 1;
    return {
      headingDepth: outline < 9 ? outline + 2 : namedDepth || inherited.headingDepth,
      listId: settingOf(list, "w:numId") ?? inherited.listId,
      listLevel: Number(settingOf(list, "w:ilvl") ?? inherited.listLevel ?? 0),
      isBold: isOn(findChild(style, "w:rPr"), "w:b") ?? (/^strong$/i.test(name) || inherited.isBold),
    };
  }

  function nextLabel(listId: string, level: number): string | undefined {
    if (listId === "0" || !(level >= 0 && level < 9)) return undefined;
    const list = lists.get(listId);
    const designId = settingOf(list, "w:abstractNumId");
    const atLevel = (parent: XmlElement | undefined, name: string, index: number) =>
      findChildren(parent, name).find(({ attributes }) => Number(attributes["w:ilvl"]) === index);
    const levelAt = (index: number) => {
      const own =
        findChild(atLevel(list, "w:lvlOverride", index), "w:lvl") ?? atLevel(designs.get(designId), "w:lvl", index);
      return {
        format: settingOf(own, "w:numFmt") ?? "bullet",
        pattern: settingOf(own, "w:lvlText") ?? `%${index + 1}.`,
        start: Number(settingOf(own, "w:start") ?? 1),
      };
    };
    const { format, pattern, start } = levelAt(level);
    if (format === "bullet") return "-";
    // Lists of one design share their counts, unless one says that it starts again.
    const restart = begun.has(`${listId} ${level}`)
      ? undefined
      : settingOf(atLevel(list, "w:lvlOverride", level), "w:startOverride");
    begun.add(`${listId} ${level}`);
    const own = (counts.get(designId) ?? []).slice(0, level + 1);
    own[level] = restart ? Number(restart) : (own[level] ?? start - 1) + 1;
    counts.set(designId, own);
    return pattern
      .slice(0, 40)
      .replace(/%(\d)/g, (_, place) => writeCount(own[place - 1] ?? 1, levelAt(place - 1).format));
  }

  return { lookOf, nextLabel };
}
