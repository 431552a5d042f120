import { message } from "../core/message.js";
import { weighLastChange } from "../study/account/size.js";
import { undoLast } from "../study/undo/undo.js";
import { undoChange, undoneView } from "../views/undo.js";
import { defineCommand, type Feature, onPress } from "./define.js";

export const undo: Feature = {
  ...defineCommand({
    name: "undo",
    description: message("undo.description"),
    example: message("undo.example"),
    details: [message("undo.details")],
    work: ({ context }) => weighLastChange(context),
    run: ({ context, t }) => undoneView(undoLast(context), t),
  }),
  actions: [onPress(undoChange, ({ context, t }, { changeId }) => undoneView(undoLast(context, changeId), t))],
};
