import { type Button, inRows, type Reply } from "../chat/reply.js";
import { message } from "../core/message.js";
import { clockWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import { isPlace, regionWords, zoneWords } from "../language/zones.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Question } from "./buttons.js";
import { shortcut } from "./buttons.js";
import type { Offer } from "./offers.js";

export const ZONE_QUESTION: Question = { question: message("zone.question"), example: message("zone.example") };

export function whichZoneView(
  zones: readonly string[],
  now: Instant,
  choose: (label: string, zone: string) => Button,
  t: Translator,
): Reply {
  const buttons = zones.map((zone) => choose(`${clockWords(now, zone, t)} ${zoneWords(zone, t)}`, zone));
  return { lines: [t("zone.which", { count: zones.length })], buttons: inRows(buttons, 2) };
}

/** Where most who speak each language live. Anywhere else is typed. */
const LIKELY_ZONES: Record<string, string[]> = {
  en: ["Europe/London", "Asia/Kolkata", "Asia/Karachi", "America/New_York"],
  es: ["Europe/Madrid", "America/Mexico_City", "America/Bogota", "America/Argentina/Buenos_Aires"],
  pt: ["America/Sao_Paulo", "America/Manaus", "Europe/Lisbon"],
  ru: ["Europe/Moscow", "Asia/Yekaterinburg", "Asia/Novosibirsk", "Asia/Almaty"],
};

/** The same time of day in January may be UTC's or London's, so the student picks a place and not a time. */
export function placeOffer(defaultZone: string, t: Translator): Offer {
  const zones = [
    ...new Set([...(isPlace(defaultZone) ? [defaultZone] : []), ...(LIKELY_ZONES[t.language.slice(0, 2)] ?? [])]),
  ];
  return {
    line: t("zone.where"),
    buttons: [
      ...zones.slice(0, 4).map((zone) => shortcut(regionWords(zone, t), "settings timezone", zone)),
      shortcut(t.text("zone.elsewhere"), "settings timezone"),
    ],
  };
}
