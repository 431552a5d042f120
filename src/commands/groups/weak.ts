import { message } from "../../core/message.js";
import { FEWEST_TAKERS, weakTopics } from "../../study/courses/weak-topics.js";
import { weakTopicsView } from "../../views/groups/weak.js";
import { type CourseAction, onCourse } from "../courses/choose.js";

import { type Command, defineCommand } from "../define.js";
import { groupChatOf, groupTranslator } from "./group-chat.js";

export const weighing: CourseAction<undefined> = {
  name: "weak",
  role: "reader",
  perform: (call, course) => weakTopicsView(weakTopics(call.context, course), FEWEST_TAKERS, groupTranslator(call)),
};

export const weak: Command = defineCommand({
  name: "weak",
  description: message("group.weak.description"),
  example: message("group.weak.example"),
  audience: "group",
  isImpersonal: true,
  work: "heavy",
  run: (call) => {
    groupChatOf(call);
    return onCourse(call, weighing, "", () => undefined);
  },
});
