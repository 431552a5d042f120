import { checkMarksPerLog } from "../../core/limits.js";
import type { Message } from "../../core/message.js";
import { decodeMessage } from "../../core/message.js";
import { attempt, Refusal } from "../../core/refusal.js";
import type { SentMessage } from "../../core/sent-message.js";
import { readTypedMark } from "../../parsing/marks.js";
import { pathKey } from "../../parsing/names.js";
import type { Paper } from "../../planning/level.js";
import type { Day } from "../../scheduling/day.js";
import type { Topic } from "../../store/topics.js";
import { draftsOf } from "../conversation/drafts.js";
import type { StudentContext } from "../core/context.js";
import { topicById } from "../core/records.js";
import { transact } from "../core/transact.js";
import { paperWithId, topicsFor } from "../papers/papers.js";
import { topicsNamed } from "../syllabus/find.js";
import { findTopicMeant, rememberName } from "../syllabus/meant.js";
import { correctLog, earlierLogOf, withEarlierAnswers } from "./corrections.js";
import { type Choice, choicesFor, coveredItems } from "./log-choices.js";
import type { Doubt } from "./log-doubts.js";
import { resolveItem } from "./log-doubts.js";
import type { LogItem } from "./log-items.js";
import { readLogLine } from "./log-items.js";
import { noteLogged, standingOf } from "./logged-messages.js";
import { addedUp } from "./parts.js";
import type { Receipt } from "./receipt.js";
import type { NewMark } from "./record.js";
import { recordLog } from "./record.js";
import { noteScaleAnswer } from "./scales.js";

/** A `/log` that waits on a question about one of its items. Nothing is stored until all are settled. */
interface PendingLog {
  items: LogItem[];
  index: number;
  choices: Choice[];
  /** The message that it was typed in. */
  origin?: SentMessage;
  /** For a paper: the topics that it may have covered, and those ticked so far. */
  paper?: { topicIds: number[]; tickedIds: number[] };
}

interface Asking {
  draftId: number;
  item: LogItem;
  choices: Message[];
}

export interface LogQuestion extends Asking {
  kind: "question";
  doubt: Exclude<Doubt, { about: "covered topics" }>;
  /** The topic's name as the student has it, or else as they typed it. */
  name: string;
  isKnown: boolean;
  today: Day;
}

export interface PaperQuestion extends Asking {
  kind: "paper";
  /** One that has been deleted since has no name. */
  topics: { id: number; name?: string; isTicked: boolean }[];
}

export type LogResult =
  | { kind: "recorded"; receipt: Receipt; isCorrection?: boolean; scaleOffer?: number }
  | LogQuestion
  | PaperQuestion
  | { kind: "closed" }
  | { kind: "unchanged"; isEdit: boolean };

const pendingLogs = draftsOf<PendingLog>("log");
const CLOSED: LogResult = { kind: "closed" };

const labelsOf = (choices: Choice[]): Message[] => choices.map(({ label }) => decodeMessage(label));

function resolveUntilDoubt(
  context: StudentContext,
  items: LogItem[],
  slips?: readonly Topic[],
): [LogItem, NewMark | Paper | Doubt][] {
  const resolutions: [LogItem, NewMark | Paper | Doubt][] = [];
  for (const item of items) {
    const resolved = resolveItem(context, item, slips);
    resolutions.push([item, resolved]);
    if ("about" in resolved) break;
  }
  return resolutions;
}

/** Stores every item, or asks about the first doubtful one and stores none. */
export function logItems(
  context: StudentContext,
  typed: LogItem[],
  origin: SentMessage | undefined = context.message,
): LogResult {
  checkMarksPerLog(typed.length);
  // Comparing new names with a long syllabus is slow, so it is done before the write lock is taken.
  const ahead = origin?.isEdit || typed[0]?.corrects ? undefined : resolveUntilDoubt(context, typed);
  return transact(context, () => {
    const earlier = earlierLogOf(context, origin, typed[0]?.corrects);
    const items = earlier && origin?.isEdit ? withEarlierAnswers(context, typed, earlier) : typed;
    const marks: (NewMark & Pick<LogItem, "isPart">)[] = [];
    const papers: Paper[] = [];
    const resolutions = ahead && !earlier ? ahead : resolveUntilDoubt(context, items, earlier?.ownTopics);
    for (const [index, [item, resolved]] of resolutions.entries()) {
      if ("about" in resolved) return askAbout(context, item, { items, index, origin }, resolved);
      if ("topic" in resolved) marks.push({ isPart: item.isPart, ...resolved });
      else papers.push(resolved);
    }
    // Two spellings in a breakdown may have proved to be one topic.
    const log = { marks: addedUp(marks, ({ isPart, topic }) => isPart && pathKey(topic)), papers };
    const receipt = earlier ? correctLog(context, log, earlier, origin) : recordLog(context, log, origin);
    if (!receipt) return { kind: "unchanged", isEdit: origin?.isEdit ?? false };
    for (const { text, topicId } of items.filter(({ isNickname }) => isNickname)) {
      const recorded = receipt.marks.find(({ topic }) => topic.id === topicId);
      if (recorded) rememberName(context, text, recorded.entryId);
    }
    return { kind: "recorded", receipt, isCorrection: earlier !== undefined };
  });
}

/** Asks which topics a stored paper covered, to give each its total. */
export function askPaperTopics(context: StudentContext, paperId: number): LogResult {
  const paper = paperWithId(context, paperId);
  if (!paper) return CLOSED;
  const item: LogItem = { text: paper.name, mark: paper.mark, day: paper.day, topicId: "paper" };
  const candidates = topicsFor(context, paper);
  return askAbout(context, item, { items: [item], index: 0 }, { about: "covered topics", candidates });
}

function askAbout(
  context: StudentContext,
  item: LogItem,
  at: Pick<PendingLog, "items" | "index" | "origin">,
  doubt: Doubt,
): LogResult {
  const choices = choicesFor(context, item, at.items[at.index + 1], doubt);
  if (at.origin) noteLogged(context, at.origin);
  if (doubt.about === "covered topics") {
    const pending = { ...at, choices, paper: { topicIds: doubt.candidates.map(({ id }) => id), tickedIds: [] } };
    return paperQuestion(context, pendingLogs.keep(context, pending), pending);
  }
  const draftId = pendingLogs.keep(context, { ...at, choices });
  const topic =
    topicById(context, Number(item.topicId)) ??
    topicsNamed(context, item.text)[0] ??
    findTopicMeant(context, item.text);
  const name = topic?.name ?? item.text;
  return {
    kind: "question",
    draftId,
    item,
    choices: labelsOf(choices),
    doubt,
    name,
    isKnown: topic !== undefined,
    today: context.today,
  };
}

function paperQuestion(context: StudentContext, draftId: number, pending: PendingLog): LogResult {
  const { items, index, choices, paper } = pending;
  const item = items[index];
  if (!item || !paper) return CLOSED;
  const topics = paper.topicIds.map((id) => ({
    id,
    name: topicById(context, id)?.name,
    isTicked: paper.tickedIds.includes(id),
  }));
  return { kind: "paper", draftId, item, choices: labelsOf(choices), topics };
}

/** Closing the question and acting on its answer are one transaction, so that an answer counts once. */
function applyAnswer(
  context: StudentContext,
  draftId: number,
  pick: (pending: PendingLog, item: LogItem) => Omit<Choice, "label"> | undefined,
): LogResult {
  return transact(context, () => {
    const pending = pendingLogs.take(context, draftId)?.content;
    const item = pending?.items[pending.index];
    const choice = pending && item && pick(pending, item);
    // An edit of the message has made the question out of date.
    if (!choice || (pending.origin && standingOf(context, pending.origin) !== "same")) return CLOSED;
    const scaleOffer = choice.scale && noteScaleAnswer(context, choice.scale) ? choice.scale : undefined;
    const items = pending.items.toSpliced(pending.index, choice.span ?? 1, ...choice.items);
    const result = logItems(context, items, pending.origin);
    return result.kind === "recorded" ? { ...result, scaleOffer } : result;
  });
}

export function answerWithChoice(context: StudentContext, draftId: number, choice: number): LogResult {
  return applyAnswer(context, draftId, ({ choices }) => choices[choice]);
}

/** A student who is asked for a mark may add a date, or start again with a whole line. */
export function answerWithMark(context: StudentContext, draftId: number, answer: string): LogResult {
  return applyAnswer(context, draftId, (_, item) => {
    const mark = attempt(() => readTypedMark(answer));
    if (!(mark instanceof Refusal)) return { items: [{ ...item, mark }] };
    const typed = readLogLine(context, answer);
    if (typed.some((other) => !other.mark)) throw mark;
    return {
      items: typed.map((other) =>
        other.text ? other : { ...item, mark: other.mark, day: other.day, isDayDoubtful: other.isDayDoubtful },
      ),
    };
  });
}

export function answerWithTopic(context: StudentContext, draftId: number, answer: string): LogResult {
  return applyAnswer(context, draftId, (_, item) => ({
    items: readLogLine(context, answer).map((typed) => {
      if (item.mark && typed.wholeName) return { ...item, text: typed.wholeName };
      return typed.mark ? typed : { ...item, text: typed.text };
    }),
  }));
}

export function answerWithTicked(context: StudentContext, draftId: number): LogResult {
  return applyAnswer(context, draftId, ({ paper }, item) =>
    paper?.tickedIds.length ? { items: coveredItems(context, item, paper.tickedIds) } : undefined,
  );
}

export function tickPaperTopic(
  context: StudentContext,
  draftId: number,
  topicId: number,
  isTicked: boolean,
): LogResult {
  const pending = pendingLogs.find(context, draftId)?.content;
  if (!pending?.paper) return CLOSED;
  const { topicIds, tickedIds } = pending.paper;
  pending.paper.tickedIds = topicIds.filter((id) => (id === topicId ? isTicked : tickedIds.includes(id)));
  pendingLogs.revise(context, draftId, pending);
  return paperQuestion(context, draftId, pending);
}

/** False when the question was closed already. */
export function cancelPendingLog(context: StudentContext, draftId: number): boolean {
  return pendingLogs.take(context, draftId) !== undefined;
}
