import type { Line, Reply } from "../../chat/reply.js";
import { aside, line, say } from "../../chat/reply.js";
import type { Translator } from "../../language/translator.js";
import type { Day } from "../../scheduling/day.js";
import { STATUSES } from "../../scheduling/retention.js";
import type { Adopted, Syllabus } from "../../study/groups/syllabus.js";
import type { WeakTopics } from "../../study/groups/weak-topics.js";
import type { Advice } from "../../study/today/advice.js";
import { defineButton, type NumberButton, shared, shortcut, whole } from "../buttons.js";
import { seePlanButton, someNames, statusWords } from "../common.js";
import { examDateLine } from "../exams/date.js";
import { limitOffer, reminderOffer, withOffers } from "../offers.js";
import { undoButtons } from "../undo.js";

export const confirmClearSyllabus: NumberButton<"askedOn"> = defineButton(
  "unsyllabus",
  { askedOn: whole },
  { audience: "caller" },
);

const MOST_NAMES = 6;
const MOST_FADING_NAMES = 12;
const MOST_SOUND_NAMES = 3;

function examLines({ exam }: Syllabus, today: Day, t: Translator): Line[] {
  if (!exam) return [];
  return [line`📅 ${examDateLine({ ...exam, name: exam.name || t.text("group.unnamedExam") }, today, t)}`];
}

export function syllabusView(syllabus: Syllabus | undefined, today: Day, t: Translator): Reply {
  if (!syllabus) return aside(t("group.syllabus.none"));
  const { topics, exam } = syllabus;
  return {
    lines: [
      t("group.syllabus.topics", { count: topics.length, names: someNames(topics, MOST_NAMES, t) }),
      ...(exam ? examLines(syllabus, today, t) : [t("group.syllabus.addDate")]),
      t("group.syllabus.howToAdopt"),
    ],
    buttons: [[shared(shortcut(t.text("group.adopt.button"), "group adopt"))]],
    audience: "group",
  };
}

export function clearSyllabusQuestionView(today: Day, t: Translator): Reply {
  return {
    lines: [t("group.syllabus.clear.question")],
    buttons: [[shared(confirmClearSyllabus.button(t.text("group.syllabus.clear.confirm"), { askedOn: today }))]],
  };
}

export function syllabusClearedView(t: Translator): Reply {
  return { lines: [t("group.syllabus.clear.done")], replaces: true };
}

export function adoptedView(adopted: Adopted | undefined, advice: Advice, today: Day, t: Translator): Reply {
  if (!adopted) return aside(t("group.syllabus.none"));
  const { syllabus, changeId, newTopics: count } = adopted;
  if (changeId === undefined) return aside(t("group.adopt.already"));
  const kept = syllabus.topics.length - count;
  const reply = {
    lines: [
      kept > 0 ? t("group.adopt.doneAndKept", { count, kept }) : t("group.adopt.done", { count }),
      ...examLines(syllabus, today, t),
    ],
    buttons: [[seePlanButton(t), ...undoButtons(changeId, t)]],
    acknowledgement: t.text("group.adopt.acknowledgement"),
  };
  return withOffers(reply, limitOffer(advice, t), reminderOffer(advice, t));
}

export function weakTopicsView({ topics, fewestMembers }: WeakTopics, t: Translator): Reply {
  const lines = STATUSES.flatMap((status) => {
    const found = topics.filter((topic) => topic.status === status);
    if (found.length === 0) return [];
    const most = status === "critical" || status === "weakening" ? MOST_FADING_NAMES : MOST_SOUND_NAMES;
    return [line`• ${statusWords(status, t)}: ${someNames(found, most, t)}`];
  });
  return say(
    t(lines.length > 0 ? "group.weak.heading" : "group.weak.nothing"),
    ...lines,
    t("group.weak.terms", { count: fewestMembers }),
  );
}
