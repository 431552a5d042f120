import { BLANK, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import type { ListEntry, Reason, TodaysList } from "../../planning/today.js";
import { RATINGS } from "../../scheduling/mark.js";
import { canStepFrom, review } from "../../scheduling/replay.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { listToday } from "../../study/today/list.js";
import { partWithKey } from "../../study/topics/syllabus-parts.js";
import { countdownLines } from "../exam/countdown.js";
import { pointsLines, returnWords, topicSpan } from "../words.js";
import { enterMark, type Place, putOff, reveal, show } from "./actions.js";
import { dueView } from "./due-view.js";
import {
  keepGoingButtons,
  type News,
  NO_NEWS,
  nextUpLines,
  ownPrompt,
  partLines,
  ratingButtons,
  reasonWords,
  waitingLines,
} from "./entries.js";

const LONGEST_PROMPT = 500;
const MOST_IN_SUMMARY = 6;
const RECALL = "With your notes closed, recall the key ideas or work one problem. How did it go?";
const PROMPTS: Partial<Record<Reason, string>> = {
  new: "Study it, then close your notes and say what you remember. How did it go?",
  refresher: "It has been a while. Skim your notes, then close them and recall the key ideas. How did it go?",
  retry: "Go over what you missed, then try again from memory. How did it go?",
  "spot check": "You have found this easy. Try its hardest question, to be sure. How did it go?",
};

export function reviewView(context: StudentContext, place: Place, news: News = NO_NEWS): Reply {
  const part = partWithKey(context, place.partKey);
  const list = listToday(context, part);
  const { required, waiting, retries, optional, done } = list;
  const entries = [...required, ...(place.view === "extra" ? waiting : []), ...retries, ...optional];
  const entry = entries[place.skipped];
  if (entry) return cardView(context, entry, place, { news, left: entries.length - place.skipped });
  return done.length === 0 && entries.length === 0
    ? dueView(context, part, news)
    : summaryView(context, list, entries.length, place, news);
}

interface CardOptions {
  news?: News;
  left?: number;
  showsAnswer?: boolean;
}

export function cardView(
  context: StudentContext,
  entry: ListEntry<Topic>,
  place: Place,
  { news = NO_NEWS, left, showsAnswer }: CardOptions,
): Reply {
  const { topic } = entry;
  const { id: topicId, lastEntryId, answer } = topic;
  const intervals = nextIntervals(context, topic);
  const expects = enterMark.button("Enter mark", { ...place, topicId, lastEntryId });
  return {
    lines: [
      ...(news.lines.length > 0
        ? [...news.lines, BLANK]
        : [...countdownLines(context), ...partLines(partWithKey(context, place.partKey))]),
      line`${topicSpan(context, topic)} · ${reasonWords(context, entry)}${left ? ` · ${left} to go` : ""}`,
      ownPrompt(topic, LONGEST_PROMPT) ?? [PROMPTS[entry.reason] ?? RECALL],
      ...(answer && showsAnswer ? [line`Answer: ${answer}`] : []),
    ],
    buttons: [
      answer && !showsAnswer ? [reveal.button("Show answer", { ...place, topicId })] : [],
      ratingButtons(topic, place, (rating, index) => (intervals ? `${rating} · ${intervals[index]}d` : rating)),
      [
        expects,
        show.button("Skip", { ...place, skipped: place.skipped + 1 }),
        putOff.button("Later", { ...place, topicId }),
      ],
      news.buttons,
    ],
  };
}

/** The interval that each rating would give, where they differ. */
function nextIntervals({ today, student }: StudentContext, { progress, isKnown }: Topic): number[] | undefined {
  if (!canStepFrom(progress, today, student)) return undefined;
  const intervals = RATINGS.map(
    ([, quality]) => review(progress, [{ kind: "quality", quality }], today, student, isKnown).intervalDays,
  );
  return new Set(intervals).size > 1 ? intervals : undefined;
}

function summaryView(
  context: StudentContext,
  list: TodaysList<Topic>,
  skipped: number,
  place: Place,
  news: News,
): Reply {
  const { done, required } = list;
  const part = partWithKey(context, place.partKey);
  const tally = `${plural(done.length, "topic")} reviewed today${skipped > 0 ? `, ${skipped} skipped` : ""}.`;
  const doneLines = done
    .toSorted((a, b) => a.lastEntryId - b.lastEntryId)
    .slice(-MOST_IN_SUMMARY)
    .map((topic): Line => line`• ${topicSpan(context, topic)} · ${returnWords(topic.progress, context.today)}`);
  return {
    lines: [
      ...(news.lines.length > 0 ? [...news.lines, BLANK] : []),
      ...partLines(part),
      line`${strong(required.length === 0 ? "Today's list is done." : "That is all for now.")} ${tally}`,
      ...(doneLines.length > 0 ? doneLines : nextUpLines(context, list, part)),
      ...waitingLines(context, list, part),
      ...countdownLines(context),
      ...pointsLines(context),
    ],
    buttons: [
      [
        ...(skipped > 0 ? [show.button("Back to the skipped", { ...place, skipped: 0 })] : []),
        ...keepGoingButtons(list, part),
      ],
      news.buttons,
    ],
  };
}
