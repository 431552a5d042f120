import type { Button, Reply } from "../chat/reply.js";
import { inRows, MOST_ROWS, say } from "../chat/reply.js";
import { allLanguages, languageName } from "../language/languages.js";
import type { Translator } from "../language/translator.js";
import { shared, shortcut } from "./buttons.js";
import type { Offer } from "./offers.js";

const IN_A_ROW = 2;

/** Any that do not fit can be typed. */
function languageButtons(buttonFor: (name: string, tag: string) => Button): Button[][] {
  const buttons = allLanguages().map((tag) => buttonFor(languageName(tag), tag));
  return inRows(buttons, IN_A_ROW).slice(0, MOST_ROWS);
}

export function whichLanguageView(t: Translator): Reply {
  return {
    lines: [t("language.question")],
    buttons: languageButtons((name, tag) => shortcut(name, "settings language", tag)),
  };
}

/** `t` speaks the language that is offered. */
export function languageOffer(t: Translator): Offer {
  return {
    line: t("language.offer"),
    buttons: [shortcut(t.text("language.offer.accept"), "settings language", t.language)],
  };
}

export function whichGroupLanguageView(t: Translator): Reply {
  return {
    lines: [t("group.language.question")],
    buttons: languageButtons((name, tag) => shared(shortcut(name, "group language", tag))),
  };
}

/** `t` speaks the language that was chosen. */
export function groupLanguageView(t: Translator): Reply {
  return { ...say(t("group.language.done")), audience: "group" };
}
