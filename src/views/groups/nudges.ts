import type { Reply } from "../../chat/reply.js";
import { aside } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { Group } from "../../study/groups/group.js";
import { defineButton, type NumberButton, shortcut, whole } from "../buttons.js";
import { groupTitle } from "./names.js";

/** It is pressed in private, so it names its group. */
export const stopNudges: NumberButton<"groupId"> = defineButton("g-quiet", { groupId: whole });

export function nudgeView(group: Group, t: Translator): Reply {
  const stop = stopNudges.button(t.text("group.nudge.decline"), { groupId: group.id });
  return {
    lines: [t("group.nudge.message", { title: groupTitle(group, t) })],
    buttons: [[shortcut(t.text("round.start"), "review"), stop]],
  };
}

export function nudgeChoiceView(getsNudges: boolean, t: Translator): Reply {
  return aside(t(getsNudges ? "group.nudge.on" : "group.nudge.off"));
}

export function nudgedView(t: Translator): Reply {
  return aside(t("group.nudge.sent"));
}
