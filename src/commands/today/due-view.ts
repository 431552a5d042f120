import { command, type Line, line, MOST_IN_A_ROW, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import { isDayOff } from "../../planning/calendar.js";
import type { TodaysList } from "../../planning/today.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { activeTopics, allExams, calendarOf } from "../../study/student/records.js";
import { listToday } from "../../study/today/list.js";
import type { Part } from "../../study/topics/syllabus-parts.js";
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

export function dueView(context: StudentContext, part: Part, news: News = NO_NEWS): Reply {
  if (activeTopics(context).length === 0) return { ...NO_TOPICS, lines: [...news.lines, ...NO_TOPICS.lines] };
  const list = listToday(context, part);
  const entries = [...list.required, ...list.retries, ...list.optional];
  const partKey = part.key;
  return {
    lines: [
      ...news.lines,
      ...countdownLines(context),
      ...partLines(part),
      ...welcomeLines(context, list),
      heading(context, list),
      ...entryLines(context, entries, MOST_ENTRIES),
      ...waitingLines(context, list, part),
      ...(list.required.length === 0 ? nextUpLines(context, list, part) : []),
      ...afterExamLines(context),
    ],
    buttons: [
      ...ratingRows(entries, { view: "due", skipped: 0, partKey }),
      [
        ...(entries.length > 0 ? [startReview.button("Review one by one", { partKey })] : []),
        allExams(context).length > 0
          ? shortcut("See the plan", "plan")
          : showComing.button("What's coming", { partKey }),
      ],
      [...news.buttons, ...keepGoingButtons(list, part), ...afterExamButtons(context)].slice(0, MOST_IN_A_ROW),
    ],
  };
}

function heading(context: StudentContext, { required, done }: TodaysList<Topic>): Line {
  if (required.length === 0) return [strong(done.length > 0 ? "Today's list is done." : "Nothing is due today.")];
  const dayOff = isDayOff(calendarOf(context), context.today) ? " It is a day off, so only if you feel like it." : "";
  return line`${strong(`${plural(required.length, "topic")} for today.`)}${done.length > 0 ? ` ${done.length} done.` : ""}${dayOff}`;
}
