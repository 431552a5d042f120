import type { Reply } from "../../chat/reply.js";
import { aside, inRows, say } from "../../chat/reply.js";
import type { Permission } from "../../core/group-chat.js";
import { clockWords, timeWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { zoneWords } from "../../language/zones.js";
import type { Day } from "../../scheduling/day.js";
import type { Instant } from "../../scheduling/study-day.js";
import type { PostTime } from "../../study/groups/admin.js";
import type { Barred } from "../../study/groups/bars.js";
import type { Posts } from "../../study/groups/posts.js";
import type { Removal } from "../../study/groups/removal.js";
import { defineButton, type NumberButton, shared, shortcut, whole } from "../buttons.js";
import { outdatedView, personName } from "../common.js";
import { whichZoneView } from "../zone.js";

// An anonymous admin presses as themselves, so these buttons are anyone's, and the press is what is checked.

export const removeChosen: NumberButton<"studentId" | "bars"> = defineButton(
  "remove",
  { studentId: whole, bars: whole },
  { audience: "caller" },
);
export const liftChosen: NumberButton<"barId"> = defineButton("unbar", { barId: whole }, { audience: "caller" });
export const confirmReset: NumberButton<"askedOn"> = defineButton("reset", { askedOn: whole }, { audience: "caller" });

const MOST_CANDIDATES = 10;

export function whichGroupZoneView(zones: readonly string[], now: Instant, t: Translator): Reply {
  return whichZoneView(zones, now, (label, zone) => shared(shortcut(label, "group timezone", zone)), t);
}

/** `own` is the admin's zone, if they have chosen one. */
export function askGroupZoneView(own: string | null, t: Translator): Reply {
  const buttons = own
    ? [[shared(shortcut(t.text("group.timezone.useOwn", { zone: zoneWords(own, t) }), "group timezone", own))]]
    : [];
  return { lines: [t("group.timezone.noCity")], buttons };
}

export function groupZoneView(zone: string, now: Instant, t: Translator): Reply {
  return {
    lines: [t("group.timezone.done", { zone: zoneWords(zone, t), time: clockWords(now, zone, t) })],
    replaces: true,
  };
}

export function postsView(posts: Posts, { minuteOfDay, zone }: PostTime, t: Translator): Reply {
  if (posts === "none") return say(t("group.post.off"));
  const weekly = t("group.post.on", { time: timeWords(minuteOfDay, t), zone: zoneWords(zone, t) });
  return posts === "daily" ? say(weekly, t("group.post.daily")) : say(weekly);
}

export function cannotPostView(missing: readonly Permission[], t: Translator): Reply {
  const permissions = t.list(missing.map((permission) => t.text("discord.permission", { permission })));
  return say(t("group.post.notPermitted", { permissions }));
}

export function removalView(removal: Removal, t: Translator): Reply {
  switch (removal.outcome) {
    case "removed":
      return { lines: [t("group.remove.done", { name: personName(removal.name, t) })], replaces: true };
    case "barred":
      return { lines: [t("group.bar.done", { name: personName(removal.name, t) })], replaces: true };
    case "not a member":
      return aside(t("group.remove.already"));
    case "which": {
      const { candidates } = removal;
      const buttons = candidates
        .slice(0, MOST_CANDIDATES)
        .map(({ name, studentId }) =>
          shared(removeChosen.button(personName(name, t), { studentId, bars: Number(removal.bars) })),
        );
      return {
        lines: [t(candidates.length > MOST_CANDIDATES ? "group.remove.whichOfMany" : "group.remove.which")],
        buttons: inRows(buttons, 2),
      };
    }
  }
}

export function whichBarView(barred: readonly Barred[], t: Translator): Reply {
  if (barred.length === 0) return say(t("group.unbar.nobody"));
  const buttons = barred
    .slice(-MOST_CANDIDATES)
    .map(({ id, name }) => shared(liftChosen.button(personName(name, t), { barId: id })));
  return { lines: [t("group.unbar.which")], buttons: inRows(buttons, 2) };
}

export function barLiftedView(lifted: Barred | undefined, t: Translator): Reply {
  return lifted
    ? { lines: [t("group.unbar.done", { name: personName(lifted.name, t) })], replaces: true }
    : outdatedView(t);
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
