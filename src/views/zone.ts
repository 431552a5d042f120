import { type Button, inRows, type Reply } from "../chat/reply.js";
import { message } from "../core/message.js";
import { clockWords } from "../language/dates.js";
import type { Translator } from "../language/translator.js";
import type { Instant } from "../scheduling/study-day.js";
import type { Question } from "./buttons.js";

export const ZONE_QUESTION: Question = { question: message("zone.question"), example: message("zone.example") };

export function whichZoneView(
  zones: readonly string[],
  now: Instant,
  choose: (label: string, zone: string) => Button,
  t: Translator,
): Reply {
  const buttons = zones.map((zone) => choose(`${clockWords(now, zone, t)} ${zone}`, zone));
  return { lines: [t("zone.which", { count: zones.length })], buttons: inRows(buttons, 2) };
}
