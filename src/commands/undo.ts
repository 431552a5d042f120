import { message } from "../core/message.js";
import { undoLast } from "../study/changes/undo.js";
import { undoChange, undoneView } from "../views/undo.js";
import { defineCommand, type Feature, onPress } from "./define.js";

export const undo: Feature = {
  ...defineCommand({
    name: "undo",
    description: message("undo.description"),
    example: message("undo.example"),
    details: [message("undo.details")],
    run: ({ context, t }) => undoneView(undoLast(context), t),
  }),
  actions: [onPress(undoChange, ({ context, t }, { changeId }) => undoneView(undoLast(context, changeId), t))],
};
