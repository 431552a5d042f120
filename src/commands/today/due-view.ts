import { command, type Line, line, MOST_IN_A_ROW, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../parsing/text.js";
import { isDayOff } from "../../planning/calendar.js";
import type { TodaysList } from "../../planning/today.js";
import type { Part } from "../../study/syllabus-parts.js";
import { listToday } from "../../study/today.js";
import { activeTopics, allExams, calendarOf, type Topic, type Visit } from "../../study/visit.js";
import { shortcut } from "../define.js";
import { afterExamButtons, afterExamLines, countdownLines } from "../exam/countdown.js";
import { showComing, startReview } from "./actions.js";
import {
  entryLines,
  keepGoingButtons,
  type News,
  NO_NEWS,
  nextUpLines,
  partLines,
  ratingRows,
  waitingLines,
  welcomeLines,
} from "./entries.js";

const MOST_ENTRIES = 8;

export const NO_TOPICS: Reply = {
  lines: [line`You have no topics yet. Start with a mark you already have: ${command("/log acids 17/20")}`],
  buttons: [[shortcut("Add topics", "topics add")]],
};

export function dueView(visit: Visit, part: Part, news: News = NO_NEWS): Reply {
  if (activeTopics(visit).length === 0) return { ...NO_TOPICS, lines: [...news.lines, ...NO_TOPICS.lines] };
  const list = listToday(visit, part);
  const entries = [...list.required, ...list.retries, ...list.optional];
  const partKey = part.key;
  return {
    lines: [
      ...news.lines,
      ...countdownLines(visit),
      ...partLines(part),
      ...welcomeLines(visit, list),
      heading(visit, list),
      ...entryLines(visit, entries, MOST_ENTRIES),
      ...waitingLines(visit, list, part),
      ...(list.required.length === 0 ? nextUpLines(visit, list, part) : []),
      ...afterExamLines(visit),
    ],
    buttons: [
      ...ratingRows(entries, { view: "due", skipped: 0, partKey }),
      [
        ...(entries.length > 0 ? [startReview.button("Review one by one", { partKey })] : []),
        allExams(visit).length > 0 ? shortcut("See the plan", "plan") : showComing.button("What's coming", { partKey }),
      ],
      [...news.buttons, ...keepGoingButtons(list, part), ...afterExamButtons(visit)].slice(0, MOST_IN_A_ROW),
    ],
  };
}

function heading(visit: Visit, { required, done }: TodaysList<Topic>): Line {
  if (required.length === 0) return [strong(done.length > 0 ? "Today's list is done." : "Nothing is due today.")];
  const dayOff = isDayOff(calendarOf(visit), visit.today) ? " It is a day off, so only if you feel like it." : "";
  return line`${strong(`${plural(required.length, "topic")} for today.`)}${done.length > 0 ? ` ${done.length} done.` : ""}${dayOff}`;
}
