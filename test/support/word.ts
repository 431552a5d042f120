import { strToU8, zipSync } from "fflate";

/** A run of text. `properties` is raw XML, such as `<w:b/>`. */
export const run = (text: string, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

export const bold = (text: string) => run(text, "<w:b/>");

/** `content` is text, or runs as raw XML. List 1 has numbers and then letters, and list 2 has bullets. */
export function paragraph(content: string, { style = "", list = 0, level = 0 } = {}) {
  const numbering = list ? `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>` : "";
  const properties = `<w:pPr>${style && `<w:pStyle w:val="${style}"/>`}${numbering}</w:pPr>`;
  return `<w:p>${properties}${content.startsWith("<") ? content : run(content)}</w:p>`;
}

export const table = (rows: string[][]) =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`).join("")}</w:tbl>`;

const level = (index: number, format: string, text: string) =>
  `<w:lvl w:ilvl="${index}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;

const NUMBERING = `<w:numbering>
  <w:abstractNum w:abstractNumId="7">${level(0, "decimal", "%1.")}${level(1, "lowerLetter", "%2)")}</w:abstractNum>
  <w:abstractNum w:abstractNumId="8">${level(0, "bullet", "•")}${level(1, "bullet", "o")}</w:abstractNum>
  <w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="8"/></w:num>
</w:numbering>`;

/** Word names a style's id in the user's language, and its name in English. */
const STYLES = `<w:styles>${[1, 2].map((depth) => `<w:style w:styleId="Ttulo${depth}"><w:name w:val="heading ${depth}"/></w:style>`).join("")}</w:styles>`;

export const wordXml = (body: string) =>
  `<?xml version="1.0"?><w:document><w:body>${body}<w:sectPr/></w:body></w:document>`;

export function zipWord(xml: string, others = {}) {
  const parts = { document: xml, numbering: NUMBERING, styles: STYLES };
  const entries = Object.entries(parts).map(([name, text]) => [`word/${name}.xml`, strToU8(text)]);
  return Buffer.from(zipSync({ ...Object.fromEntries(entries), ...others }, { level: 1 }));
}

export const docx = (...blocks: string[]) => zipWord(wordXml(blocks.join("")));
