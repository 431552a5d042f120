import { pageOf } from "../../chat/paging.js";
import { type Line, line, type Reply, strong } from "../../chat/reply.js";
import { type Queue, retentionOn, statusOf } from "../../scheduling/retention.js";
import { queues } from "../../study/today.js";
import type { Visit } from "../../study/visit.js";
import { defineAction, defineCommand, type Feature, shortcut, whole } from "../define.js";
import { distanceWords, pageButtons, pageWords, topicSpan } from "../words.js";
import { dueView } from "./due-view.js";

const turnPage = defineAction("queues", { page: whole });

const QUEUE_NAMES: Record<Queue, string> = {
  today: "Today",
  tomorrow: "Tomorrow",
  this_week: "This week",
  later: "Later",
};
const TOPICS_PER_PAGE = 15;

function queuesView(visit: Visit, wanted: number): Reply {
  const { today } = visit;
  const queued = queues(visit);
  if (queued.length === 0) return dueView(visit);
  const counts = Object.entries(QUEUE_NAMES).map(
    ([key, name]) => `${name} ${queued.filter(({ queue }) => queue === key).length}`,
  );
  const page = pageOf(queued, wanted, TOPICS_PER_PAGE, ({ queue, topic }, previous) => {
    const { progress } = topic;
    const when =
      queue === "today" && progress.dueDay > today ? "try again" : `due ${distanceWords(progress.dueDay, today)}`;
    const heading: Line[] = queue === previous?.queue ? [] : [[], [strong(QUEUE_NAMES[queue])]];
    return [...heading, line`• ${topicSpan(visit, topic)} · ${when}, ${statusOf(retentionOn(progress, today))}`];
  });
  return {
    lines: [[`${counts.join(" · ")}${pageWords(page)}`], ...page.lines],
    buttons: [
      pageButtons(page, (label, to) => turnPage.button(label, { page: to })),
      [shortcut("Today's list", "due")],
    ],
  };
}

export const due: Feature = {
  ...defineCommand({
    name: "due",
    description: "See what to revise today",
    example: "/due",
    details: ["Add all to see what is coming: today, tomorrow, this week and later."],
    options: { show: { description: "all: today, tomorrow, this week and later", choices: ["all"] } },
    run: ({ visit }, { show }) => (show ? queuesView(visit, 0) : dueView(visit)),
  }),
  actions: [turnPage.handle(({ visit }, { page }) => ({ ...queuesView(visit, page), replaces: true }))],
};
