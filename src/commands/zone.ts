import { type Button, inRows, type Reply } from "../chat/reply.js";
import type { Field } from "../chat/request.js";
import type { Instant } from "../scheduling/study-day.js";
import { clockWords } from "./words.js";

export const ZONE_FIELD: Field = { question: "Which big city is nearest to you?", example: "Karachi" };

export function whichZoneView(zones: string[], now: Instant, choose: (label: string, zone: string) => Button): Reply {
  return {
    lines: [["That could be more than one time zone. Which has your time?"]],
    buttons: inRows(
      zones.map((zone) => choose(`${clockWords(now, zone)} ${zone}`, zone)),
      2,
    ),
  };
}
