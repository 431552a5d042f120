import { BLANK, type Line, line, type Reply, say } from "../../chat/reply.js";
import { languageName } from "../../language/languages.js";
import type { Translator } from "../../language/translator.js";
import { zoneWords } from "../../language/zones.js";
import type { Checklist } from "../../study/groups/admin.js";
import { defineButton, type NumberButton, shared, shortcut } from "../buttons.js";

/** It is private, as a remark would vanish on Telegram before its command could be copied. */
export const explainCourse: NumberButton = defineButton("g-course", {});

const item = (isDone: boolean, text: Line): Line => line`${isDone ? "✅" : "⬜"} ${text}`;

export function setupView({ zone, hasCourse, posts, goal }: Checklist, t: Translator): Reply {
  return {
    lines: [
      t("group.setup.hello"),
      t("group.setup.members"),
      BLANK,
      t("group.setup.admins"),
      line`🌐 ${t("group.setup.language", { language: languageName(t.language) })}`,
      item(zone !== null, zone ? t("group.setup.zone.done", { zone: zoneWords(zone, t) }) : t("group.setup.zone")),
      item(hasCourse, t("group.setup.course")),
      item(posts !== "none", t("group.setup.posts")),
      item(goal !== null, t("group.setup.goal")),
    ],
    buttons: [
      [shortcut(t.text("group.join.button"), "group join")],
      [
        shortcut(t.text("group.setup.zone.button"), "group timezone"),
        explainCourse.button(t.text("group.setup.course.button"), {}),
        shortcut(t.text("group.setup.goal.button"), "group goal"),
      ],
      [
        shortcut(t.text("group.setup.posts.daily"), "group post", "daily"),
        shortcut(t.text("group.setup.posts.weekly"), "group post", "here"),
        shortcut(t.text("language.label"), "group language"),
      ],
    ].map((row) => row.map(shared)),
  };
}

export function courseHowToView(t: Translator): Reply {
  return say(t("group.setup.course.how"));
}
