import { message } from "../../core/message.js";
import { Refusal } from "../../core/refusal.js";
import { isSameName, readPath } from "../../parsing/names.js";
import type { Paper } from "../../planning/level.js";
import type { Mark } from "../../scheduling/mark.js";
import type { StudentContext, Topic } from "../core/context.js";
import { readTopics, topicById } from "../core/records.js";
import { looksLikePaper, ownSubject, placePaper } from "../papers/naming.js";
import { likelyTopics, nearMisses, topicsNamed, topicsUnder } from "../syllabus/find.js";
import { findTopicMeant } from "../syllabus/meant.js";
import type { LogItem } from "./log-items.js";
import type { NewMark } from "./record.js";
import { type MarkDoubt, settleMark } from "./scales.js";

/** What must be asked about an item before it can be stored. */
export type Doubt =
  | { about: "which topic" | "near miss" | "no topic"; candidates: Topic[] }
  | { about: "covered topics"; candidates: Topic[] }
  | { about: "paper"; candidates: Topic[]; asPaper: LogItem }
  | { about: "new topic" | "no mark" | "day" }
  /** The mark is as it would be stored. */
  | { about: "guess"; mark: Mark }
  | { about: "longer name"; longer: NonNullable<LogItem["longer"]> }
  | MarkDoubt;

const TOPICS_TO_OFFER = 6;
/** A smaller number at the end is likelier the paper's than its mark. */
const HIGHEST_PAPER_NUMBER = 20;

/** The item as something to store, or the first thing to ask about it. `slips` are topics never to suggest. */
export function resolveItem(
  context: StudentContext,
  item: LogItem,
  slips: readonly Topic[] = [],
): NewMark | Paper | Doubt {
  const target =
    item.topicId === "paper" ? { ...placePaper(context, item.text), section: "" } : resolveTopic(context, item, slips);
  if ("about" in target) return target;
  if (!item.mark) return { about: "no mark" };
  const subject = target.subject || item.subject || "";
  const mark = settleMark(context.student, subject, item.mark);
  if ("about" in mark) return mark;
  if (item.isUnsure || item.leftover) return { about: "guess", mark };
  if (item.isDayDoubtful) return { about: "day" };
  if (item.topicId !== "paper") return { topic: target, mark, day: item.day };
  if (mark.kind === "quality") throw new Refusal(message("paper.needsMark"), message("paper.add.example"));
  return { name: target.name, subject, mark, day: item.day };
}

function resolveTopic(context: StudentContext, item: LogItem, slips: readonly Topic[]): NewMark["topic"] | Doubt {
  const { text, topicId, wholeName, longer, subject = "" } = item;
  const newPath = () => {
    const path = readPath(text);
    return { ...path, subject: path.subject || subject };
  };
  if (topicId === "new") return newPath();
  const chosen = typeof topicId === "number" ? topicById(context, topicId) : undefined;
  if (chosen) return chosen;
  if (!text) return { about: "no topic", candidates: likelyTopics(context, "", TOPICS_TO_OFFER) };

  const named = preferSubject(topicsNamed(context, text), subject);
  const isElsewhere = named.some((topic) => isElsewhereThan(subject, topic));
  if (isElsewhere && !text.includes(">")) return { about: "near miss", candidates: named };
  if (named.length > 1) return { about: "which topic", candidates: named };
  if (named[0]) return named[0];

  const place = (!item.isPart && ownSubject(context, text)) || text;
  const covered = preferSubject(topicsUnder(readTopics(context), place), subject);
  if (covered.length > 0) return { about: "covered topics", candidates: covered };

  const meant = findTopicMeant(context, text);
  if (meant && !slips.includes(meant) && !isElsewhereThan(subject, meant)) return meant;
  const path = newPath();
  // `Chapter 13` beside `Chapter 12` is a new chapter, not a slip for the old one.
  const near = nearMisses(context, path).filter(
    (topic) => !slips.includes(topic) && (!wholeName || !/\d$/.test(topic.name)),
  );
  const asPaper = paperReading(context, item);
  if (asPaper) return { about: "paper", candidates: near, asPaper };
  if (near.length > 0) return { about: "near miss", candidates: near };
  if (longer && !wholeName) return { about: "longer name", longer };
  return wholeName ? { about: "new topic" } : path;
}

const isElsewhereThan = (subject: string, topic: Topic): boolean =>
  subject !== "" && topic.subject !== "" && !isSameName(topic.subject, subject);

function preferSubject(topics: readonly Topic[], subject: string): Topic[] {
  const own = topics.filter((topic) => subject && isSameName(topic.subject, subject));
  return own.length > 0 ? own : [...topics];
}

/** What looked like a date or a kind of test is part of a paper's name. */
function paperReading(context: StudentContext, item: LogItem): LogItem | undefined {
  const { mark, wholeName, isPart, longer } = item;
  if (!mark || mark.kind === "quality" || isPart) return undefined;
  if (wholeName && mark.kind === "number" && mark.value <= HIGHEST_PAPER_NUMBER) return undefined;
  const whole = { ...item, ...longer, isDayDoubtful: item.isDayDoubtful && (longer?.day ?? item.day) === item.day };
  return looksLikePaper(context, whole.text, mark) ? { ...whole, topicId: "paper" } : undefined;
}
