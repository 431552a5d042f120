import { line, type Reply, say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { TopicStanding } from "../../study/courses/weak-topics.js";
import { someNames } from "../common.js";

const MOST_NAMES = { weak: 12, shaky: 12, sound: 3 };

export function weakTopicsView(topics: TopicStanding[], fewestTakers: number, t: Translator): Reply {
  const lines = Object.entries(MOST_NAMES).flatMap(([standing, most]) => {
    const found = topics.filter((topic) => topic.standing === standing);
    return found.length > 0 ? [line`• ${t("group.weak.standing", { standing })}: ${someNames(found, most, t)}`] : [];
  });
  return {
    ...say(
      t(lines.length > 0 ? "group.weak.heading" : "group.weak.nothing"),
      ...lines,
      t("group.weak.terms", { count: fewestTakers }),
    ),
    audience: "group",
  };
}
