import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../package-file.js";
import { createTranslator, english, type Translator } from "./translator.js";

/** A file for each language, named by its tag. English's is only the translators' copy. */
const FOLDER = packageFile("locales");

let translated: string[] | undefined;
const translators = new Map<string, Translator>();

/** The tags of every language but English. */
export function translatedLanguages(): readonly string[] {
  translated ??= readdirSync(FOLDER)
    .flatMap((name) => /^(?!en\.)([a-z]{2,3}(?:-\w{2,4})*)\.json$/.exec(name)?.[1] ?? [])
    .sort();
  return translated;
}

export const allLanguages = (): string[] => [english.language, ...translatedLanguages()];

export const withoutRegion = (tag: string): string => tag.replace(/-.*/s, "").toLowerCase();

/** The translation that serves a platform's tag: `es` for `es-419`, and `pt-BR` for `pt`. None for English. */
export function translationFor(tag: string | null | undefined): string | undefined {
  if (!tag) return undefined;
  const kin = translatedLanguages().filter((language) => withoutRegion(language) === withoutRegion(tag));
  return kin.find((language) => language.toLowerCase() === tag.toLowerCase()) ?? kin[0];
}

/** English for a language that was never chosen, or whose file has gone. A catalogue is read at its first use. */
export function translatorFor(tag: string | null | undefined): Translator {
  const language = translationFor(tag);
  if (!language) return english;
  const translator =
    translators.get(language) ??
    createTranslator(language, JSON.parse(readFileSync(join(FOLDER, `${language}.json`), "utf8")));
  translators.set(language, translator);
  return translator;
}

/** As its own speakers write it, so that they can find it from any other language. */
export function languageName(tag: string): string {
  return nameIn(tag, tag).replace(/^./u, (letter) => letter.toLocaleUpperCase(tag));
}

/** Reads a tag, or a language's name in any language that is spoken here. */
export function languageNamed(text: string): string | undefined {
  const { compare } = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });
  const namesOf = (tag: string): string[] => [tag, ...allLanguages().map((speaker) => nameIn(speaker, tag))];
  const isNamed = (tag: string): boolean => namesOf(tag).some((name) => compare(name, text) === 0);
  return (
    allLanguages().find(isNamed) ??
    allLanguages().find((tag) => isNamed(withoutRegion(tag)) || withoutRegion(tag) === withoutRegion(text.trim()))
  );
}

function nameIn(speaker: string, tag: string): string {
  return new Intl.DisplayNames(speaker, { type: "language", languageDisplay: "standard" }).of(tag) ?? tag;
}
