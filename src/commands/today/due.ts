import { z } from "zod";
import { pageOf } from "../../chat/paging.js";
import { type Line, line, type Reply, strong } from "../../chat/reply.js";
import type { Queue } from "../../scheduling/retention.js";
import type { StudentContext } from "../../study/student/context.js";
import { activeTopics } from "../../study/student/records.js";
import { queues } from "../../study/today/list.js";
import { type Part, partWithKey, readPart } from "../../study/topics/syllabus-parts.js";
import { defineAction, defineCommand, type Feature, whole } from "../define.js";
import { PART_OPTION, splitChoice } from "../part-option.js";
import { pageButtons, pageWords, returnWords, standingWords, topicSpan } from "../words.js";
import { show, showComing } from "./actions.js";
import { dueView } from "./due-view.js";
import { partLines } from "./entries.js";

const turnPage = defineAction("queues", { page: whole, partKey: z.string() });

const QUEUE_NAMES: Record<Queue, string> = {
  today: "Today",
  tomorrow: "Tomorrow",
  this_week: "This week",
  later: "Later",
};
const TOPICS_PER_PAGE = 15;

function queuesView(context: StudentContext, part: Part, wanted: number): Reply {
  const { today } = context;
  const queued = queues(context, part);
  if (queued.length === 0) return dueView(context, part);
  const counts = Object.entries(QUEUE_NAMES).map(
    ([key, name]) => `${name} ${queued.filter(({ queue }) => queue === key).length}`,
  );
  const page = pageOf(queued, wanted, TOPICS_PER_PAGE, ({ queue, topic }, previous) => {
    const { progress } = topic;
    const when = queue === "today" && progress.dueDay > today ? "try again" : returnWords(progress, today);
    const heading: Line[] = queue === previous?.queue ? [] : [[], [strong(QUEUE_NAMES[queue])]];
    return [...heading, line`• ${topicSpan(context, topic)} · ${standingWords(progress, today)} · ${when}`];
  });
  return {
    lines: [...partLines(part), [`${counts.join(" · ")}${pageWords(page)}`], ...page.lines],
    buttons: [
      pageButtons(page, (label, to) => turnPage.button(label, { page: to, partKey: part.key })),
      [show.button("Today's list", { view: "due", skipped: 0, partKey: part.key })],
    ],
  };
}

export const due: Feature = {
  ...defineCommand({
    name: "due",
    description: "See what to revise today",
    example: "/due",
    details: [
      "Add a subject or section to see only that: /due Biology",
      "Add all to see what is coming: today, tomorrow, this week and later.",
    ],
    options: {
      show: { description: "all: today, tomorrow, this week and later", choices: ["all"] },
      subject: PART_OPTION,
    },
    fromText: (text) => {
      const [show, subject] = splitChoice(text, ["all"]);
      return { show, subject };
    },
    run: ({ context }, args) => {
      const part = readPart(activeTopics(context), args.subject);
      return args.show ? queuesView(context, part, 0) : dueView(context, part);
    },
  }),
  actions: [
    showComing.handle(({ context }, { partKey }) => queuesView(context, partWithKey(context, partKey), 0)),
    turnPage.handle(({ context }, { page, partKey }) => ({
      ...queuesView(context, partWithKey(context, partKey), page),
      replaces: true,
    })),
  ],
};
