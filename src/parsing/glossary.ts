import { withoutAccents } from "../core/text.js";
import type { Glossary, Language } from "./languages/language.js";
import { PORTUGUESE } from "./languages/portuguese.js";
import { RUSSIAN } from "./languages/russian.js";
import { SPANISH } from "./languages/spanish.js";
import { wordsOf } from "./vocabulary.js";

/** A student's sentences are read in English and in their own. Files, figures and the dates of commands are read in all. */
export const LANGUAGES: readonly Language[] = [SPANISH, PORTUGUESE, RUSSIAN];

export function findLanguage(locale: string | null | undefined): Language | undefined {
  return LANGUAGES.find((language) => language.locale === locale);
}

const WORD = /[a-zа-я]+/g;

/** One list's words from every language, with and without their accents. */
export function wordsFrom(
  listOf: (language: Language) => string | undefined,
  languages: readonly Language[] = LANGUAGES,
): string[] {
  const words = languages.flatMap((language) => wordsOf(listOf(language) ?? ""));
  return [...new Set([...words, ...words.map(withoutAccents)])];
}

/** The English for each word of one glossary from every language, with and without its accents. */
export function englishFrom(
  glossaryOf: (language: Language) => Glossary,
  languages: readonly Language[] = LANGUAGES,
): Map<string, string> {
  const meanings = new Set(languages.flatMap((language) => Object.keys(glossaryOf(language))));
  return new Map(
    [...meanings].flatMap((english) =>
      wordsFrom((language) => glossaryOf(language)[english], languages).map((word) => [word, english] as const),
    ),
  );
}

/**
 * Puts lower-case text into English, longest phrase first. Text with a word that is not listed gives undefined, which
 * keeps English and names from being changed in part.
 */
export function createWordReplacer(english: ReadonlyMap<string, string>): (text: string) => string | undefined {
  const phrases = [...english.keys()].filter((phrase) => phrase === withoutAccents(phrase));
  const known = new Set(phrases.flatMap((phrase) => phrase.match(WORD) ?? []));
  const longestFirst = phrases.sort((a, b) => b.length - a.length).join("|");
  const phrase = new RegExp(`(?<![a-zа-я])(${longestFirst})(?![a-zа-я])\\.?`, "g");
  return (text) => {
    const plain = withoutAccents(text);
    if (!plain.match(WORD)?.every((word) => known.has(word))) return undefined;
    return plain
      .replace(phrase, (_, found) => english.get(found) ?? found)
      .replace(/ +(?=[ ,])/g, "")
      .trim();
  };
}

const OPTIONS = englishFrom(({ options }) => options);

/** An option in lower case, and in English if it is a word such as `sí`, `nenhum` or `выкл`. */
export function optionInEnglish(text: string): string {
  const word = text.trim().toLowerCase();
  return OPTIONS.get(word) ?? word;
}
