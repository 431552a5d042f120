import { Locale } from "discord.js";
import { demand, type Json, type Message } from "./server.js";

const MESSAGE_KEYS =
  /^(content|embeds|components|allowed_mentions|flags|nonce|enforce_nonce|tts|attachments|message_reference)$/;

/** The visible text of Discord's markdown. Only bold, code and masked links may be left unescaped. */
function visibleText(markdown: string) {
  return markdown.replace(
    /\\(.)|(?:^```(?=\n)|`)([^`]+)`(?:``$)?|\[((?:\\.|[^\]])*)\]\(<[^>]*>\)|\*\*|[*_~|<]|^[#>-] |@\w+|:\/\//gm,
    (token, escaped, code, label) => {
      demand(escaped || code || label || token === "**", `would format, ping or link: ${token} in ${markdown}`);
      return escaped ?? code ?? label ?? "";
    },
  );
}

export function readContent(body: Json): Pick<Message, "text" | "raw" | "buttons"> {
  for (const key of Object.keys(body)) demand(MESSAGE_KEYS.test(key), `unknown key ${key}`);
  const descriptions: string[] = (body.embeds ?? []).map(({ description = "" }) => description);
  demand((body.content ?? "").length <= 2000, "content is over 2000");
  demand(
    descriptions.every(({ length }) => length <= 4096) && descriptions.join("").length <= 6000,
    "embeds are too long",
  );
  const raw = [body.content ?? "", ...descriptions].join("");
  demand(raw.trim(), "the message is empty");
  demand(body.allowed_mentions?.parse?.length === 0, "mentions are not switched off");
  demand(String(body.nonce ?? "").length <= 25, "nonce is over 25");

  const rows: Json[] = body.components ?? [];
  demand(rows.length <= 5, "over 5 rows");
  demand(
    rows.every(({ components }) => components.length >= 1 && components.length <= 5),
    "a row needs 1 to 5 buttons",
  );
  const buttons = rows
    .flatMap(({ components }) => components)
    .map(({ label, custom_id }) => ({ label, data: custom_id }));
  demand(
    buttons.every(({ label, data }) => label?.trim() && label.length <= 80 && data && data.length <= 100),
    "bad button",
  );
  demand(new Set(buttons.map(({ data }) => data)).size === buttons.length, "duplicate custom_id");
  return { text: visibleText(raw), raw, buttons };
}

export function checkModal({ title, custom_id, components }: Json) {
  demand(title.length <= 45 && custom_id.length <= 100, "modal title or id is too long");
  demand(components.length >= 1 && components.length <= 5, "a modal needs 1 to 5 components");
  for (const { type, label, description = "", component } of components) {
    demand(type === 18 && label.length <= 45 && description.length <= 100, "bad modal label");
    demand((component.placeholder ?? "").length <= 100, "placeholder is over 100");
  }
}

export function checkChoices(choices: Json[]) {
  demand(choices.length <= 25, "over 25 choices");
  demand(
    choices.every(({ name, value }) => name && name.length <= 100 && value.length <= 100),
    "a choice is over 100",
  );
}

/** Only the longest form of a description counts. */
function sizeOf({
  name,
  description = "",
  description_localizations = {},
  value = "",
  options = [],
  choices = [],
}: Json): number {
  const longest = Math.max(...[description, ...Object.values(description_localizations)].map(({ length }) => length));
  return [...options, ...choices].reduce((sum, part) => sum + sizeOf(part), name.length + longest + value.length);
}

export function checkCommands(commands: Json[], most = 100) {
  demand(commands.length <= most, "too many commands or options");
  demand(new Set(commands.map(({ name }) => name)).size === commands.length, "names repeat");
  commands.forEach(
    (
      {
        name,
        description,
        description_localizations: translations = {},
        options = [],
        required,
        choices,
        autocomplete,
      },
      index,
    ) => {
      demand(/^[-_a-z0-9]{1,32}$/.test(name), `bad name ${name}`);
      const descriptions = [description, ...Object.values(translations)];
      demand(
        descriptions.every((text) => text?.length >= 1 && text.length <= 100),
        `bad description of ${name}`,
      );
      demand(
        Object.keys(translations).every((locale) => Object.values(Locale).includes(locale)),
        "unknown locale",
      );
      demand(sizeOf(commands[index]) <= 8000, `${name} is over 8,000 characters`);
      demand(!required || index === 0 || commands[index - 1].required, `${name} is required after an optional option`);
      demand(!(choices && autocomplete), `${name} has both choices and autocomplete`);
      checkChoices(choices ?? []);
      checkCommands(options, 25);
    },
  );
}
