import { type Formatters, IntlMessageFormat } from "intl-messageformat";
import { command, type Line, mergedSpans, type Span, strong, textOf } from "../chat/reply.js";
import type { ArgumentsOf, Code, Message } from "../core/message.js";
import { ENGLISH } from "./english.js";

export type Catalogue = Record<Code, string>;

/** Words messages in one language. An argument is never parsed, so a user's text stays text. */
export interface Translator {
  <C extends Code>(code: C, ...args: ArgumentsOf<C>): Line;
  /** Without formatting, for a button or a picture. */
  text: <C extends Code>(code: C, ...args: ArgumentsOf<C>) => string;
  /** Words a message that was made elsewhere. */
  of: (message: Message) => Line;
  textOf: (message: Message) => string;
  /** `Acids, Moles, Rates`. */
  list: (items: readonly Span[]) => Line;
  /** `Acids, Moles and Rates`. */
  all: (items: readonly string[]) => string;
  /** `yesterday`, `tomorrow`, `in 6 days` or `3 days ago`. */
  daysFromNow: (days: number) => string;
}

type Chunk = Span | Chunk[];

const plain = (line: Line): string => line.map(textOf).join("");
const flatten = (chunk: Chunk): Line => mergedSpans([chunk].flat(Infinity as 1) as Span[]);

const TAGS = {
  b: (chunks: Chunk[]): Span => strong(plain(flatten(chunks))),
  cmd: (chunks: Chunk[]): Span => command(plain(flatten(chunks))),
};

function isMessage(value: unknown): value is Message {
  return value instanceof Object && "code" in value;
}

/** Intl's formatters are large and slow to make, so all of a language's messages share them. */
function createFormatters(locale: string): Formatters {
  const shared = <O, T>(create: (options?: O) => T) => {
    const made = new Map<string, T>();
    return (_: unknown, options?: O): T => {
      const key = JSON.stringify(options ?? {});
      const formatter = made.get(key) ?? create(options);
      made.set(key, formatter);
      return formatter;
    };
  };
  return {
    getNumberFormat: shared((options?: object) => new Intl.NumberFormat(locale, options)),
    getPluralRules: shared((options?: object) => new Intl.PluralRules(locale, options)),
    getDateTimeFormat: shared((options?: object) => new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" })),
  };
}

export function createTranslator(locale: string, catalogue: Catalogue): Translator {
  const formatters = createFormatters(locale);
  const lists = new Intl.ListFormat(locale, { type: "unit", style: "short" });
  // Without a region, English would get a comma before its "and".
  const conjunctions = new Intl.ListFormat(locale === "en" ? "en-GB" : locale);
  const distances = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  // Each is parsed at its first use, as a run needs few of them.
  const parsed = new Map<Code, IntlMessageFormat>();

  function of({ code, args = {} }: Message): Line {
    const format = parsed.get(code) ?? new IntlMessageFormat(catalogue[code], locale, undefined, { formatters });
    parsed.set(code, format);
    const values = Object.entries(args).map(([name, value]) => [name, isMessage(value) ? of(value) : value]);
    return flatten(format.format<Chunk>({ ...Object.fromEntries(values), ...TAGS }));
  }

  return Object.assign((code: Code, args?: object) => of({ code, args }), {
    text: (code: Code, args?: object) => plain(of({ code, args })),
    of,
    textOf: (given: Message) => plain(of(given)),
    list: (items: readonly Span[]) =>
      mergedSpans(
        lists
          .formatToParts(items.map((_, index) => String(index)))
          .map(({ type, value }) => (type === "element" ? (items[Number(value)] ?? "") : value)),
      ),
    all: (items: readonly string[]) => conjunctions.format(items),
    daysFromNow: (days: number) => distances.format(days, "day"),
  });
}

export const english: Translator = createTranslator("en", ENGLISH);
