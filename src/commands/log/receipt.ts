import { countThatFit } from "../../chat/paging.js";
import { aside, type Button, type Line, line, type Reply, strong } from "../../chat/reply.js";
import { plural } from "../../core/text.js";
import { pathText } from "../../parsing/names.js";
import { claimDay, isResting } from "../../planning/rest.js";
import { isCritical } from "../../planning/today.js";
import { isStarted, type Started } from "../../planning/topic.js";
import { isPass } from "../../scheduling/mark.js";
import { rulesFor } from "../../scheduling/pass-marks.js";
import { awaitsRetry } from "../../scheduling/retention.js";
import { qualityOf, RULE_SETS } from "../../scheduling/rules.js";
import { replaceMark } from "../../study/marks/edit.js";
import type { Receipt, Recorded } from "../../study/marks/record.js";
import type { StudentContext, Topic } from "../../study/student/context.js";
import { allExams } from "../../study/student/records.js";
import { type Amended, amendTopic } from "../../study/topics/edit.js";
import { defineAction, type Handler, shortcut, whole } from "../define.js";
import { limitOffer, reminderOffer, withOffers } from "../offers.js";
import { retry } from "../today/actions.js";
import { undoButton } from "../undo.js";
import { dateWords, distanceWords, markWords, pointsLines, topicSpan, whenWords } from "../words.js";
import { struggleOffers } from "./struggle.js";

const replace = defineAction("replace", { entryId: whole, keptEntryId: whole });
const knewAlready = defineAction("knew", { topicId: whole });

const MOST_FOLLOW_UPS = 2;

export function receiptView(context: StudentContext, receipt: Receipt): Reply {
  const { marks } = receipt;
  // What follows for a topic is said once, after the last of its marks.
  const lastOfEach = [...new Map(marks.map((recorded) => [recorded.topic, recorded])).values()];
  const lines = marks.map((recorded) =>
    lastOfEach.includes(recorded) ? recordedLine(context, recorded) : readingLine(context, recorded),
  );
  const shown = countThatFit(lines);
  const rest = shown < lines.length ? [[`…and ${plural(lines.length - shown, "more mark")}, all recorded.`]] : [];
  const followUps = lastOfEach.flatMap((recorded) => followUpsOf(context, recorded, marks.length > 1));
  const reply = {
    lines: [...lines.slice(0, shown), ...rest, ...(receipt.earnedPoints ? pointsLines(context) : [])],
    buttons: [followUps.slice(0, MOST_FOLLOW_UPS), [undoButton(receipt.changeId), shortcut("What's due", "due")]],
    replaces: true,
    acknowledgement: "Recorded.",
  };
  return withOffers(
    reply,
    receipt.isFirstEver && reminderOffer(context),
    ...struggleOffers(context, receipt),
    marks.some(({ isNewTopic }) => isNewTopic) && limitOffer(context),
  );
}

/** Shows how the line was read. */
function readingLine(context: StudentContext, recorded: Recorded): Line {
  const { topic, mark, day, isNewTopic, wasArchived } = recorded;
  const name = isNewTopic
    ? line`${strong(pathText(topic))} (new)`
    : line`${topicSpan(context, topic)}${wasArchived ? " (restored)" : ""}`;
  const when = day === context.today ? "" : ` on ${dateWords(day, context.today)}`;
  return line`${name} ${markWords(mark)}${when}`;
}

export function recordedLine(context: StudentContext, recorded: Recorded, explainsEarlier = true): Line {
  const earlier = explainsEarlier ? earlierWords(context, recorded) : "";
  return line`${readingLine(context, recorded)} · ${outlookWords(context, recorded.topic)}${earlier}`;
}

function outlookWords(context: StudentContext, topic: Started<Topic>): string {
  const { today } = context;
  const { dueDay } = topic.progress;
  const isUrgent = isCritical(topic, today);
  if (isResting(topic.progress, today)) {
    const end = claimDay(topic.progress);
    const isCutShort = allExams(context).some(({ day }) => day > today && day <= end);
    const rest = isCutShort ? "it rests for now." : `it rests until ${dateWords(end, today)}, unless a day has room.`;
    return `${topic.progress.lastMarkFailed ? "not there yet, so " : ""}${rest}`;
  }
  if (awaitsRetry(topic.progress, today)) {
    // An exam's plan may need tomorrow's places for topics that have had none.
    const isSure = !allExams(context).some(({ day }) => day > today);
    const when = distanceWords(dueDay, today);
    return isUrgent
      ? `critical: go over it and try again today. ${isSure ? "Back" : "Due"} ${when} either way.`
      : `not there yet, so it is ${isSure ? "back" : "due again"} ${when}.`;
  }
  if (dueDay > today) return `next review ${whenWords(dueDay, today)}.`;
  return isUrgent ? "critical by now: go over it today." : "due for review now.";
}

function earlierWords({ student }: StudentContext, { topic, earlier, mark }: Recorded): string {
  if (!earlier) return "";
  const lead = ` You also logged ${markWords(earlier.mark)} that day`;
  if (!RULE_SETS[student.ruleSet].hasTimingRules) return `${lead}; both count.`;
  const rules = rulesFor(student, topic);
  const lower = qualityOf(mark, rules) < qualityOf(earlier.mark, rules) ? "this one" : "that one";
  return `${lead}; ${lower} counts, as a day's lowest mark sets the schedule.`;
}

function followUpsOf(
  context: StudentContext,
  { topic, mark, entryId, earlier }: Recorded,
  isOneOfMany: boolean,
): Button[] {
  const named = (label: string): string => (isOneOfMany ? `${label}: ${topic.name}` : label);
  const isFirstPass =
    topic.progress.totalReviews === 1 && !topic.isKnown && isPass(qualityOf(mark, rulesFor(context.student, topic)));
  return [
    earlier && replace.button(named("Replace the earlier mark"), { entryId: earlier.id, keptEntryId: entryId }),
    isCritical(topic, context.today) && retry.button(`Retry ${topic.name}`, { topicId: topic.id }),
    isFirstPass && knewAlready.button(named("I knew this already"), { topicId: topic.id }),
  ].flatMap((button) => button || []);
}

export function amendedView(context: StudentContext, amended: Amended | undefined, what: string): Reply {
  if (!amended) return aside("That is done already, or no longer applies.");
  const { topic, changeId } = amended;
  const outlook = isStarted(topic) ? outlookWords(context, topic) : "not started.";
  return { lines: [line`${what} ${topicSpan(context, topic)} · ${outlook}`], buttons: [[undoButton(changeId)]] };
}

export const receiptActions: readonly Handler[] = [
  replace.handle(({ context }, { entryId, keptEntryId }) =>
    amendedView(context, replaceMark(context, entryId, keptEntryId), "Replaced."),
  ),
  knewAlready.handle(({ context }, { topicId }) =>
    amendedView(context, amendTopic(context, topicId, { isKnown: true }, "known"), "Noted."),
  ),
];
