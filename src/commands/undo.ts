import { message } from "../core/message.js";
import { isLastChangeLarge } from "../study/account/size.js";
import { undoLast } from "../study/undo/undo.js";
import { undoChange, undoneView } from "../views/undo.js";
import type { Handler } from "./define.js";
import { defineCommand, type Feature, onPress } from "./define.js";

const isLongWork: Handler["isLongWork"] = ({ context }) => isLastChangeLarge(context);

export const undo: Feature = {
  ...defineCommand({
    name: "undo",
    description: message("undo.description"),
    example: message("undo.example"),
    details: [message("undo.details")],
    isLongWork,
    isForOwners: true,
    run: ({ context, t }) => undoneView(undoLast(context), t),
  }),
  actions: [
    {
      ...onPress(undoChange, ({ context, t }, { changeId }) => undoneView(undoLast(context, changeId), t)),
      isLongWork,
      isForOwners: true,
    },
  ],
};
