import {
  type APIActionRowComponent,
  type APIButtonComponent,
  type APIEmbed,
  type APIModalInteractionResponseCallbackData,
  ButtonStyle,
  ComponentType,
  TextInputStyle,
} from "discord.js";
import { isolated, type Reply, type Span } from "../../chat/reply.js";
import type { Field } from "../../chat/request.js";
import { present } from "../../core/lists.js";
import { clip } from "../../core/text.js";
import type { Translator } from "../../language/translator.js";

export interface DiscordMessage {
  content: string;
  embeds: APIEmbed[];
  components: APIActionRowComponent<APIButtonComponent>[];
}

export const ANSWER_INPUT: string = "answer";

const LONGEST_CONTENT = 2_000;
const LONGEST_MODAL_LABEL = 45;

/** discord.js's own escaper leaves headings, lists, links and mentions alive. */
function escaped(text: string): string {
  return text
    .replace(/[\\*_~`|<>[\]#@]|:(?=\/\/)|(?<=discord)\.(?=gg|com)/gi, "\\$&")
    .replace(/^(\s*)([-+])(?= )/, "$1\\$2")
    .replace(/^(\s*\d+)\.(?= )/, "$1\\.");
}

function renderSpan(span: Span): string {
  if (typeof span === "string") return isolated(escaped(span));
  switch (span.kind) {
    case "strong":
      return isolated(`**${escaped(span.text)}**`);
    case "command":
      return `\`${span.text.replaceAll("`", "'")}\``;
    case "block":
      return `\`\`\`\n${span.text.replace(/`(?=`)/g, "`\u200b")}\n\`\`\``;
    case "link":
      return `[${escaped(span.text)}](<${span.url.replace(/[<>()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)}>)`;
    default:
      return renderSpan(span.text);
  }
}

export function renderMessage({ lines, buttons = [] }: Reply): DiscordMessage {
  const text = lines.map((line) => line.map(renderSpan).join("")).join("\n");
  // An embed holds twice as much as a plain message.
  const isLong = text.length > LONGEST_CONTENT;
  return {
    content: isLong ? "" : text,
    embeds: isLong ? [{ description: text }] : [],
    components: buttons.map((row, rowIndex) => ({
      type: ComponentType.ActionRow,
      components: row.map(({ label, data }, index) => ({
        type: ComponentType.Button,
        style: ButtonStyle.Secondary,
        label,
        // Two buttons may do the same, but their ids must differ.
        custom_id: `${rowIndex}${index}${data}`,
      })),
    })),
  };
}

export const filesOf = ({ file, sounds = [] }: Reply): { name: string; data: Buffer }[] =>
  present([file, ...sounds]).map(({ name, bytes }) => ({
    name,
    data: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
  }));

export function dataOf(customId: string): string {
  return customId.slice(2);
}

export function renderModal(
  customId: string,
  { question, example, isLong, isFile }: Field,
  t: Translator,
): APIModalInteractionResponseCallbackData {
  const fits = question.length <= LONGEST_MODAL_LABEL;
  return {
    custom_id: customId,
    title: "Ebbing",
    components: [
      {
        type: ComponentType.Label,
        label: fits ? question : t.text("discord.yourAnswer"),
        description: fits ? undefined : clip(question, 100),
        component: isFile
          ? { type: ComponentType.FileUpload, custom_id: ANSWER_INPUT, max_values: 1 }
          : {
              type: ComponentType.TextInput,
              custom_id: ANSWER_INPUT,
              style: isLong ? TextInputStyle.Paragraph : TextInputStyle.Short,
              placeholder: example && clip(example, 100),
            },
      },
    ],
  };
}
