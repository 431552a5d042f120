import { BLANK, type Button, type Line, type Reply } from "../chat/reply.js";
import { plural } from "../parsing/text.js";
import { betterLimit } from "../study/today.js";
import type { Visit } from "../study/visit.js";
import { shortcut } from "./define.js";

/** A suggestion under a reply, with the buttons that accept it. */
export interface Offer {
  line: Line;
  buttons: Button[];
}

export function withOffers(reply: Reply, ...candidates: (Offer | undefined | false)[]): Reply {
  const offers = candidates.flatMap((offer) => offer || []);
  if (offers.length === 0) return reply;
  return {
    ...reply,
    lines: [...reply.lines, BLANK, ...offers.map(({ line }) => line)],
    buttons: [...(reply.buttons ?? []), ...offers.map(({ buttons }) => buttons)],
  };
}

export function reminderOffer({ student }: Visit): Offer | undefined {
  if (student.reminderMinute !== null) return undefined;
  return {
    line: ["Shall I message you on the days when something is due?"],
    buttons: [
      shortcut("Remind me at 18:00", "remind at", "18:00"),
      shortcut("Another time", "remind at"),
      shortcut("No thanks", "remind off"),
    ],
  };
}

export function limitOffer(visit: Visit, limit: number | undefined = betterLimit(visit)): Offer | undefined {
  if (limit === undefined) return undefined;
  return {
    line: [
      `${plural(visit.student.dailyLimit, "topic")} a day is too few to keep up with them all. ${limit} would do.`,
    ],
    buttons: [shortcut(`Make it ${limit} a day`, "settings limit", limit)],
  };
}

export const PASS_MARK_OFFER: Offer = {
  line: ["Most of your marks so far count as a miss. If they are good marks in your course, lower the bar:"],
  buttons: [40, 50, 60].map((percent) => shortcut(`${percent}% is good`, "settings pass", percent)),
};
