import { raiseText } from "../html.js";
import type { XmlElement } from "../xml.js";
import { findChild, findChildren } from "../xml.js";

const grouped = (text: string): string => (/^[\d.]+$|^\p{L}$|^\([^()]*\)$/u.test(text) ? text : `(${text})`);

/** Undefined for what cannot be written on one line, such as a matrix or an integral with limits. */
export function writeEquation(element: XmlElement): string | undefined {
  let isLost = false;

  function write(node: XmlElement | undefined): string {
    if (!node || node.name.endsWith("Pr")) return "";
    const part = (name: string): string => write(findChild(node, `m:${name}`));
    const raised = (place: "sup" | "sub"): string => raiseText(part(place), place);
    const sign = (name: string, usual: string): string =>
      findChild(findChild(node, "m:dPr"), `m:${name}`)?.attributes["m:val"] ?? usual;
    switch (node.name.slice(2)) {
      case "t":
        return node.text;
      case "f":
        isLost ||= findChild(findChild(node, "m:fPr"), "m:type")?.attributes["m:val"] === "noBar";
        return `(${grouped(part("num"))}/${grouped(part("den"))})`;
      case "sSup":
        return part("e") + raised("sup");
      case "sSub":
        return part("e") + raised("sub");
      case "sSubSup":
        return part("e") + raised("sub") + raised("sup");
      case "sPre":
        return raised("sup") + raised("sub") + part("e");
      case "rad":
        return `${part("deg") && raiseText(part("deg"), "sup")}√${grouped(part("e"))}`;
      case "d":
        return (
          sign("begChr", "(") + findChildren(node, "m:e").map(write).join(sign("sepChr", "|")) + sign("endChr", ")")
        );
      case "func":
        return `${part("fName")} ${grouped(part("e"))}`;
      case "del":
        return "";
      default:
        isLost ||=
          !/^(oMath|oMathPara|r|e|num|den|sup|sub|deg|fName|box|ins|bookmark\w+|proofErr|br|lastRenderedPageBreak)$/.test(
            node.name.slice(2),
          );
        return node.children.map(write).join("");
    }
  }

  const text = write(element);
  // A fraction needs its brackets only beside something else.
  const isLoneFraction = /^\((\([^()]*\)|[^()/]+)\/(\([^()]*\)|[^()/]+)\)$/.test(text);
  return isLost ? undefined : isLoneFraction ? text.slice(1, -1) : text;
}
