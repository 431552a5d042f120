import type { Reply } from "../chat/reply.js";
import { message } from "../core/message.js";
import { attempt, Refusal } from "../core/refusal.js";
import type { StudentContext } from "../study/core/context.js";
import { allPapers, readTopicsAndCards } from "../study/core/records.js";
import { ownSubject } from "../study/papers/naming.js";
import type { Stats } from "../study/progress/stats.js";
import { statsOf, trackRecordOf } from "../study/progress/stats.js";
import { topicsNamed } from "../study/syllabus/find.js";
import { findTopicMeant } from "../study/syllabus/meant.js";
import type { Part } from "../study/syllabus/parts.js";
import { EVERYTHING, partNamed, partWithKey, readActivePart } from "../study/syllabus/parts.js";
import { topicPage } from "../study/topics/details.js";
import { spreadCards } from "../study/topics/spread.js";
import { spreadBacklogOut, spreadView } from "../views/stats/cards.js";
import { showTrackRecord, trackRecordView } from "../views/stats/details.js";
import { STATS_KINDS, statsView, switchStats } from "../views/stats/stats.js";
import { topicPageView } from "../views/topics/page.js";
import type { CommandCall } from "./define.js";
import { defineCommand, type Feature, onPress } from "./define.js";
import { PART_OPTION, splitChoice } from "./options.js";

/** A subject that has papers and no topics. Its buttons have no topic to stand for it, and so lead to everything. */
function paperSubject(context: StudentContext, text: string): Part | undefined {
  const subject = ownSubject(context, text);
  return subject &&
    !partNamed(readTopicsAndCards(context), subject) &&
    allPapers(context).some((paper) => paper.subject === subject)
    ? { ...EVERYTHING, subject }
    : undefined;
}

async function statsReply({ context, t }: CommandCall, kind: Stats["kind"], part: Part): Promise<Reply> {
  return statsView(await statsOf(context, kind, part), part, t);
}

export const stats: Feature = {
  ...defineCommand({
    name: "stats",
    description: message("stats.description"),
    example: message("stats.example"),
    details: [message("stats.details.views"), message("stats.details.subject")],
    options: { view: { description: message("stats.option.view"), choices: STATS_KINDS }, subject: PART_OPTION },
    fromText: (text) => {
      const [view, subject] = splitChoice(text, STATS_KINDS);
      return { view, subject };
    },
    run: (call, { view, subject }) => {
      const { context, t } = call;
      const part = paperSubject(context, subject) ?? attempt(() => readActivePart(context, subject));
      if (!(part instanceof Refusal))
        return statsReply(call, STATS_KINDS.find((kind) => kind === view) ?? "topics", part);
      const page = topicPage(context, (topicsNamed(context, subject)[0] ?? findTopicMeant(context, subject))?.id ?? 0);
      if (!page) throw part;
      return topicPageView(page, t);
    },
  }),
  actions: [
    onPress(switchStats, (call, { view, partKey }) => statsReply(call, view, partWithKey(call.context, partKey))),
    onPress(spreadBacklogOut, ({ context, t }) => spreadView(spreadCards(context), context.today, t)),
    onPress(showTrackRecord, ({ context, t }) => trackRecordView(trackRecordOf(context), t)),
  ],
};
