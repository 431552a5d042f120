import { type Formatters, IntlMessageFormat } from "intl-messageformat";
import { LRUCache } from "lru-cache";
import { command, type Line, mergedSpans, type Span, strong, textOf } from "../chat/reply.js";
import type { ArgumentsOf, Code, Message } from "../core/message.js";
import { ENGLISH } from "./english.js";

export type Catalogue = Partial<Record<Code, string>>;

/** Words messages in one language. An argument is never parsed, so a user's text stays text. */
export interface Translator {
  <C extends Code>(code: C, ...args: ArgumentsOf<C>): Line;
  /** Its tag, such as `pt-BR`. */
  language: string;
  /** Without formatting, for a button or a picture. */
  text: <C extends Code>(code: C, ...args: ArgumentsOf<C>) => string;
  /** Words a message that was made elsewhere. */
  of: (message: Message) => Line;
  textOf: (message: Message) => string;
  /** `17.5/20` with the language's decimal mark. */
  decimals: (figures: string) => string;
  /** `Acids, Moles, Rates`. */
  list: (items: readonly Span[]) => Line;
  /** `Acids, Moles and Rates`. */
  all: (items: readonly string[]) => string;
  /** `yesterday`, `tomorrow`, `in 6 days` or `3 days ago`. */
  daysFromNow: (days: number) => string;
}

type Chunk = Span | Chunk[];

const plain = (line: Line): string => line.reduce<string>((text, span) => text + textOf(span), "");
const flatten = (chunk: Chunk): Line => mergedSpans(Array.isArray(chunk) ? spansIn(chunk, []) : [chunk]);

/** `Array.flat` is several times slower, and every line of every reply passes through here. */
function spansIn(chunks: Chunk[], spans: Span[]): Span[] {
  for (const chunk of chunks) {
    if (Array.isArray(chunk)) spansIn(chunk, spans);
    else spans.push(chunk);
  }
  return spans;
}

const MOST_KEPT_LINES = 2_000;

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

/** A message that the catalogue lacks, or that cannot be worded as it stands there, is given in English. */
export function createTranslator(locale: string, catalogue: Catalogue): Translator {
  const formatters = createFormatters(locale);
  // No style of Intl's is only commas in every language, and a list may go on with "and 3 more".
  const comma = new Intl.ListFormat(locale).formatToParts(["1", "2", "3"])[1]?.value ?? ", ";
  // Without a region, English would get a comma before its "and".
  const conjunctions = new Intl.ListFormat(locale === "en" ? "en-GB" : locale);
  const distances = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  const decimalMark = new Intl.NumberFormat(locale).format(1.5).charAt(1);
  // Each is parsed at its first use, as a run needs few of them.
  const parsed = new Map<Code, IntlMessageFormat>();

  // Labels, dates and counts recur, and wording them afresh was a tenth of a command. Nobody's text is kept.
  const recurring = new LRUCache<string, Line>({ max: MOST_KEPT_LINES });

  function kept(key: string, word: () => Line): Line {
    const known = recurring.get(key);
    if (known) return known;
    const worded = word();
    recurring.set(key, worded);
    return worded;
  }

  function of({ code, args = {} }: Message): Line {
    let key: string = code;
    for (const name in args) {
      const value = args[name as keyof object];
      if (typeof value !== "number") return format(code, args);
      key += ` ${name} ${value}`;
    }
    return kept(key, () => format(code, args));
  }

  function format(code: Code, args: object): Line {
    if (catalogue === ENGLISH) return formatOwn(ENGLISH[code], code, args);
    try {
      const source = catalogue[code];
      return source ? formatOwn(source, code, args) : english.of({ code, args });
    } catch {
      return english.of({ code, args });
    }
  }

  function formatOwn(source: string, code: Code, args: object): Line {
    const pattern = parsed.get(code) ?? new IntlMessageFormat(source, locale, undefined, { formatters });
    parsed.set(code, pattern);
    const values: Record<string, Chunk | typeof TAGS.b> = Object.assign({}, TAGS);
    for (const [name, value] of Object.entries(args)) values[name] = isMessage(value) ? of(value) : value;
    return flatten(pattern.format<Chunk>(values));
  }

  return Object.assign((code: Code, args?: object) => of({ code, args }), {
    text: (code: Code, args?: object) => plain(of({ code, args })),
    language: locale,
    of,
    decimals: (figures: string) => figures.replaceAll(".", decimalMark),
    textOf: (given: Message) => plain(of(given)),
    list: (items: readonly Span[]) => mergedSpans(items.flatMap((item, index) => (index > 0 ? [comma, item] : [item]))),
    all: (items: readonly string[]) => conjunctions.format(items),
    daysFromNow: (days: number) => plain(kept(`${days} days`, () => [distances.format(days, "day")])),
  });
}

export const english: Translator = createTranslator("en", ENGLISH);
