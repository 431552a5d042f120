import { type Button, command, line, type Reply, say } from "../../chat/reply.js";
import { tidy } from "../../parsing/text.js";
import { topicsNamed } from "../../study/find-topics.js";
import { type LogItem, readLogLine, readPieces } from "../../study/log-reading.js";
import type { Visit } from "../../study/visit.js";
import { type Args, defineAction, defineCommand, type Feature } from "../define.js";
import { suggestTopics } from "../topic-option.js";
import { clarifyingActions, recordOrAsk } from "./clarify.js";
import { receiptActions } from "./receipt.js";

const plainText = defineAction("text", {}, { ask: { question: "What did you get?", example: "acids 17/20" } });

/** Takes a message that answers no question: `acids 17/20` needs no `/log`. */
export const plainTextAction: Button = plainText.button("Log a mark", {});

function itemsOf(visit: Visit, { topic, mark, date }: Args<"topic" | "mark" | "date">): LogItem[] {
  if (mark) return [readPieces(visit, { topic: tidy(topic), mark, date })];
  const items = readLogLine(visit, topic);
  if (!date) return items;
  const { day, isDayDoubtful } = readPieces(visit, { topic: "", mark: "", date });
  return items.map((item) => ({ ...item, day, isDayDoubtful }));
}

function logPlainText(visit: Visit, text: string): Reply {
  const items = readLogLine(visit, text);
  if (items.some((item) => item.mark || topicsNamed(visit, item.text).length > 0)) return recordOrAsk(visit, items);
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
    run: ({ visit }, args) => recordOrAsk(visit, itemsOf(visit, args)),
  }),
  actions: [
    plainText.handle(({ visit }, _, text) => logPlainText(visit, text)),
    ...clarifyingActions,
    ...receiptActions,
  ],
};
