import { countThatFit } from "../../chat/paging.js";
import type { Button, Line, Reply } from "../../chat/reply.js";
import { aside, BLANK, line, sentences } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import type { Message } from "../../core/message.js";
import { message } from "../../core/message.js";
import { dateWords, whenWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { pathText } from "../../parsing/names.js";
import { claimDay, isResting } from "../../planning/rest.js";
import { isCritical } from "../../planning/today.js";
import type { Started } from "../../planning/topic.js";
import { isStarted } from "../../planning/topic.js";
import type { Day } from "../../scheduling/day.js";
import { encodeMark, isPass, type Mark } from "../../scheduling/mark.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import type { Rules } from "../../scheduling/rules.js";
import { qualityOf, RULE_SETS } from "../../scheduling/rules.js";
import type { Topic } from "../../study/core/context.js";
import type { Receipt, Recorded } from "../../study/marks/receipt.js";
import type { Basics } from "../../study/syllabus/basics.js";
import type { Amended } from "../../study/topics/edit.js";
import type { NumberButton } from "../buttons.js";
import { defineButton, whole } from "../buttons.js";
import { markWords, topicName, topicSpan, whatsDueButton } from "../common.js";
import { gradesButton, levelSentence } from "../levels.js";
import type { Offer } from "../offers.js";
import { limitOffer, reminderOffer, withOffers } from "../offers.js";
import { paperLine, tickPaperTopics } from "../papers.js";
import { quizTopic } from "../round/buttons.js";
import { pointsLines } from "../standing.js";
import { undoButtons } from "../undo.js";
import { struggleOffers } from "./struggle.js";

export const replaceEarlier: NumberButton<"entryId" | "keptEntryId"> = defineButton("replace", {
  entryId: whole,
  keptEntryId: whole,
});
export const knewAlready: NumberButton<"topicId"> = defineButton("knew", { topicId: whole });
export const addUp: NumberButton<"firstId" | "lastId"> = defineButton("add-up", { firstId: whole, lastId: whole });

const MOST_FOLLOW_UPS = 2;
const MOST_TOTALS = 3;

export function receiptView(receipt: Receipt, t: Translator): Reply {
  const { marks, papers, points, advice, today } = receipt;
  // What follows for a topic is said once, after the last of its marks.
  const lastOfEach = [...new Map(marks.map((recorded) => [recorded.topic, recorded])).values()];
  const lines = marks.map((recorded) =>
    lastOfEach.includes(recorded)
      ? sentences(
          recordedLine(recorded, receipt, t),
          sameDayLine(recorded.lowestBeside ?? recorded.earlier?.mark, receipt.rules, t),
        )
      : readingLine(recorded, receipt, t),
  );
  lines.unshift(...papers.map((paper) => line`📄 ${paperLine(paper, today, t)}`));
  const shown = countThatFit(lines);

  const followUps = lastOfEach.flatMap((recorded) =>
    isTypedInParts(recorded, receipt) ? [] : followUpsOf(recorded, receipt, t),
  );
  const paper = papers.at(-1);
  const tickable = papers.length === 1 && marks.length === 0 && paper?.hasTopics;
  if (tickable) followUps.push(tickPaperTopics.button(t.text("paper.tickTopics"), { paperId: paper.id }));
  const afterPaper = sentences(paper?.level && levelSentence(paper.level, t), tickable && t("paper.movedNothing"));
  const reply = {
    lines: present([
      ...lines.slice(0, shown),
      shown < lines.length && t("log.moreMarks", { count: lines.length - shown }),
      paper && afterPaper,
      ...(points ? pointsLines(points, t) : []),
    ]),
    buttons: [
      followUps.slice(0, MOST_FOLLOW_UPS),
      [...undoButtons(receipt.changeId, t), paper ? gradesButton(t) : whatsDueButton(t)],
    ],
    replaces: true,
    acknowledgement: t.text("log.recorded"),
  };
  // What the parts come to decides the rest, so that choice goes first.
  const adding = addUpOffer(receipt, t);
  return withOffers(
    adding
      ? { ...reply, lines: [...reply.lines, BLANK, adding.line], buttons: [adding.buttons, ...reply.buttons] }
      : reply,
    receipt.isFirstEver && advice && reminderOffer(advice, t),
    ...struggleOffers(receipt, t),
    marks.some(({ isNewTopic }) => isNewTopic) && advice && limitOffer(advice, t),
  );
}

function isTypedInParts(recorded: Recorded, { totals, marks }: Receipt): boolean {
  return totals.some((parts) => parts.recorded === recorded && marks.some(({ entryId }) => entryId === parts.firstId));
}

function addUpOffer({ totals }: Receipt, t: Translator): Offer | undefined {
  const [first] = totals;
  if (!first) return undefined;
  return {
    line: t("log.parts.offer", { topic: first.recorded.topic.name, total: markWords(first.total, t) }),
    buttons: totals.slice(0, MOST_TOTALS).map(({ recorded: { topic }, total, firstId, lastId }) => {
      const label =
        totals.length > 1
          ? t.text("log.parts.acceptFor", { topic: topic.name, total: encodeMark(total) })
          : t.text("log.parts.accept", { total: encodeMark(total) });
      return addUp.button(label, { firstId, lastId });
    }),
  };
}

export function addedUpView(added: (Amended & { total: Mark }) | undefined, t: Translator): Reply {
  return amendedView(added, message("log.parts.done", { total: added ? markWords(added.total, t) : "" }), t);
}

/** Shows how the line was read. */
function readingLine({ topic, mark, day, isNewTopic, wasArchived }: Recorded, basics: Basics, t: Translator): Line {
  const name = isNewTopic
    ? t("log.newTopic", { topic: pathText(topic) })
    : wasArchived
      ? t("log.restoredTopic", { topic: topicName(topic, basics) })
      : topicSpan(topic, basics);
  const given = markWords(mark, t);
  return day === basics.today
    ? line`${name} ${given}`
    : t("log.markOnDay", { topic: name, mark: given, date: dateWords(day, basics.today, t) });
}

export function recordedLine(recorded: Recorded, receipt: Receipt, t: Translator): Line {
  const { topic } = recorded;
  return line`${readingLine(recorded, receipt, t)} · ${outlookLine(topic, receipt.returnDays.get(topic.id), receipt.today, t)}`;
}

/** `day` is when the topic comes back, and is absent where the plan cannot promise that. */
function outlookLine({ progress }: Started<Topic>, day: Day | undefined, today: Day, t: Translator): Line {
  // A rating has said how it went already.
  const latest = progress.lastMarkFailed && progress.lastMark?.kind !== "quality" ? "missed" : "passed";
  if (claimDay(progress) <= today) return t("outlook.due");
  if (day === undefined) return t("outlook.later", { latest });
  if (isResting(progress, today)) return t("outlook.backBy", { latest, date: dateWords(day, today, t) });
  return t(latest === "missed" ? "outlook.missed" : "outlook.next", { when: whenWords(day, today, t) });
}

function sameDayLine(other: Mark | undefined, { ruleSet }: Pick<Rules, "ruleSet">, t: Translator): Line | undefined {
  const code = RULE_SETS[ruleSet].hasTimingRules ? "log.earlier.lowestCounts" : "log.earlier.bothCount";
  return other && t(code, { mark: markWords(other, t) });
}

function followUpsOf(recorded: Recorded, receipt: Receipt, t: Translator): Button[] {
  const { marks, rules, today } = receipt;
  const { topic, mark, entryId, earlier } = recorded;
  const name = marks.length > 1 ? topicName(topic, receipt) : topic.name;
  const named = (label: string): string => (marks.length > 1 ? `${label}: ${name}` : label);
  const isFirstPass =
    topic.progress.totalReviews === 1 && !topic.isKnown && isPass(qualityOf(mark, rulesFor(rules, topic)));
  return present([
    earlier &&
      replaceEarlier.button(named(t.text("log.replaceEarlier")), { entryId: earlier.id, keptEntryId: entryId }),
    isCritical(topic, today) && quizTopic.button(t.text("log.retry", { topic: name }), { topicId: topic.id }),
    isFirstPass && knewAlready.button(named(t.text("log.knewAlready")), { topicId: topic.id }),
  ]);
}

/** `what` says what was done to the topic or its marks. */
export function amendedView(amended: Amended | undefined, what: Message, t: Translator): Reply {
  if (!amended) return aside(t("log.noLongerApplies"));
  const { topic, changeId, sameDay } = amended;
  const outlook = isStarted(topic) ? outlookLine(topic, amended.returnDay, amended.today, t) : t("outlook.notStarted");
  return {
    lines: [
      sentences(
        line`${t.of(what)} ${topicSpan(topic, amended)} · ${outlook}`,
        sameDay && sameDayLine(sameDay.mark, sameDay, t),
      ),
    ],
    buttons: [undoButtons(changeId, t)],
  };
}
