import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FEATURES } from "../../src/commands/features.js";
import { ENGLISH } from "../../src/language/english.js";
import { createTranslator } from "../../src/language/translator.js";
import { allElements, KIND, parseMessage } from "../support/icu.js";

const FOLDER = new URL("../../locales/", import.meta.url);
const TRANSLATED = readdirSync(FOLDER).flatMap((name) => /^(?!en\.)(.+)\.json$/.exec(name)?.[1] ?? []);
/** Any other may lack messages, which are then shown in English. */
const COMPLETE = ["es", "pt-BR", "ru"];

const elementsOf = (source: string) => allElements(parseMessage(source));
const distinct = (values: string[]) => [...new Set(values)].sort().join();

test("the translators' copy of English is current: renew it with npm run locales", async () => {
  await expect(`${JSON.stringify(ENGLISH, null, 2)}\n`).toMatchFileSnapshot("../../locales/en.json");
});

describe.each(TRANSLATED)("%s", (language) => {
  const catalogue: Record<string, string> = JSON.parse(readFileSync(new URL(`${language}.json`, FOLDER), "utf8"));
  const codesWhere = (isWrong: (source: string) => boolean) =>
    Object.entries(catalogue).flatMap(([code, source]) => (isWrong(source) ? code : []));
  const unlikeEnglish = (traitOf: (source: string) => string) =>
    Object.entries(catalogue).flatMap(([code, source]) =>
      source && code in ENGLISH && traitOf(source) !== traitOf(ENGLISH[code]) ? code : [],
    );

  test("has English's codes and no other", () => {
    expect(Object.keys(catalogue).filter((code) => !(code in ENGLISH))).toEqual([]);
    if (COMPLETE.includes(language)) expect(Object.keys(ENGLISH).filter((code) => !catalogue[code])).toEqual([]);
  });

  test("is ICU, and no apostrophe turns an argument into plain text", () => {
    const skeleton = (source: string) => elementsOf(source).flatMap(({ type }) => (type === KIND.literal ? [] : type));
    const isBroken = (source: string) => {
      try {
        return `${skeleton(source)}` !== `${skeleton(source.replaceAll("'", "’"))}`;
      } catch {
        return true;
      }
    };
    expect(codesWhere(isBroken)).toEqual([]);
  });

  test("has English's arguments, tags and choices", () => {
    const namesIn = (source: string) =>
      elementsOf(source).flatMap(({ type, value, options }) => {
        if (type === KIND.literal || type === KIND.pound) return [];
        return type === KIND.select ? Object.keys(options).map((choice) => `${value} ${choice}`) : value;
      });
    expect(unlikeEnglish((source) => distinct(namesIn(source)))).toEqual([]);
  });

  test("names the commands that English names", () => {
    const names = FEATURES.flatMap(({ name, subcommands = [] }) => [
      ...subcommands.map((subcommand) => `${name} ${subcommand.name}`),
      name,
    ]);
    const command = new RegExp(`(?<![\\p{L}\\d])/(?:${names.join("|")})\\b`, "gu");
    expect(unlikeEnglish((source) => distinct(source.match(command) ?? []))).toEqual([]);
  });

  test("has every plural form of the language", () => {
    const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
    // One that only tells exact numbers apart, as a rating's name does, counts nothing.
    const lacksForm = ({ type, options }) =>
      type === KIND.plural &&
      Object.keys(options).some((form) => form !== "other" && !form.startsWith("=")) &&
      pluralCategories.some((form) => !(form in options));
    expect(codesWhere((source) => elementsOf(source).some(lacksForm))).toEqual([]);
    const counts = (source: string) => elementsOf(source).filter(({ type }) => type === KIND.plural);
    const dropsCount = ([code, source]) =>
      source && counts(ENGLISH[code] ?? "").some(({ value }) => !counts(source).some((own) => own.value === value));
    expect(Object.entries(catalogue).filter(dropsCount)).toEqual([]);
  });

  test("fits Discord's limits for descriptions and modals", () => {
    const t = createTranslator(language, { ...ENGLISH, ...catalogue });
    const parts = FEATURES.flatMap((feature) => [feature, ...(feature.subcommands ?? []), ...(feature.actions ?? [])]);
    const texts = parts
      .flatMap(({ description, file, options = {} }) => [
        description,
        file,
        ...Object.values(options).flatMap((option) => [option.description, option.ask?.question, option.ask?.example]),
      ])
      .flatMap((message) => (message ? [[message.code, t.textOf(message)]] : []));
    expect(texts.filter(([, text]) => text.length > 100)).toEqual([]);
  });
});
