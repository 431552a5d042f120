import cityTimezones from "city-timezones";
import { Temporal } from "temporal-polyfill";
import { message } from "../core/message.js";
import { textRefusal } from "../core/refusal.js";
import { asciiNumerals, tidy } from "../core/text.js";
import type { Instant } from "../scheduling/study-day.js";
import { countryNamed, foldPlace as fold, placeInEnglish, soundKey } from "./places.js";

const EXAMPLE = message("parsing.example.zone");
const CITIES = cityTimezones.cityMapping;
const MOST_CANDIDATES = 6;
/** A namesake this many times smaller is not worth a question: London is not in Ontario. */
const DWARFED_RATIO = 10;
/** Russians count their zones from Moscow's: `МСК+2`. */
const MOSCOW_OFFSET = /^(?:мск|msk) ?([+-]) ?(\d)$/;
const MOSCOW_HOURS = 3;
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

/** Each is used in several countries, or ignores summer time, so it stands for the places that go by it. */
const ABBREVIATIONS: [RegExp, string][] = [
  [/^ist$/, "Asia/Kolkata Europe/Dublin Asia/Jerusalem"],
  [/^(e[sd]?t|eastern)$/, "America/New_York America/Toronto America/Jamaica America/Panama"],
  [/^(c[sd]?t|central)$/, "America/Chicago America/Mexico_City Asia/Shanghai America/Regina"],
  [/^(m[sd]?t|mountain)$/, "America/Denver America/Phoenix America/Edmonton"],
  [/^(p[sd]?t|pacific)$/, "America/Los_Angeles America/Vancouver Asia/Manila"],
  [/^a[sd]t$/, "America/Halifax America/Puerto_Rico Asia/Riyadh"],
  [/^ak[sd]t$/, "America/Anchorage"],
  [/^hst$/, "Pacific/Honolulu"],
  [/^bst$/, "Europe/London Asia/Dhaka"],
  [/^wes?t$/, "Europe/Lisbon Atlantic/Canary"],
  [/^ces?t$/, "Europe/Berlin Europe/Paris Europe/Madrid Africa/Algiers"],
  [/^ees?t$/, "Europe/Athens Europe/Kyiv Africa/Cairo"],
  [/^msk$/, "Europe/Moscow"],
  [/^ae[sd]?t$/, "Australia/Sydney Australia/Brisbane"],
  [/^ac[sd]t$/, "Australia/Adelaide Australia/Darwin"],
  [/^awst$/, "Australia/Perth"],
  [/^nz[sd]?t$/, "Pacific/Auckland"],
  [/^pkt$/, "Asia/Karachi"],
  [/^npt$/, "Asia/Kathmandu"],
  [/^gst$/, "Asia/Dubai"],
  [/^sgt$/, "Asia/Singapore"],
  [/^myt$/, "Asia/Kuala_Lumpur"],
  [/^hkt$/, "Asia/Hong_Kong"],
  [/^pht$/, "Asia/Manila"],
  [/^wib$/, "Asia/Jakarta"],
  [/^ict$/, "Asia/Bangkok"],
  [/^jst$/, "Asia/Tokyo"],
  [/^kst$/, "Asia/Seoul"],
  [/^wat$/, "Africa/Lagos"],
  [/^cat$/, "Africa/Harare"],
  [/^eat$/, "Africa/Nairobi"],
  [/^sast$/, "Africa/Johannesburg"],
  [/^brt$/, "America/Sao_Paulo"],
];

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

export interface ZoneReading {
  /** Likeliest first, and never empty. */
  zones: string[];
  /** False where the student should choose, or at least confirm. */
  isSure: boolean;
}

/** What a zone's name or abbreviation, a city, a state, a country or a UTC offset can mean. */
export function readZones(text: string, now: Instant): ZoneReading {
  const plain = asciiNumerals(tidy(text));
  const exact = canonicalZone(plain.replace(/ /g, "_"));
  const folded = fold(plain).replace(MOSCOW_OFFSET, (_, sign, hours) => `+${MOSCOW_HOURS + Number(sign + hours)}`);
  const short = folded.replace(/( standard)? time$/, "");
  const abbreviated = ABBREVIATIONS.find(([pattern]) => pattern.test(short))?.[1].split(" ");
  const named = exact ? [exact] : abbreviated ? [] : (zonesAtOffset(folded, now) ?? zonesOfPlace(folded));
  const zones = named.length > 0 ? named : (abbreviated ?? zonesOfProvince(folded));
  if (zones.length === 0) throw textRefusal("parsing.zone.unknown", text, EXAMPLE);
  return { zones: zones.slice(0, MOST_CANDIDATES), isSure: named.length === 1 };
}

function zonesOfProvince(text: string): string[] {
  const [typed] = text.split(",");
  return zonesByPopulation(CITIES.filter(({ province }) => province && fold(String(province)) === typed));
}

function zonesOfPlace(text: string): string[] {
  const [typed = "", typedRegion] = text.split(/ ?, ?/);
  const [place = "", region = typedRegion] = placeInEnglish(typed).split(", ");
  const isNamed = createNameTest([typed, place, OTHER_NAMES[typed]]);
  const isRegion = region && createNameTest([region, placeInEnglish(region), OTHER_NAMES[region], countryCode(region)]);
  const within = CITIES.filter(
    ({ country, province, iso2, iso3 }) => !isRegion || [country, province, iso2, iso3].some(isRegion),
  );
  // A country's name in English comes first, and so does a city's in any language but Russian: Granada, but Китай.
  const named = within.filter(
    ({ city, city_ascii, country }) => isNamed(city) || isNamed(city_ascii) || isNamed(country),
  );
  const code = named.length === 0 || /[а-я]/.test(place) ? countryCode(place) : undefined;
  const cities = code ? within.filter(({ iso2 }) => fold(String(iso2)) === code) : named;
  const largest = Math.max(...cities.map(({ pop }) => pop));
  const zones = zonesByPopulation(cities.filter(({ pop }) => pop * DWARFED_RATIO >= largest));
  if (zones.length > 0) return zones;
  return Intl.supportedValuesOf("timeZone").filter((zone) => isNamed(zone.split("/").at(-1)));
}

/** Whether a name from the list of cities is one of these. One in Russian is matched by its sound. */
function createNameTest(names: readonly (string | undefined)[]): (name: unknown) => boolean {
  const sounds = names.flatMap((name) => (typeof name === "string" && /^[а-я]{3}/.test(name) ? soundKey(name) : []));
  return (name) => {
    if (typeof name !== "string") return false;
    const folded = fold(name);
    // Most of the 20,000 names are ruled out by their first letter, unless it is one that a sound key changes.
    const soundsLike = (sound: string): boolean =>
      `${sound[0]}ijqyk`.includes(folded.charAt(0)) && sound === soundKey(folded);
    return names.includes(folded) || sounds.some(soundsLike);
  };
}

function countryCode(name: string): string | undefined {
  const codes = [...new Set(CITIES.map(({ iso2 }) => String(iso2)))].filter((code) => /^[A-Z]{2}$/.test(code));
  return countryNamed(name, codes)?.toLowerCase();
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
  return zonesByPopulation(CITIES).filter((zone) => instant.toZonedDateTimeISO(zone).offset === offset);
}

function zonesByPopulation(cities: readonly { timezone: string | null; pop: number }[]): string[] {
  const zones = new Set(cities.toSorted((a, b) => b.pop - a.pop).map(({ timezone }) => timezone ?? ""));
  return [...zones].flatMap((zone) => canonicalZone(zone) ?? []);
}
