const INVISIBLE = /[\p{Cc}\p{Cs}\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/gu;
const DIGIT = /\p{Nd}/u;
const PUNCTUATION: Record<string, string> = { "٫": ".", "٪": "%", "％": "%", "／": "/", "⁄": "/", "．": ".", "−": "-" };

/** One line, without the control and direction characters that could disturb the text around it. */
export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").replace(INVISIBLE, "").replace(/ {2,}/g, " ").trim().normalize("NFC");
}

/** Any script's digits and number signs as ASCII. */
export function asciiNumerals(text: string): string {
  return text.replace(/[^\0-\x7f]/gu, (character) =>
    DIGIT.test(character) ? digitValue(character) : (PUNCTUATION[character] ?? character),
  );
}

/** As the readers of marks, dates and times want it: on one line, in lower case and with ASCII digits. */
export const plainInput = (text: string): string => asciiNumerals(tidy(text)).toLowerCase();

/** Latin letters without their accents, and е for ё, as they are typed in haste. Tidy text keeps its length. */
export function withoutAccents(text: string): string {
  return text.replace(/[À-ÿЁё]/g, (letter) => letter.normalize("NFD").charAt(0));
}

/** Unicode keeps every script's digits in runs of ten, from zero. */
function digitValue(digit: string): string {
  const codePoint = digit.codePointAt(0) ?? 0;
  let zero = codePoint;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((codePoint - zero) % 10);
}

/** At most `length` UTF-16 units, never cut inside a character. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
}

/** Something the user typed, short enough to quote in a message about it. */
export function excerpt(text: string): string {
  return clip(tidy(text), 40);
}

export function trimmedParts(text: string, separator: string | RegExp, most?: number): string[] {
  return text.split(separator, most).map((part) => part.trim());
}

/** Tidies each line, and drops the empty ones. */
export function tidyLines(text: string): string {
  return text
    .split(/[\n\r]+/)
    .map(tidy)
    .filter(Boolean)
    .join("\n");
}
