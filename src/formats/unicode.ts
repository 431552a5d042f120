/**
 * UTF-8 or UTF-16, with or without a byte-order mark. Undefined for anything else. A detector will not do: jschardet
 * misses short UTF-16 with no mark, and takes a long file for ASCII if its first accent comes late.
 */
export function decodeUnicode(bytes: Uint8Array): string | undefined {
  const [first, second, third, fourth] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0 && fourth === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0 && third === 0);
  try {
    return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
