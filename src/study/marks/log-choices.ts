import { LIMITS } from "../../core/limits.js";
import { present } from "../../core/lists.js";
import type { Message } from "../../core/message.js";
import { encodeMessage, message } from "../../core/message.js";
import { pathText } from "../../parsing/names.js";
import type { Mark } from "../../scheduling/mark.js";
import { encodeMark, RATINGS } from "../../scheduling/mark.js";
import type { StudentContext, Topic } from "../core/context.js";
import { ownSubject } from "../papers/naming.js";
import { distinctName } from "../syllabus/find.js";
import type { Doubt } from "./log-doubts.js";
import type { LogItem } from "./log-items.js";
import { markOutOf } from "./scales.js";

/** One way to settle a doubt: what takes the place of the doubtful item. */
export interface Choice {
  /** An encoded message, as it is kept in a draft. */
  label: string;
  items: LogItem[];
  /** How many items it replaces, when it joins the next one. */
  span?: number;
  /** What it says that a bare number is out of. */
  scale?: number;
}

const MOST_CHOICES = 8;

export function choicesFor(context: StudentContext, item: LogItem, next: LogItem | undefined, doubt: Doubt): Choice[] {
  const choice = (label: Message, patch: Partial<LogItem>): Choice => ({
    label: encodeMessage(label),
    // Whoever picks a topic has seen what will be stored.
    items: [
      {
        ...item,
        ...("topicId" in patch && doubt.about !== "which topic" && { isUnsure: false, leftover: undefined }),
        ...patch,
      },
    ],
  });
  const verbatim = (text: string): Message => message("common.verbatim", { text });
  const markChoice = (mark: Mark): Choice => choice(verbatim(encodeMark(mark)), { mark });
  const topicChoices = (topics: Topic[], nameOf = (topic: Topic) => distinctName(context, topic)): Choice[] =>
    topics.slice(0, MOST_CHOICES).map((topic) => choice(verbatim(nameOf(topic)), { topicId: topic.id }));
  const asNew = (label: Message, patch?: Partial<LogItem>): Choice => choice(label, { ...patch, topicId: "new" });
  const newTopic = asNew(message("log.choice.newTopic", { name: item.text }));
  const { longer } = item;
  const longerChoices = longer
    ? [asNew(message("log.choice.newTopic", { name: longer.text }), { ...longer, isDayDoubtful: false })]
    : [];

  const yes = message("common.yes");

  switch (doubt.about) {
    case "no topic":
      return topicChoices(doubt.candidates);
    case "which topic":
      return topicChoices(doubt.candidates, pathText);
    case "near miss":
      return [
        ...doubt.candidates.slice(0, MOST_CHOICES).map((topic) =>
          choice(doubt.candidates.length === 1 && item.mark ? yes : verbatim(distinctName(context, topic)), {
            topicId: topic.id,
            isNickname: !item.text.includes(">"),
          }),
        ),
        newTopic,
        ...longerChoices,
        ...wholeNameChoices(item, next),
      ];
    case "new topic":
      return [asNew(yes), ...wholeNameChoices(item, next)];
    case "paper":
      return [choice(message("paper.choice.keep"), doubt.asPaper), ...topicChoices(doubt.candidates), newTopic];
    case "covered topics": {
      const ids = doubt.candidates.map(({ id }) => id);
      const items = coveredItems(context, item, ids);
      const label = encodeMessage(message("log.choice.all", { count: ids.length }));
      const isOpen = item.topicId === undefined && !item.isPart;
      return present([
        items.length <= LIMITS.marksPerLog && { label, items },
        isOpen && item.mark?.kind !== "quality" && choice(message("paper.choice.only"), { topicId: "paper" }),
        item.topicId === undefined && asNew(message("log.choice.ownTopic")),
      ]);
    }
    case "no mark":
      return (item.topicId === "paper" ? [] : RATINGS).map(([, quality]) =>
        choice(message("mark.rating", { quality }), { mark: { kind: "quality", quality } }),
      );
    case "longer name":
      return [asNew(yes), ...longerChoices];
    case "guess":
      return [choice(yes, { isUnsure: false, leftover: undefined })];
    case "scale":
      return doubt.scales.map((scale) => ({ ...markChoice(markOutOf(doubt.value, scale)), scale }));
    case "range": {
      const [value, scale] =
        doubt.mark.kind === "score" ? [doubt.mark.score, doubt.mark.outOf] : [doubt.mark.percent, 100];
      // A dash before a mark may be no minus sign.
      const values = value > 0 ? [scale] : [0, -value].filter((own) => own <= scale);
      return values.map((own) =>
        markChoice(doubt.mark.kind === "score" ? { ...doubt.mark, score: own } : markOutOf(own, scale)),
      );
    }
    case "day":
      return [choice(yes, { isDayDoubtful: false })];
  }
}

/** The same mark for each of those topics. A mark for a whole subject is kept as a paper too, unless it is one already. */
export function coveredItems(context: StudentContext, item: LogItem, topicIds: number[]): LogItem[] {
  const isResult = item.mark !== undefined && item.mark.kind !== "quality";
  const isNewPaper =
    isResult && item.topicId === undefined && !item.isPart && ownSubject(context, item.text) !== undefined;
  const marks = topicIds.map((topicId) => ({ ...item, topicId }));
  return isNewPaper ? [{ ...item, topicId: "paper" }, ...marks] : marks;
}

/** `Chapter 12` read as a name, which may run on into what followed its comma. */
function wholeNameChoices({ wholeName, day }: LogItem, next: LogItem | undefined): Choice[] {
  if (!wholeName) return [];
  const labelFor = (name: string): string => encodeMessage(message("log.choice.oneName", { name }));
  const alone = { label: labelFor(wholeName), items: [{ text: wholeName, day }] };
  if (!next?.text) return [alone];
  const text = `${wholeName}, ${next.text}`;
  return [alone, { label: labelFor(text), items: [{ ...next, text, wholeName: undefined }], span: 2 }];
}
