import { type Button, command, line, type Reply, say } from "../../chat/reply.js";
import { tidy } from "../../core/text.js";
import { type LogItem, readLogLine, readPieces } from "../../study/marks/log-items.js";
import type { StudentContext } from "../../study/student/context.js";
import { topicsNamed } from "../../study/topics/find.js";
import { type Args, defineAction, defineCommand, type Feature } from "../define.js";
import { suggestTopics } from "../topic-option.js";
import { clarifyingActions, recordOrAsk } from "./clarify.js";
import { receiptActions } from "./receipt.js";

const plainText = defineAction("text", {}, { ask: { question: "What did you get?", example: "acids 17/20" } });

/** Takes a message that answers no question: `acids 17/20` needs no `/log`. */
export const plainTextAction: Button = plainText.button("Log a mark", {});

function itemsOf(context: StudentContext, { topic, mark, date }: Args<"topic" | "mark" | "date">): LogItem[] {
  if (mark) return [readPieces(context, { topic: tidy(topic), mark, date })];
  const items = readLogLine(context, topic);
  if (!date) return items;
  const { day, isDayDoubtful } = readPieces(context, { topic: "", mark: "", date });
  return items.map((item) => ({ ...item, day, isDayDoubtful }));
}

function logPlainText(context: StudentContext, text: string): Reply {
  const items = readLogLine(context, text);
  if (items.some((item) => item.mark || topicsNamed(context, item.text).length > 0)) return recordOrAsk(context, items);
  return say(line`To log a mark, send the topic and what you got: acids 17/20. For the rest, see ${command("/help")}`);
}

export const log: Feature = {
  ...defineCommand({
    name: "log",
    description: "Record a mark and get its next review",
    example: "/log acids 17/20",
    details: [
      "A mark can be 17/20, 85%, grade A, or how it felt: forgot, hard, good, easy.",
      "Several at once: acids 17/20, moles 45%",
      "From an earlier day: acids 17/20 yesterday, or monday, or 3 Dec",
      "In a subject and section: Chemistry > Bonding > Ionic 12/15",
      "A whole paper: Chemistry 62/100, and I ask which topics it covered.",
    ],
    options: {
      topic: {
        description: "The topic, or a whole line: acids 17/20, moles 45%",
        isRequired: true,
        suggest: suggestTopics,
      },
      mark: { description: "17/20, 85%, grade A, or forgot, hard, good, easy" },
      date: { description: "If not today: yesterday, monday, 3 Dec" },
    },
    fromText: (topic) => ({ topic }),
    run: ({ context }, args) => recordOrAsk(context, itemsOf(context, args)),
  }),
  actions: [
    plainText.handle(({ context }, _, text) => logPlainText(context, text)),
    ...clarifyingActions,
    ...receiptActions,
  ],
};
