import { aside, type Button, command, line, type Reply, say } from "../chat/reply.js";
import { type Undone, undoLast } from "../study/undo.js";
import { defineAction, defineCommand, type Feature, whole } from "./define.js";

const undoAction = defineAction("undo", { changeId: whole });

export function undoButton(changeId: number): Button {
  return undoAction.button("Undo", { changeId });
}

export function undoneView(undone: Undone): Reply {
  switch (undone.outcome) {
    case "undone":
      return { ...say(`Undone: ${undone.label}.`), replaces: true, acknowledgement: "Undone." };
    case "nothing":
      return aside("There is nothing to undo.");
    case "already undone":
      return aside("There is nothing left to undo there.");
    case "not the latest":
      return aside(line`You have changed something since. ${command("/undo")} goes back one change at a time.`);
  }
}

export const undo: Feature = {
  ...defineCommand({
    name: "undo",
    description: "Take back your last change",
    example: "/undo",
    details: ["Repeat it to go further back."],
    run: ({ visit }) => undoneView(undoLast(visit)),
  }),
  actions: [undoAction.handle(({ visit }, { changeId }) => undoneView(undoLast(visit, changeId)))],
};
