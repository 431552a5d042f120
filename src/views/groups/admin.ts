import type { Reply } from "../../chat/reply.js";
import { aside, inRows, say } from "../../chat/reply.js";
import type { Permission } from "../../core/group-chat.js";
import { clockWords, timeWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { PostTime } from "../../study/groups/admin.js";
import type { Removal } from "../../study/groups/removal.js";
import { defineButton, type NumberButton, shared, shortcut, whole } from "../buttons.js";
import { personName } from "../common.js";
import { whichZoneView } from "../zone.js";

// An anonymous admin presses as themselves, so these buttons are anyone's, and the press is what is checked.

export const removeChosen: NumberButton<"studentId"> = defineButton(
  "remove",
  { studentId: whole },
  { audience: "caller" },
);
export const confirmReset: NumberButton<"askedOn"> = defineButton("reset", { askedOn: whole }, { audience: "caller" });

const MOST_CANDIDATES = 10;

export function whichGroupZoneView(zones: readonly string[], now: Instant, t: Translator): Reply {
  return whichZoneView(zones, now, (label, zone) => shared(shortcut(label, "group timezone", zone)), t);
}

export function groupZoneView(zone: string, now: Instant, t: Translator): Reply {
  return { lines: [t("group.timezone.done", { zone, time: clockWords(now, zone, t) })], replaces: true };
}

/** With no time, the post is off. */
export function postTimeView(time: PostTime | undefined, t: Translator): Reply {
  return say(
    time ? t("group.post.on", { time: timeWords(time.minuteOfDay, t), zone: time.zone }) : t("group.post.off"),
  );
}

export function cannotPostView(missing: readonly Permission[], t: Translator): Reply {
  const permissions = t.list(missing.map((permission) => t.text("discord.permission", { permission })));
  return say(t("group.post.notPermitted", { permissions }));
}

export function removalView(removal: Removal, t: Translator): Reply {
  switch (removal.outcome) {
    case "removed":
      return { lines: [t("group.remove.done", { name: personName(removal.name, t) })], replaces: true };
    case "not a member":
      return aside(t("group.remove.already"));
    case "which": {
      const { candidates } = removal;
      const buttons = candidates
        .slice(0, MOST_CANDIDATES)
        .map(({ name, studentId }) => shared(removeChosen.button(personName(name, t), { studentId })));
      return {
        lines: [t(candidates.length > MOST_CANDIDATES ? "group.remove.whichOfMany" : "group.remove.which")],
        buttons: inRows(buttons, 2),
      };
    }
  }
}

export function resetQuestionView(today: Day, t: Translator): Reply {
  return {
    lines: [t("group.reset.question")],
    buttons: [[shared(confirmReset.button(t.text("group.reset.confirm"), { askedOn: today }))]],
  };
}

export function boardResetView(t: Translator): Reply {
  return { lines: [t("group.reset.done")], replaces: true };
}
