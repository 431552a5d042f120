import type { Line, Reply } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { GoalProgress, GoalStatus } from "../../study/groups/goal.js";
import { shared, shortcut } from "../buttons.js";

const SUGGESTED_DAYS_EACH = [3, 4, 5];
/** For a group that nobody has joined yet. */
const ASSUMED_MEMBERS = 10;

export function goalProgressLine(progress: GoalProgress, t: Translator): Line {
  return t(progress.finished < progress.goal ? "group.goal.progress" : "group.goal.reached", progress);
}

export function goalResultLine({ finished, goal }: GoalProgress, t: Translator): Line {
  return finished < goal
    ? t("group.goal.missed", { finished, goal, short: goal - finished })
    : t("group.goal.met", { finished, goal });
}

export function goalView({ progress, memberCount: members, hasWeeklyPost }: GoalStatus, t: Translator): Reply {
  const how = t("group.goal.how", { members, most: 7 * members });
  if (!progress) {
    const goals = SUGGESTED_DAYS_EACH.map((days) => days * (members || ASSUMED_MEMBERS));
    const buttons = goals.map((goal) => shared(shortcut(t.text("group.goal.choice", { goal }), "group goal", goal)));
    return { lines: [t("group.goal.none"), how], buttons: [buttons] };
  }
  const lines = [goalProgressLine(progress, t), how];
  if (hasWeeklyPost) return { lines };
  const turnOn = shared(shortcut(t.text("group.setup.posts.weekly"), "group post", "here"));
  return { lines: [...lines, t("group.goal.needsPost")], buttons: [[turnOn]] };
}
