import { LRUCache } from "lru-cache";
import type { Translator } from "./translator.js";

export const isPlace = (zone: string): boolean => zone.includes("/") && !zone.startsWith("Etc/");

const cityOf = (zone: string): string => (isPlace(zone) ? zone.replace(/.*\//, "").replaceAll("_", " ") : zone);

/** Intl's formatters are slow to make. */
const names = new LRUCache<string, string>({
  max: 500,
  memoMethod(key) {
    const [language, timeZone = "UTC"] = key.split(" ");
    const parts = new Intl.DateTimeFormat(language, { timeZone, timeZoneName: "shortGeneric" }).formatToParts();
    const name = parts.find(({ type }) => type === "timeZoneName")?.value ?? "";
    // Where the language has only an abbreviation for a place's zone, its city says more.
    return /\p{Ll}/u.test(name) || timeZone.startsWith("Etc/GMT") ? name : cityOf(timeZone);
  },
});

/** `India Time`, for a choice among whole countries. */
export const regionWords = (zone: string, t: Translator): string => names.memo(`${t.language} ${zone}`);

/** `Karachi`, `hora de España` or `Москва`. A zone's id names its city in English, so other languages use their own name. */
export function zoneWords(zone: string, t: Translator): string {
  return t.language === "en" && isPlace(zone) ? cityOf(zone) : regionWords(zone, t);
}
