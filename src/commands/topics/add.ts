import { line, type Reply } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import { readPathList } from "../../parsing/names.js";
import type { StudentContext } from "../../study/student/context.js";
import { addTopics } from "../../study/topics/add.js";
import { type Command, defineCommand, shortcut } from "../define.js";
import { limitOffer, withOffers } from "../offers.js";
import { undoButton } from "../undo.js";
import { someNames } from "../words.js";

const MOST_NAMES = 8;

function addView(context: StudentContext, text: string): Reply {
  const { changeId, added, existing } = addTopics(context, readPathList(text));
  const lines = [
    ...(added.length > 0 ? [line`Added ${plural(added.length, "topic")}: ${someNames(added, MOST_NAMES)}.`] : []),
    ...(existing.length > 0 ? [line`You already had ${someNames(existing, MOST_NAMES)}.`] : []),
  ];
  if (changeId === undefined) return { lines };
  const reply = { lines, buttons: [[undoButton(changeId), shortcut("What's due", "due")]], acknowledgement: "Added." };
  return withOffers(reply, limitOffer(context));
}

export const add: Command = defineCommand({
  name: "add",
  description: "Add topics before you have a mark for them",
  example: "/topics add Chemistry > Acids; Moles",
  options: {
    names: {
      description: "Separated by semicolons: Chemistry > Acids; Moles",
      isRequired: true,
      ask: { question: "Which topics? Put each on its own line.", example: "Chemistry > Acids", isLong: true },
    },
  },
  run: ({ context }, { names }) => addView(context, names),
});
