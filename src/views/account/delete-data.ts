import type { Reply } from "../../chat/reply.js";
import { aside } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import type { StoredData } from "../../study/account/erase.js";
import { defineButton, type NumberButton, shortcut, whole } from "../buttons.js";
import { andMoreLines } from "../common.js";
import { courseName } from "../courses/changes.js";

export const confirmErase: NumberButton<"studentId" | "askedOn"> = defineButton(
  "erase",
  { studentId: whole, askedOn: whole },
  { isForLeavers: true },
);
export const keepData: NumberButton = defineButton("keep", {}, { isForLeavers: true });

export function eraseQuestionView(stored: StoredData | undefined, today: Day, t: Translator): Reply {
  if (!stored) return aside(t("deleteData.nothing"));
  const { studentId, topicCount, markCount, courses } = stored;
  return {
    lines: [
      t("deleteData.question", { topicCount, markCount }),
      ...courses.slice(0, 10).map((course) => t("deleteData.course", { ...course, name: courseName(course, t) })),
      ...andMoreLines(courses.length - 10, t),
    ],
    buttons: [
      [shortcut(t.text("deleteData.exportFirst"), "export", "json")],
      [
        keepData.button(t.text("deleteData.keep"), {}),
        confirmErase.button(t.text("deleteData.confirm"), { studentId, askedOn: today }),
      ],
    ],
  };
}

export function dataKeptView(t: Translator): Reply {
  return { lines: [t("deleteData.kept")], replaces: true };
}

export function erasedView(t: Translator): Reply {
  return { lines: [t("deleteData.done")], replaces: true };
}
