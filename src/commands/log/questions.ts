import { inRows, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { LIMITS } from "../../core/limits.js";
import { plural } from "../../core/text.js";
import { pathText } from "../../parsing/names.js";
import { type Mark, RATINGS } from "../../scheduling/mark.js";
import type { Doubt, LogItem } from "../../study/marks/log-items.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { topicsById } from "../../study/student/records.js";
import { distinctName, topicsNamed } from "../../study/topics/find.js";
import { dateWords, markWords, pageButtons } from "../words.js";
import {
  answerMark,
  answerTopic,
  type Choice,
  cancelLog,
  choose,
  logTicked,
  type PendingLog,
  pendingLogs,
  tick,
} from "./pending.js";

const MOST_CHOICES = 8;
const TOPICS_PER_PAGE = 9;

/** Keeps the line as a draft, and asks about the item at `index`. */
export function askAbout(context: StudentContext, items: LogItem[], index: number, doubt: Doubt): Reply {
  const item = items[index] as LogItem;
  const { question, choices } = questionOf(context, item, items[index + 1], doubt);
  const paper = doubt.about === "paper" ? { topicIds: doubt.candidates.map(({ id }) => id), tickedIds: [] } : undefined;
  const pending = { items, index, choices, paper };
  const draftId = pendingLogs.keep(context, pending);
  if (paper) return paperView(context, draftId, pending, 0);

  const typing = { "no mark": answerMark, "no topic": answerTopic }[doubt.about as string];
  const expects = typing?.button(typing === answerMark ? "Enter mark" : "Type a topic", { draftId });
  const buttons = choices.map(({ label }, choice) => choose.button(label, { draftId, choice }));
  const perRow = buttons.every(({ label }) => label.length <= 8) ? 4 : 2;
  return {
    lines: [question],
    buttons: [...inRows(buttons, perRow), [...(expects ? [expects] : []), cancelLog.button("Cancel", { draftId })]],
    expects,
    replaces: true,
    acknowledgement: "I have a question before I record that.",
  };
}

function questionOf(
  context: StudentContext,
  item: LogItem,
  next: LogItem | undefined,
  doubt: Doubt,
): { question: Line; choices: Choice[] } {
  const chosen = typeof item.topicId === "number" ? topicsById(context).get(item.topicId) : undefined;
  const name = strong((chosen ?? topicsNamed(context, item.text)[0])?.name ?? item.text);
  const choice = (label: string, patch: Partial<LogItem>): Choice => ({ label, items: [{ ...item, ...patch }] });
  const markChoice = (label: string, mark: Mark): Choice => choice(label, { mark });
  const topicChoices = (topics: Topic[], label = (topic: Topic) => distinctName(context, topic)): Choice[] =>
    topics.slice(0, MOST_CHOICES).map((topic) => choice(label(topic), { topicId: topic.id }));
  const newChoices = [choice(`New topic: ${item.text}`, { topicId: "new" }), ...wholeNameChoice(item, next)];

  switch (doubt.about) {
    case "no topic":
      return {
        question: [`Which topic${doubt.candidates.length > 0 ? "? Pick one, or type its name." : " is the mark for?"}`],
        choices: topicChoices(doubt.candidates),
      };
    case "which topic":
      return { question: line`Which ${name} do you mean?`, choices: topicChoices(doubt.candidates, pathText) };
    case "near miss":
      return {
        question: line`You have no topic ${name}. Did you mean:`,
        choices: [...topicChoices(doubt.candidates), ...newChoices],
      };
    case "new topic":
      return {
        question: item.wholeName
          ? line`Is ${strong(item.wholeName)} a topic and its mark, or all one name?`
          : line`Is ${name} one topic? If that is two marks, cancel and put a comma between them.`,
        choices: item.wholeName
          ? [choice(`Topic ${item.text}, with a mark`, { topicId: "new" }), ...newChoices.slice(1)]
          : newChoices,
      };
    case "paper": {
      const all = doubt.candidates.map(({ id }) => ({ ...item, topicId: id }));
      const everything = all.length <= LIMITS.marksPerLog ? [{ label: `All ${all.length}`, items: all }] : [];
      return { question: [], choices: [...everything, choice("Its own topic", { topicId: "new" })] };
    }
    case "no mark":
      return {
        question: line`How did ${name} go? Give a mark such as 17/20, or say how it felt.`,
        choices: RATINGS.map(([rating, quality]) => markChoice(rating, { kind: "quality", quality })),
      };
    case "scale":
      return {
        question: line`For ${name}, is that ${doubt.value} out of 10, or ${doubt.value}%?`,
        choices: [
          markChoice(`${doubt.value}/10`, { kind: "score", score: doubt.value, outOf: 10 }),
          markChoice(`${doubt.value}%`, { kind: "percent", percent: doubt.value }),
        ],
      };
    case "day":
      return {
        question: line`That puts ${name} on ${dateWords(item.day, context.today)}, ${plural(context.today - item.day, "day")} ago. Is that right?`,
        choices: [choice("Yes", { isDayDoubtful: false })],
      };
  }
}

/** `Chapter 12` read as a name, which may run on into what followed its comma. */
function wholeNameChoice({ wholeName, day }: LogItem, next: LogItem | undefined): Choice[] {
  if (!wholeName) return [];
  const alone = { label: `One name: ${wholeName}`, items: [{ text: wholeName, day }] };
  if (!next?.text) return [alone];
  const text = `${wholeName}, ${next.text}`;
  return [alone, { label: `One name: ${text}`, items: [{ ...next, text, wholeName: undefined }], span: 2 }];
}

export function paperView(
  context: StudentContext,
  draftId: number,
  { items, index, choices, paper }: PendingLog,
  page: number,
): Reply {
  const { text = "", mark } = items[index] ?? {};
  const { topicIds = [], tickedIds = [] } = paper ?? {};
  const toggles = topicIds.slice(page * TOPICS_PER_PAGE, (page + 1) * TOPICS_PER_PAGE).map((topicId) => {
    const isTicked = tickedIds.includes(topicId);
    const label = `${isTicked ? "✓ " : ""}${topicsById(context).get(topicId)?.name ?? "(deleted)"}`;
    return tick.button(label, { draftId, page, topicId, isTicked: Number(!isTicked) });
  });
  const pages = { lines: [], index: page, count: Math.ceil(topicIds.length / TOPICS_PER_PAGE) };
  const given = mark && ` ${mark.kind === "number" ? mark.value : markWords(mark)}`;
  return {
    lines: [line`${strong(text)}${given ?? ""} looks like a whole paper. Which topics did it cover?`],
    buttons: [
      ...inRows(toggles, 3),
      pageButtons(pages, (label, to) => tick.button(label, { draftId, page: to, topicId: 0, isTicked: 0 })),
      [
        ...(tickedIds.length > 0 ? [logTicked.button(`Log these ${tickedIds.length}`, { draftId })] : []),
        ...choices.map(({ label }, choice) => choose.button(label, { draftId, choice })),
        cancelLog.button("Cancel", { draftId }),
      ],
    ],
    replaces: true,
    acknowledgement: "I have a question before I record that.",
  };
}
