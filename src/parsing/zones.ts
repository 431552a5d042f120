import cityTimezones from "city-timezones";
import { Temporal } from "temporal-polyfill";
import { message } from "../core/message.js";
import { Refusal } from "../core/refusal.js";
import { asciiNumerals, excerpt, tidy } from "../core/text.js";
import type { Instant } from "../scheduling/study-day.js";

const EXAMPLE = message("parsing.example.zone");
const MOST_CANDIDATES = 6;
/** A namesake this many times smaller is not worth a question: London is not in Ontario. */
const DWARFED_RATIO = 10;
const OFFSET = /^(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?::?(\d\d))?$/;
const OTHER_NAMES: Record<string, string> = {
  bangalore: "bengaluru",
  bombay: "mumbai",
  england: "united kingdom",
  scotland: "united kingdom",
  wales: "united kingdom",
  uk: "united kingdom",
  usa: "united states of america",
  "united states": "united states of america",
  uae: "united arab emirates",
};

const fold = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").replace(/_/g, " ").toLowerCase().trim();

/** The proper spelling of an IANA zone. Abbreviations such as EST are refused: they ignore summer time. */
export function canonicalZone(text: string): string | undefined {
  if (/^(utc|gmt)$/i.test(text)) return "UTC";
  if (!/^[a-z]+\/[\w/+-]+$/i.test(text)) return undefined;
  try {
    return Temporal.Instant.fromEpochMilliseconds(0).toZonedDateTimeISO(text).timeZoneId;
  } catch {
    return undefined;
  }
}

/** The zones that a zone name, city, country or UTC offset can mean, likeliest first. Never empty. */
export function readZones(text: string, now: Instant): string[] {
  const plain = asciiNumerals(tidy(text));
  const exact = canonicalZone(plain.replace(/ /g, "_"));
  const zones = exact ? [exact] : (zonesAtOffset(fold(plain), now) ?? zonesOfPlace(fold(plain)));
  if (zones.length > 0) return zones.slice(0, MOST_CANDIDATES);
  throw new Refusal(message("parsing.zone.unknown", { text: excerpt(text) }), EXAMPLE);
}

function zonesOfPlace(text: string): string[] {
  const [typed = "", region] = text.split(/ ?, ?/);
  const names = [typed, OTHER_NAMES[typed]];
  const isNamed = (name: unknown): boolean => typeof name === "string" && names.includes(fold(name));
  const cities = cityTimezones.cityMapping.filter(
    ({ city, city_ascii, country, province, iso2, iso3 }) =>
      (isNamed(city) || isNamed(city_ascii) || isNamed(country)) &&
      (!region ||
        [country, province, iso2, iso3].some((name) => fold(String(name)) === (OTHER_NAMES[region] ?? region))),
  );
  const largest = Math.max(...cities.map(({ pop }) => pop));
  const zones = zonesByPopulation(cities.filter(({ pop }) => pop * DWARFED_RATIO >= largest));
  if (zones.length > 0) return zones;
  return Intl.supportedValuesOf("timeZone").filter((zone) => isNamed(zone.split("/").at(-1)));
}

/** A whole-hour offset has a zone of its own. For the others, real places stand in. */
function zonesAtOffset(text: string, now: Instant): string[] | undefined {
  const [, sign, hours = "", minutes = "00"] = OFFSET.exec(text) ?? [];
  if (!sign) return undefined;
  if (minutes === "00") {
    // The Etc zones are named with the opposite sign.
    const zone = canonicalZone(`Etc/GMT${sign === "+" ? "-" : "+"}${Number(hours)}`);
    return zone ? [zone] : [];
  }
  const offset = `${sign}${hours.padStart(2, "0")}:${minutes}`;
  const instant = Temporal.Instant.fromEpochMilliseconds(now);
  return zonesByPopulation(cityTimezones.cityMapping).filter(
    (zone) => instant.toZonedDateTimeISO(zone).offset === offset,
  );
}

function zonesByPopulation(cities: readonly { timezone: string | null; pop: number }[]): string[] {
  const zones = new Set(cities.toSorted((a, b) => b.pop - a.pop).map(({ timezone }) => timezone ?? ""));
  return [...zones].flatMap((zone) => canonicalZone(zone) ?? []);
}
