import type { Line } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { GroupName } from "../../study/groups/group.js";

export function groupTitle({ platform, title }: GroupName, t: Translator): string {
  return title || t.text("group.untitled", { platform });
}

/** Nothing for a group that is not one of a class. */
export function partnerLines(partner: GroupName | undefined, t: Translator): Line[] {
  return partner ? [t("board.sharedWith", { title: groupTitle(partner, t) })] : [];
}
