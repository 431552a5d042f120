import { message } from "../core/message.js";
import { eraseStudent, storedDataOf } from "../study/account/erase.js";
import { isStillConfirmable } from "../study/conversation/confirmation.js";
import { confirmErase, dataKeptView, erasedView, eraseQuestionView, keepData } from "../views/account/delete-data.js";
import { outdatedView } from "../views/common.js";
import { defineCommand, type Feature, onPress } from "./define.js";

export const deleteData: Feature = {
  ...defineCommand({
    name: "deletedata",
    description: message("deleteData.description"),
    example: message("deleteData.example"),
    isForLeavers: true,
    run: ({ context, t }) => eraseQuestionView(storedDataOf(context), context.today, t),
  }),
  actions: [
    onPress(keepData, ({ t }) => dataKeptView(t)),
    onPress(confirmErase, async ({ context, t }, { studentId, askedOn }) =>
      isStillConfirmable(context, askedOn) && (await eraseStudent(context, studentId))
        ? erasedView(t)
        : outdatedView(t),
    ),
  ],
};
