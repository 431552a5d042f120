import type { Reply } from "../../chat/reply.js";
import { replacing } from "../../chat/reply.js";
import { message } from "../../core/message.js";
import type { Part } from "../../study/syllabus/parts.js";
import { partWithKey, readActivePart } from "../../study/syllabus/parts.js";
import { dayOverview, queuesOf } from "../../study/today/overview.js";
import { dueView, queuesView, showComing, showDue, turnQueuePage } from "../../views/today/due.js";
import type { CommandCall } from "../define.js";
import { defineCommand, type Feature, onPress } from "../define.js";
import { PART_OPTION, splitChoice } from "../options.js";

function comingReply({ context, t }: CommandCall, part: Part, page: number): Reply {
  const queues = queuesOf(context, part);
  return queues.queued.length > 0 ? queuesView(queues, page, t) : dueView(dayOverview(context, part), t);
}

export const due: Feature = {
  ...defineCommand({
    name: "due",
    description: message("due.description"),
    example: message("due.example"),
    work: "light",
    details: [message("due.details.subject"), message("due.details.all")],
    options: { show: { description: message("due.option.show"), choices: ["all"] }, subject: PART_OPTION },
    fromText: (text) => {
      const [show, subject] = splitChoice(text, ["all"]);
      return { show, subject };
    },
    run: (call, { show, subject }) => {
      const part = readActivePart(call.context, subject);
      return show ? comingReply(call, part, 0) : dueView(dayOverview(call.context, part), call.t);
    },
  }),
  actions: [
    onPress(showDue, ({ context, t }, { partKey }) =>
      replacing(dueView(dayOverview(context, partWithKey(context, partKey)), t)),
    ),
    onPress(showComing, (call, { partKey }) => comingReply(call, partWithKey(call.context, partKey), 0)),
    onPress(turnQueuePage, (call, { page, partKey }) =>
      replacing(comingReply(call, partWithKey(call.context, partKey), page)),
    ),
  ],
};
