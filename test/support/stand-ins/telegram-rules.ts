import { demand, type Json, type Message } from "./server.js";

const TAGS = ["b", "i", "u", "s", "a", "code", "pre", "blockquote", "tg-spoiler"];
const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"' };

/** The visible text of Telegram's HTML. Mentions and addresses outside code are refused, as they would come alive. */
function visibleText(html: string) {
  const open: string[] = [];
  let text = "";
  for (const [token, slash, tag] of html.matchAll(/<(\/?)([a-z-]+)(?: href="[^"<>]*")?>|&\w+;|[^<&]+|[<&]/g)) {
    if (tag) {
      demand(TAGS.includes(tag), `can't parse entities: unsupported tag ${tag}`);
      if (slash) demand(open.pop() === tag, "can't parse entities: unmatched end tag");
      else open.push(tag);
      continue;
    }
    demand(!/^[<&]/.test(token) || token in ENTITIES, `can't parse entities: stray ${token}`);
    const isInert = open.includes("code") || open.includes("a");
    demand(
      isInert || !/(?<!\/\w+)@\w{3}|#\p{L}|https?:\/\/|\w\.(com|org|me)\b/u.test(token),
      `would ping or link: ${token}`,
    );
    text += ENTITIES[token] ?? token;
  }
  demand(open.length === 0, "can't parse entities: unclosed tag");
  return text;
}

export function readContent(body: Json, isCaption: boolean): Pick<Message, "text" | "raw" | "buttons"> {
  const raw = (isCaption ? body.caption : body.text) ?? "";
  const text = body.parse_mode === "HTML" ? visibleText(raw) : raw;
  demand(isCaption || text.trim(), "message text is empty");
  demand(text.length <= (isCaption ? 1024 : 4096), "message is too long");
  const rows: Json[][] = body.reply_markup?.inline_keyboard ?? [];
  demand(
    rows.every((row) => row.length > 0 && row.length <= 8) && rows.flat().length <= 100,
    "reply markup is too long",
  );
  const buttons = rows.flat().map(({ text: label, callback_data: data, url }) => {
    demand(label?.trim(), "a button has no text");
    demand(url || (data && Buffer.byteLength(data) <= 64), "BUTTON_DATA_INVALID");
    demand(!url || /^https:\/\/t\.me\/\w+\?start=[\w-]{1,64}$/.test(url), "bad start link");
    return { label, data, url };
  });
  return { text, raw, buttons };
}

export function checkCommands(commands: Json[]) {
  demand(commands.length <= 100, "too many commands");
  for (const { command, description } of commands) {
    demand(/^[a-z0-9_]{1,32}$/.test(command), `BOT_COMMAND_INVALID ${command}`);
    demand(description.length >= 1 && description.length <= 256, "bad command description");
  }
}
