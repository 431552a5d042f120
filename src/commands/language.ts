import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { excerpt } from "../core/text.js";
import { allLanguages, languageName, languageNamed, translatorFor } from "../language/languages.js";
import type { Translator } from "../language/translator.js";
import { setGroupLanguage } from "../study/groups/language.js";
import { chooseLanguage } from "../study/settings/language.js";
import { currentSettings } from "../study/settings/settings.js";
import { groupLanguageView, whichGroupLanguageView, whichLanguageView } from "../views/language.js";
import { settingSavedView } from "../views/settings.js";
import { type Command, defineCommand } from "./define.js";
import { defineAdminCommand } from "./groups/group-chat.js";

const names = (): string[] => allLanguages().map(languageName);
const suggest = (_: unknown, typed: string): string[] =>
  names().filter((name) => name.toLowerCase().startsWith(typed.trim().toLowerCase()));

function readLanguage(text: string, t: Translator): string {
  const language = languageNamed(text);
  if (language) return language;
  throw new Refusal(message("language.unknown", { text: excerpt(text), languages: t.all(names()) }));
}

export const ownLanguageCommand: Command = defineCommand({
  name: "language",
  description: message("language.description"),
  example: message("language.example"),
  options: { value: { description: message("language.question"), suggest } },
  run: ({ context, t }, { value }) => {
    if (!value) return whichLanguageView(t);
    const language = readLanguage(value, t);
    chooseLanguage(context, language);
    return settingSavedView("language", currentSettings(context), translatorFor(language));
  },
});

export const groupLanguageCommand: Command = defineAdminCommand(
  {
    name: "language",
    description: message("group.language.description"),
    example: message("group.language.example"),
    options: { value: { description: message("group.language.question"), suggest } },
  },
  ({ context, t }, groupChat, { value }) => {
    if (!value) return whichGroupLanguageView(t);
    const language = readLanguage(value, t);
    setGroupLanguage(context, groupChat, language);
    return groupLanguageView(translatorFor(language));
  },
);
