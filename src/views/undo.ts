import { aside, type Button, type Reply, say } from "../chat/reply.js";
import type { Translator } from "../language/translator.js";
import type { Undone } from "../study/undo/undo.js";
import { defineButton, type NumberButton, whole } from "./buttons.js";

export const undoChange: NumberButton<"changeId"> = defineButton("undo", { changeId: whole });

/** None where nothing changed. */
export function undoButtons(changeId: number | undefined, t: Translator): Button[] {
  return changeId === undefined ? [] : [undoChange.button(t.text("undo.button"), { changeId })];
}

export function undoneView(undone: Undone, t: Translator): Reply {
  switch (undone.outcome) {
    case "undone":
      return {
        ...say(t("undo.done", { what: undone.label })),
        replaces: true,
        acknowledgement: t.text("undo.acknowledgement"),
      };
    case "nothing":
      return aside(t("undo.nothing"));
    case "already undone":
      return aside(t("undo.already"));
    case "overtaken":
      return aside(t("undo.overtaken"));
    case "not the latest":
      return aside(t("undo.notLatest"));
  }
}
