import { curveChart } from "../../charts/curve.js";
import type { Line, Reply } from "../../chat/reply.js";
import { BLANK, line, say, strong } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { dateWords, whenWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { partName, pathText } from "../../parsing/names.js";
import { isResting } from "../../planning/rest.js";
import { isStarted } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import { daysUntilThreshold, retentionOn, statusOn } from "../../scheduling/retention.js";
import type { Topic } from "../../study/core/context.js";
import type { TopicPage } from "../../study/topics/details.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { percentWords, statusWords } from "../common.js";
import { withPicture } from "../picture.js";
import { attachButtons, editQuestion, questionsButton } from "../questions/list.js";
import { askForQuestions } from "../questions/prompt.js";
import { answerLines, pageOfSide, sideLines } from "../questions/sides.js";
import { quizTopic } from "../round/buttons.js";
import { noteLine, stateWords } from "../standing.js";
import { editButtons } from "./buttons.js";
import { entryWords, listMarks } from "./marks.js";

export const showTopicDetails: NumberButton<"topicId"> = defineButton("details", { topicId: whole });

const MARKS_SHOWN = 5;
const SIDE_SIZE = 1_500;

export async function topicPageView(page: TopicPage, t: Translator): Promise<Reply> {
  const { topic, history, today } = page;
  const topicId = topic.id;
  const heading = headingLines(topic, today, t);
  const edits = [
    ...(topic.kind === "card"
      ? [editQuestion.button(t.text("card.edit"), { topicId, questionId: 0 })]
      : [
          editButtons.rename.button(t.text("topic.rename"), { topicId }),
          editButtons.note.button(t.text("topic.editNote"), { topicId }),
          ...(topic.questionCount > 0 ? [questionsButton(t.text("question.button"), topicId)] : []),
        ]),
    topic.isArchived
      ? editButtons.restore.button(t.text("topic.restore"), { topicId })
      : editButtons.archive.button(t.text("topic.archive"), { topicId }),
  ];
  const prompt =
    topic.kind === "topic"
      ? [askForQuestions.button(t.text("prompt.button"), { key: `t${topicId}` })]
      : [quizTopic.button(t.text("quiz.button"), { topicId }), ...attachButtons(topicId, 0, t)];
  if (!isStarted(topic)) return { lines: [...heading, t("topic.notStarted")], buttons: [edits, prompt] };

  const earlierCount = history.length - MARKS_SHOWN;
  const lines = [
    ...heading,
    BLANK,
    ...history
      .slice(-MARKS_SHOWN)
      .reverse()
      .map((entry) => [`• ${entryWords(entry, today, t)}`]),
    ...(earlierCount > 0 ? [t("topic.earlierMarks", { count: earlierCount })] : []),
  ];
  const editMarks = listMarks.button(t.text("marks.edit"), { topicId, page: 0, isTurn: 0 });
  return withPicture(
    {
      lines,
      buttons: [
        [editMarks, ...edits],
        [...prompt, showTopicDetails.button(t.text("common.details"), { topicId })],
      ],
    },
    await curveChart({ ...page, topic }, t),
    t,
  );
}

function headingLines(topic: Topic, today: Day, t: Translator): Line[] {
  const state = stateWords(topic, today, t);
  const { kind, onlyQuestion: sides, questionCount: count } = topic;
  const note = topic.note ? [t("topic.note", { prompt: noteLine(topic.note, 300) })] : [];
  if (kind === "card" && sides)
    return [
      [[partName(topic), state].filter(Boolean).join(" · ")],
      ...[sideLines(sides.prompt), answerLines(sides.answer, t)].flatMap((lines) => {
        const page = pageOfSide(lines, 0, SIDE_SIZE);
        return page.count > 1 ? [...page.lines, ["…"]] : page.lines;
      }),
      ...note,
    ];
  return [line`${strong(pathText(topic))} · ${state}`, ...note, ...(count > 0 ? [t("question.count", { count })] : [])];
}

export function topicDetailsView({ topic, today, target, passChance }: TopicPage, t: Translator): Reply {
  const { progress } = topic;
  if (!progress) return say(t("topic.notStarted"));
  const { dueDay, ease, intervalDays, mastery, needsAttention, missRun } = progress;
  const retention = retentionOn(progress, today);
  const figures = { freshness: percentWords(retention, t), target: percentWords(target, t) };
  const crossingDay = today + daysUntilThreshold(progress, today, target) + 1;
  const lines = present([
    line`${strong(topic.name)} · ${statusWords(statusOn(progress, today), t)}`,
    dueDay > today && !isResting(progress, today) && t("topic.nextReview", { when: whenWords(dueDay, today, t) }),
    needsAttention && (missRun > 1 ? t("topic.missRun", { count: missRun }) : t("topic.recentMiss")),
    retention < target
      ? t("topic.belowTarget", figures)
      : t("topic.aboveTarget", { ...figures, date: dateWords(crossingDay, today, t) }),
    t("common.freshness"),
    t("topic.figures", { ease: ease / 100, days: intervalDays, mastery }),
    // In tenths, so that it cannot be taken for a mark or for freshness.
    passChance !== undefined && t("topic.chance", { tenths: Math.min(Math.max(Math.round(10 * passChance), 1), 9) }),
  ]);
  return { lines };
}
