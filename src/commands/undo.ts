import type { Reply } from "../chat/reply.js";
import { message } from "../core/message.js";
import { translatorFor } from "../language/languages.js";
import { undoLast } from "../study/changes/undo.js";
import type { StudentContext } from "../study/student/context.js";
import { isLastChangeLarge } from "../study/student/size.js";
import { undoChange, undoneView } from "../views/undo.js";
import type { Handler } from "./define.js";
import { defineCommand, type Feature, onPress } from "./define.js";

const isLongWork: Handler["isLongWork"] = ({ context }) => isLastChangeLarge(context);

/** The language is read afterwards, as it may be what was undone. */
function undone(context: StudentContext, changeId?: number): Reply {
  return undoneView(undoLast(context, changeId), translatorFor(context.student.language));
}

export const undo: Feature = {
  ...defineCommand({
    name: "undo",
    description: message("undo.description"),
    example: message("undo.example"),
    details: [message("undo.details")],
    isLongWork,
    isForOwners: true,
    run: ({ context }) => undone(context),
  }),
  actions: [
    {
      ...onPress(undoChange, ({ context }, { changeId }) => undone(context, changeId)),
      isLongWork,
      isForOwners: true,
    },
  ],
};
