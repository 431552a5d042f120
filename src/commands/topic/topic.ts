import { curveChart } from "../../charts/curve.js";
import { BLANK, type Button, type Line, line, type Reply, strong, textOf } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import { pathText } from "../../parsing/names.js";
import { isResting } from "../../planning/rest.js";
import { isStarted, type Started } from "../../planning/topic.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { daysUntilThreshold, retentionOn } from "../../scheduling/retention.js";
import { type StoredEntry, topicHistory } from "../../study/marks/edit.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { topicsById } from "../../study/student/records.js";
import { defineAction, defineCommand, type Feature, OUTDATED, whole } from "../define.js";
import { chanceLines } from "../forecast-words.js";
import { withPicture } from "../picture.js";
import { ownPrompt } from "../today/entries.js";
import { topicOption, topicOrQuestion } from "../topic-option.js";
import { editButtons } from "../topics/edit.js";
import { stateWords } from "../topics/list.js";
import { dateWords, FRESHNESS, percentWords, whenWords } from "../words.js";
import { editMarksButton, entryWords, markActions } from "./marks.js";

const open = defineAction("topic", { topicId: whole });

const MARKS_SHOWN = 5;

function outlookLines({ today, student }: StudentContext, { progress }: Started<Topic>): Line[] {
  const { dueDay, ease, intervalDays, mastery, needsAttention, missRun } = progress;
  const freshness = retentionOn(progress, today);
  const target = `your ${percentWords(student.target)} target`;
  const crossing = dateWords(today + daysUntilThreshold(progress, today, student.target) + 1, today);
  const outlook =
    freshness < student.target ? `, which is below ${target}` : `. It drops below ${target} on ${crossing}`;
  return [
    ...(dueDay > today && !isResting(progress, today) ? [[`Next review: ${whenWords(dueDay, today)}.`]] : []),
    ...(needsAttention
      ? [[`It needs attention, after ${missRun > 1 ? `${missRun} misses in a row` : "a recent miss"}.`]]
      : []),
    [`Freshness is ${percentWords(freshness)}${outlook}.`],
    FRESHNESS,
    [`Ease ${ease / 100} · interval ${plural(intervalDays, "day")} · mastery ${mastery} of 5`],
  ];
}

function historyLines(context: StudentContext, history: StoredEntry[]): Line[] {
  const earlier = history.length - MARKS_SHOWN;
  return [
    ...history
      .slice(-MARKS_SHOWN)
      .reverse()
      .map((entry) => [`• ${entryWords(context, entry)}`]),
    ...(earlier > 0 ? [[`…and ${earlier} earlier.`]] : []),
  ];
}

async function topicView(context: StudentContext, topic: Topic): Promise<Reply> {
  const { today, student } = context;
  const prompt = ownPrompt(topic, 200);
  const heading = [
    line`${strong(pathText(topic))} · ${stateWords(context, topic)}`,
    ...(prompt ? [line`Your note: ${prompt}`] : []),
  ];
  const edits: Button[] = editButtons(topic.id, {
    rename: "Rename",
    note: "Note",
    ...(topic.isArchived ? { restore: "Restore" } : { archive: "Archive" }),
  });
  if (!isStarted(topic))
    return { lines: [...heading, ["Its forgetting curve begins with its first mark."]], buttons: [edits] };

  const history = topicHistory(context, topic);
  return withPicture(
    {
      lines: [
        ...heading,
        ...outlookLines(context, topic),
        ...chanceLines(context, topic),
        BLANK,
        ...historyLines(context, history),
      ],
      buttons: [[editMarksButton(topic.id), ...edits]],
    },
    await curveChart({ topic, history, rules: rulesFor(student, topic), target: student.target, today }),
  );
}

export const topic: Feature = {
  ...defineCommand({
    name: "topic",
    description: "See a topic's forgetting curve, and correct its marks",
    example: "/topic acids",
    details: FRESHNESS.map(textOf),
    options: { name: topicOption() },
    run: ({ context }, { name }) => {
      const found = topicOrQuestion(context, name, (label, { id }) => open.button(label, { topicId: id }));
      return "lines" in found ? found : topicView(context, found);
    },
  }),
  actions: [
    open.handle(({ context }, { topicId }) => {
      const found = topicsById(context).get(topicId);
      return found ? topicView(context, found) : OUTDATED;
    }),
    ...markActions,
  ],
};
