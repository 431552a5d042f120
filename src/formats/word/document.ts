import { strFromU8 } from "fflate";
import { raiseText } from "../html.js";
import type { ZipEntries } from "../import/archives.js";
import type { FileMedia } from "../import/file-media.js";
import { EQUATION_MARK } from "../import/questions/file-question.js";
import type { XmlElement } from "../xml.js";
import { eachElementAt, findChild, findChildren } from "../xml.js";
import { writeEquation } from "./equations.js";
import { isOn, readStyles, settingOf } from "./styles.js";

export interface WordParagraph {
  text: string;
  /** The same, with two stars on each side of whatever is bold, underlined, highlighted, red or green. */
  emphasised: string;
  headingDepth?: number;
  /** Of an item of a list, as Word would print it. */
  label?: string;
  listLevel: number;
}

export interface WordTable {
  rows: WordParagraph[][][];
}

export interface WordDocument {
  blocks: (WordParagraph | WordTable)[];
  lostEquationCount: number;
}

interface Run {
  text: string;
  isEmphasised: boolean;
}

/** The letters and signs of the Symbol font that science questions use, and Wingdings' ticks, by their codes. */
const SYMBOLS: Record<string, string> = {
  ...Object.fromEntries([..."αβχδεφγηιϕκλμνοπθρστυϖωξψζ"].map((letter, index) => [`symbol ${0x61 + index}`, letter])),
  ...Object.fromEntries(
    "44Δ 57Ω 53Σ 2d− a3≤ b3≥ b0° b1± b4× b8÷ b9≠ bb≈ ae→ ac← ab↔ d6√ a5∞ b7•"
      .split(" ")
      .map((pair) => [`symbol ${Number.parseInt(pair.slice(0, 2), 16)}`, pair.slice(2)]),
  ),
  "wingdings 252": "✓",
  "wingdings 254": "✓",
  "wingdings 251": "✗",
  "wingdings 168": "☐",
  "wingdings 224": "→",
};

const holds = (element: XmlElement, isWanted: (inner: XmlElement) => boolean): boolean =>
  isWanted(element) || element.children.some((child) => holds(child, isWanted));

function isRedOrGreen(colour = ""): boolean {
  const [red = 0, green = 0, blue = 0] = Buffer.from(colour, "hex");
  return red > 2 * Math.max(green, blue) + 60 || green > 1.5 * Math.max(red, blue) + 30;
}

function findPictureId(element: XmlElement): string | undefined {
  const own = { "a:blip": element.attributes["r:embed"], "v:imagedata": element.attributes["r:id"] }[element.name];
  return own ?? element.children.map(findPictureId).find(Boolean);
}

/** The document's pictures, each named by the id that its text calls it by. */
export function listWordPictures(entries: ZipEntries): [id: string, read: () => Uint8Array][] {
  const pictures: [string, () => Uint8Array][] = [];
  eachElementAt(
    strFromU8(entries["word/_rels/document.xml.rels"] ?? new Uint8Array()),
    1,
    ({ attributes: { Id = "", Target = "" } }) => {
      const bytes = /(^|\/)media\//.test(Target) && entries[`word/${Target.replace(/^\/word\//, "")}`];
      if (bytes) pictures.push([Id, () => bytes]);
    },
  );
  return pictures;
}

export function readWordDocument(entries: ZipEntries, media: FileMedia): WordDocument {
  const { lookOf, nextLabel } = readStyles(entries);
  const document: WordDocument = { blocks: [], lostEquationCount: 0 };

  function loseEquation(): string {
    document.lostEquationCount++;
    return EQUATION_MARK;
  }

  function readRunPart(part: XmlElement): string {
    const { name, attributes } = part;
    if (name === "w:t") return part.text;
    if (name === "w:tab") return "\t";
    if (name === "w:br" || name === "w:cr") return "\n";
    if (name === "w:noBreakHyphen") return "-";
    if (name === "w:sym")
      return (
        SYMBOLS[`${attributes["w:font"]?.toLowerCase()} ${Number.parseInt(attributes["w:char"] ?? "", 16) % 256}`] ??
        loseEquation()
      );
    if (holds(part, (inner) => /^(Equation|MathType)/.test(inner.attributes.ProgID ?? ""))) return loseEquation();
    if (!holds(part, (inner) => /^(a:blip|v:imagedata|c:chart|pic:pic)$/.test(inner.name))) return "";
    const id = findPictureId(part);
    return id ? media.tagOf(id) : media.lose(`chart ${document.blocks.length}`, "unreadable");
  }

  function readRuns(element: XmlElement, isBoldStyle: boolean): Run[] {
    if (element.name === "m:oMath") return [{ text: writeEquation(element) ?? loseEquation(), isEmphasised: false }];
    if (/^w:(del|moveFrom|pPr)$|^mc:Fallback$/.test(element.name)) return [];
    if (element.name !== "w:r") return element.children.flatMap((child) => readRuns(child, isBoldStyle));
    const properties = findChild(element, "w:rPr");
    if (isOn(properties, "w:vanish")) return [];
    const typed = element.children.map((part) => (part === properties ? "" : readRunPart(part))).join("");
    const font = findChild(properties, "w:rFonts")?.attributes["w:ascii"]?.toLowerCase();
    const plain =
      font === "symbol" || font === "wingdings"
        ? typed.replace(/./g, (sign) => SYMBOLS[`${font} ${sign.charCodeAt(0) % 256}`] ?? sign)
        : typed;
    const place = settingOf(properties, "w:vertAlign");
    const text =
      /^su/.test(place ?? "") && plain.trim() ? raiseText(plain, place === "subscript" ? "sub" : "sup") : plain;
    const isBold =
      isOn(properties, "w:b") ?? (isBoldStyle || (findChild(properties, "w:rStyle") && lookOf(properties).isBold));
    const isMarked = isOn(properties, "w:highlight") || isOn(properties, "w:u");
    return [{ text, isEmphasised: Boolean(isBold || isMarked || isRedOrGreen(settingOf(properties, "w:color"))) }];
  }

  function readParagraph(element: XmlElement): WordParagraph {
    const { headingDepth, listId, listLevel = 0, isBold = false } = lookOf(findChild(element, "w:pPr"));
    const runs = readRuns(element, isBold && !headingDepth);
    const text = runs.map((run) => run.text).join("");
    const label = listId && text.trim() ? nextLabel(listId, listLevel) : undefined;
    return { text, emphasised: emphasise(runs), headingDepth, label, listLevel };
  }

  function readBlocks(element: XmlElement): WordDocument["blocks"] {
    if (element.name === "w:p") return [readParagraph(element)];
    if (element.name !== "w:tbl")
      return /^w:(del|sectPr)$/.test(element.name) ? [] : element.children.flatMap(readBlocks);
    const rows = findChildren(element, "w:tr").map((row) =>
      findChildren(row, "w:tc").flatMap((cell) => {
        const span = Math.min(Number(settingOf(findChild(cell, "w:tcPr"), "w:gridSpan")) || 1, 63);
        return [
          cell.children.flatMap(readBlocks).flatMap((block) => ("rows" in block ? block.rows.flat(2) : [block])),
          ...Array.from({ length: span - 1 }, () => []),
        ];
      }),
    );
    return [{ rows }];
  }

  eachElementAt(strFromU8(entries["word/document.xml"] ?? new Uint8Array()), 2, (element) => {
    for (const block of readBlocks(element)) document.blocks.push(block);
  });
  return document;
}

/** Word cuts a bold phrase into as many runs as it likes, and the spaces between them may not be bold. */
function emphasise(runs: Run[]): string {
  return runs
    .map(({ text, isEmphasised }) => (isEmphasised ? text.replace(/\S(?:[^\n\t]*\S)?/g, "\ue001$&\ue002") : text))
    .join("")
    .replace(/\ue002( *)\ue001/g, "$1")
    .replace(/[\ue001\ue002]/g, "**");
}
