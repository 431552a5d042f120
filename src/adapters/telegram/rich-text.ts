import type { Message, RichBlock, RichBlockListItem, RichText } from "grammy/types";
import { tidy } from "../../core/text.js";

function flattenText(text: RichText | undefined): string {
  if (!text || typeof text === "string") return text ?? "";
  if (Array.isArray(text)) return text.map(flattenText).join("");
  if (text.type === "strikethrough") return "";
  if (text.type === "mathematical_expression") return `\\(${text.expression}\\)`;
  if (text.type === "custom_emoji") return text.alternative_text;
  // Without its sign, 10 to the power of 2 would be 102.
  return "text" in text ? (text.type === "superscript" ? "^" : "") + flattenText(text.text) : "";
}

const isBold = (text: RichText): boolean =>
  Array.isArray(text) ? text.length === 1 && text.every(isBold) : Object(text).type === "bold";

/** Numbers and letters are kept, as an answer may refer to them, and so is bold, which may mark the right choice. */
function flattenItem({ label, blocks, has_checkbox, is_checked }: RichBlockListItem, depth: number): string[] {
  const lead = has_checkbox ? `- [${is_checked ? "x" : " "}]` : /[\p{L}\d]/u.test(label) ? label : "-";
  const [first = "", ...rest] = flattenBlocks(blocks, depth + 1);
  const isMarked = blocks[0]?.type === "paragraph" && isBold(blocks[0].text);
  return [`${"  ".repeat(depth)}${lead} ${isMarked ? `**${first}**` : first}`, ...rest];
}

function flattenBlocks(blocks: readonly RichBlock[] | undefined, depth = 0): string[] {
  return (blocks ?? []).flatMap((block) => {
    switch (block.type) {
      case "list":
        return block.items.flatMap((item) => flattenItem(item, depth));
      case "table":
        return block.cells.map((row) =>
          row.map(({ text, colspan = 1 }) => tidy(flattenText(text)) + "\t".repeat(colspan - 1)).join("\t"),
        );
      case "heading":
        return flattenText(block.text).replace(/^(?!\/)/, `${"#".repeat(block.size)} `);
      case "mathematical_expression":
        return `\\[${block.expression}\\]`;
      case "details":
        return [flattenText(block.summary), ...flattenBlocks(block.blocks, depth)];
      default:
        if ("blocks" in block) return flattenBlocks(block.blocks, depth);
        if ("text" in block) return flattenText(block.text);
        return "caption" in block && block.caption ? flattenText(block.caption.text) : [];
    }
  });
}

/** A list, a table or a checklist is read as it would have been typed: a line an item, with tabs between cells. */
export function readWords({ text, caption, rich_message: rich, checklist }: Message): string {
  const lines = rich ? flattenBlocks(rich.blocks) : (checklist?.tasks.map((task) => task.text) ?? []);
  return text ?? caption ?? lines.join("\n");
}
