import { pageOf } from "../../chat/paging.js";
import { isolated, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { Refusal } from "../../core/refusal.js";
import { plural, quote } from "../../core/text.js";
import { isAvailable } from "../../planning/topic.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { allTopics, topicsById } from "../../study/student/records.js";
import { bySubjectAndSection } from "../../study/topics/add.js";
import { topicsUnder } from "../../study/topics/find.js";
import { type Command, defineAction, defineCommand, type Handler, shortcut, whole } from "../define.js";
import { NO_TOPICS } from "../today/due-view.js";
import { dateWords, pageButtons, pageWords, returnWords, standingWords } from "../words.js";

const TOPICS_PER_PAGE = 15;

/** A name may not fit in a button, so one of a subject's topics stands for it. 0 lists every subject. */
const turnPage = defineAction("topics", { page: whole, subjectOf: whole, isArchive: whole });

export function stateWords({ today }: StudentContext, topic: Topic): string {
  const { progress, notBeforeDay } = topic;
  if (topic.isArchived) return "archived";
  const wait = isAvailable(topic, today) ? "" : ` · not before ${dateWords(notBeforeDay ?? today, today)}`;
  if (!progress) return `not started${wait}`;
  return `${standingWords(progress, today)}${wait || ` · ${returnWords(progress, today)}`}`;
}

function listView(context: StudentContext, wanted: number, subjectOf: number, isArchive: number): Reply {
  const subject = topicsById(context).get(subjectOf)?.subject;
  const inSubject = allTopics(context).filter((topic) => subject === undefined || topic.subject === subject);
  if (inSubject.length === 0) return NO_TOPICS;
  const topics = inSubject.filter(({ isArchived }) => isArchived === Boolean(isArchive));
  const otherCount = inSubject.length - topics.length;
  const others = turnPage.button(`${isArchive ? "Current" : "Archived"} (${otherCount})`, {
    page: 0,
    subjectOf,
    isArchive: 1 - isArchive,
  });
  const page = pageOf(bySubjectAndSection(topics), wanted, TOPICS_PER_PAGE, (topic, previous) => {
    const place = [topic.subject, topic.section].filter(Boolean).join(" > ");
    const isNewPlace = place && (topic.subject !== previous?.subject || topic.section !== previous.section);
    const heading: Line[] = isNewPlace ? [[], [strong(place)]] : [];
    return [...heading, line`• ${isolated(topic.name)} · ${stateWords(context, topic)}`];
  });
  return {
    lines: [
      line`${strong(plural(topics.length, isArchive ? "archived topic" : "topic"))}${pageWords(page)}`,
      ...page.lines,
    ],
    buttons: [
      pageButtons(page, (label, to) => turnPage.button(label, { page: to, subjectOf, isArchive })),
      [shortcut("Add topics", "topics add"), ...(otherCount > 0 ? [others] : [])],
    ],
  };
}

export const list: Command = defineCommand({
  name: "list",
  description: "See your topics by subject and section",
  example: "/topics list",
  options: { subject: { description: "Only this subject" } },
  run: ({ context }, { subject }) => {
    const [first] = topicsUnder(allTopics(context), subject);
    if (subject && !first) throw new Refusal(`You have no subject ${quote(subject)}. To see them all:`, "/topics list");
    return listView(context, 0, first?.id ?? 0, 0);
  },
});

export const listActions: readonly Handler[] = [
  turnPage.handle(({ context }, { page, subjectOf, isArchive }) => ({
    ...listView(context, page, subjectOf, isArchive),
    replaces: true,
  })),
];
