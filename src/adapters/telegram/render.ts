import type { InlineKeyboardMarkup } from "grammy/types";
import { isolated, type Reply, type Span, textOf } from "../../chat/reply.js";

export interface TelegramMessage {
  text: string;
  parse_mode: "HTML";
  link_preview_options: { is_disabled: true };
  reply_markup?: InlineKeyboardMarkup;
}

/** Telegram finds mentions, tags, commands and addresses in any text but code, however it is escaped. */
const AUTO_LINKED =
  /[@#$][\p{L}\p{N}_]|(?<![\p{L}\p{N}_])\/[a-z\d_]|[\p{L}\p{N}]\.\p{L}{2}|:\/\/|\d\.\d+\.\d+\.\d|\d{7}/iu;

const escaped = (text: string): string =>
  text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;").replace(/"/g, "&quot;");

const code = (text: string): string => `<code>${escaped(text)}</code>`;

function renderSpan(span: Span, botSuffix: string): string {
  if (typeof span === "string") {
    if (!AUTO_LINKED.test(span)) return escaped(isolated(span));
    return isolated(span).replace(/\S+/g, (word) => (AUTO_LINKED.test(word) ? code(word) : escaped(word)));
  }
  switch (span.kind) {
    case "strong":
      return isolated(AUTO_LINKED.test(span.text) ? code(span.text) : `<b>${escaped(span.text)}</b>`);
    case "block":
      return `<pre>${escaped(span.text)}</pre>`;
    case "link":
      return `<a href="${escaped(span.url)}">${escaped(span.text)}</a>`;
    case "command": {
      // A tap sends a bare command, and copies one in code, ready to be edited.
      const text = span.text.replace(/^\/\w+/, (name) => name + botSuffix);
      return text.includes(" ") ? code(text) : escaped(text);
    }
    default:
      return renderSpan(span.text, botSuffix);
  }
}

/** A button of the adapter's own opens a link. Any other's data starts with its owner. */
const LINK_BUTTON = "https://";

/** In a group, give the bot's username: there a command is sure to reach it only as `/cmd@bot`. */
export function renderMessage({ lines, buttons = [] }: Reply, botUsername?: string): TelegramMessage {
  const botSuffix = botUsername ? `@${botUsername}` : "";
  const inline_keyboard = buttons.map((row) =>
    row.map(({ label, data }) =>
      data.startsWith(LINK_BUTTON) ? { text: label, url: data } : { text: label, callback_data: data },
    ),
  );
  return {
    text: lines.map((line) => line.map((span) => renderSpan(span, botSuffix)).join("")).join("\n"),
    parse_mode: "HTML",
    link_preview_options: { is_disabled: true },
    reply_markup: buttons.length > 0 ? { inline_keyboard } : undefined,
  };
}

export function plainText({ lines }: Reply): string {
  return lines.map((line) => line.map(textOf).join("")).join("\n");
}
