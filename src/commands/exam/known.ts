import { type Button, command, line, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import { topicsAwaitingExam } from "../../study/exams/exams.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { amendTopics } from "../../study/topics/edit.js";
import { defineAction, type Handler, shortcut, whole } from "../define.js";
import { pickerRows, ticked } from "../picker.js";

const chooseKnown = defineAction("known", {
  page: whole,
  isTurn: whole,
});
const flag = defineAction("flag", { topicId: whole, isKnown: whole, page: whole });

export const FLAG_KNOWN: Button = chooseKnown.button("Flag what I know", { page: 0, isTurn: 0 });

/** With more than this, a section is flagged at a tap. */
const MOST_SINGLE_TOPICS = 27;

interface Choice {
  label: string;
  topics: Topic[];
}

function choicesFor(context: StudentContext): Choice[] {
  const topics = topicsAwaitingExam(context);
  const placeOf = ({ subject, section }: Topic): string => `${subject}\n${section}`;
  const isBySection = topics.length > MOST_SINGLE_TOPICS && new Set(topics.map(placeOf)).size > 1;
  const choices = new Map<string | number, Choice>();
  for (const topic of topics) {
    const [key, label] = isBySection && topic.section ? [placeOf(topic), topic.section] : [topic.id, topic.name];
    if (!choices.get(key)?.topics.push(topic)) choices.set(key, { label, topics: [topic] });
  }
  return [...choices.values()];
}

function knownView(context: StudentContext, wanted: number): Reply {
  const choices = choicesFor(context);
  const seePlan = [shortcut("See the plan", "plan")];
  if (choices.length === 0) {
    return {
      lines: [
        ["You have started every topic, and the plan leaves your strongest until last."],
        line`To drop a topic, section or subject altogether: ${command("/topics archive acids")}`,
      ],
      buttons: [seePlan],
    };
  }
  const knownCount = choices.flatMap(({ topics }) => topics).filter(({ isKnown }) => isKnown).length;
  const rows = pickerRows(
    choices,
    wanted,
    ({ label, topics }, page) => {
      const isKnown = topics.every((topic) => topic.isKnown);
      const named = topics.length > 1 ? `${label} (${topics.length})` : label;
      return flag.button(ticked(named, isKnown), { topicId: topics[0]?.id ?? 0, isKnown: Number(!isKnown), page });
    },
    (label, page) => chooseKnown.button(label, { page, isTurn: 1 }),
  );
  return {
    lines: [
      line`${strong("Which do you know already?")} Tap them. While time is short they start last, so they are the ones left out.`,
      ...(knownCount > 0 ? [[`Flagged so far: ${plural(knownCount, "topic")}.`]] : []),
    ],
    buttons: [...rows, seePlan],
  };
}

export const knownActions: readonly Handler[] = [
  chooseKnown.handle(({ context }, { page, isTurn }) => ({ ...knownView(context, page), replaces: isTurn === 1 })),
  flag.handle(({ context }, { topicId, isKnown, page }) => {
    const chosen = choicesFor(context).find(({ topics }) => topics.some(({ id }) => id === topicId));
    const ids = chosen?.topics.map(({ id }) => id) ?? [];
    amendTopics(context, ids, { isKnown: isKnown === 1 }, "known");
    return { ...knownView(context, page), replaces: true };
  }),
];
