import { BLANK, type Button, command, type Line, line, MOST_ROWS, type Reply } from "../chat/reply.js";
import { plural } from "../core/text.js";
import { topicsCarriedBy } from "../planning/limit-advice.js";
import type { StudentContext } from "../study/student/context.js";
import { activeTopics } from "../study/student/records.js";
import { adviceFor } from "../study/today/advice.js";
import { shortcut } from "./define.js";
import { FLAG_KNOWN } from "./exam/known.js";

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
    buttons: [...(reply.buttons ?? []), ...offers.map(({ buttons }) => buttons)]
      .filter((row) => row.length > 0)
      .slice(0, MOST_ROWS),
  };
}

export function reminderOffer({ student }: StudentContext): Offer | undefined {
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

export function limitOffer(context: StudentContext): Offer | undefined {
  const { dailyLimit } = context.student;
  const { limit, shortfall } = adviceFor(context);
  const raise = limit > dailyLimit ? [shortcut(`Make it ${limit} a day`, "settings limit", limit)] : [];
  const most = Math.max(limit, dailyLimit);
  if (shortfall === "weekend") {
    return {
      line: ["Your weekend limit leaves too little time to go over everything."],
      buttons: [shortcut("Change the weekend limit", "settings weekend")],
    };
  }
  if (shortfall === "exam") {
    return {
      line: [
        `${raise.length > 0 ? `Even ${most} a day leaves` : "There is"} too little time to go over everything before the exam. Leave out what you know best, and what carries the fewest marks.`,
      ],
      buttons: [...raise, FLAG_KNOWN],
    };
  }
  if (shortfall === "topics") {
    const excess = plural(activeTopics(context).length - topicsCarriedBy(most), "topic");
    return {
      line: line`${most} a day keeps up with about ${topicsCarriedBy(most)} topics. Leave out ${excess} for now, such as those not taught yet: ${command("/topics later Physics -> 2 months")}`,
      buttons: raise,
    };
  }
  if (raise.length === 0) return undefined;
  return {
    line: [`${plural(dailyLimit, "topic")} a day is too few to keep up with them all. ${limit} would do.`],
    buttons: raise,
  };
}
