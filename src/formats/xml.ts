import { Parser } from "htmlparser2";
import { type Refusal, refusal } from "../core/refusal.js";

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** Its own text, without its children's. */
  text: string;
}

// Parsing takes about a second for a million tags, and a file past these must be refused within two.
const MOST_TAGS = 1_000_000;
const DEEPEST = 100;

export const findChild = (parent: XmlElement | undefined, name: string): XmlElement | undefined =>
  parent?.children.find((child) => child.name === name);

export const findChildren = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  parent?.children.filter((child) => child.name === name) ?? [];

/** Hands over each element that lies `depth` levels below the root, and keeps none, as a whole tree would not fit in memory. */
export function eachElementAt(xml: string, depth: number, visit: (element: XmlElement) => void): void {
  let tagCount = 0;
  for (let at = xml.indexOf("<"); at >= 0; at = xml.indexOf("<", at + 1))
    if (++tagCount > MOST_TAGS) throw refusal("file.tooComplex");

  const damaged = (): Refusal => refusal("file.damaged");
  // A file that was cut short is refused before any time goes on reading it.
  const [, root, slash] = /^(?:\s|<\?[^>]*>)*<([\w:]+)[^>]*?(\/?)>/.exec(xml) ?? [];
  if (root && !slash && xml.lastIndexOf(`</${root}`) < 0) throw damaged();
  const open: XmlElement[] = [];
  const parser: Parser = new Parser(
    {
      onopentag: (name, attributes) => {
        const element = { name, attributes, children: [], text: "" };
        if (open.length > depth) open.at(-1)?.children.push(element);
        if (open.push(element) > DEEPEST) throw damaged();
      },
      ontext: (text) => {
        const element = open.at(-1);
        if (element && open.length > depth) element.text += text;
      },
      onclosetag: (_, isImplied) => {
        // The parser closes whatever a file leaves open, and reports an empty element in the same way.
        if (isImplied && (hasEnded || xml[parser.endIndex - 1] !== "/")) throw damaged();
        const element = open.pop();
        if (element && open.length === depth) visit(element);
      },
    },
    { xmlMode: true },
  );
  let hasEnded = false;
  parser.write(xml);
  hasEnded = true;
  parser.end();
}
