import { aside, type Button, type Line, type Reply, type Span, strong } from "../chat/reply.js";
import type { Translator } from "../language/translator.js";
import { pathText } from "../parsing/names.js";
import type { Some } from "../planning/course.js";
import { encodeMark, type Mark, percentOf, withoutFloatError } from "../scheduling/mark.js";
import type { Status } from "../scheduling/retention.js";
import type { Topic } from "../study/core/context.js";
import type { Basics } from "../study/syllabus/basics.js";
import { shortcut } from "./buttons.js";

export function outdatedView(t: Translator): Reply {
  return aside(t("common.outdated"));
}

export function questionClosedView(t: Translator): Reply {
  return aside(t("common.questionClosed"));
}

/** Rounded down, so that the number never disagrees with the status beside it. */
export function percentWords(fraction: number, t: Translator): string {
  return t.text("common.percent", { fraction: Math.floor(withoutFloatError(fraction * 100)) / 100 });
}

export function statusWords(status: Status | "not started", t: Translator): string {
  return t.text("common.status", { status });
}

export function markWords(mark: Mark, t: Translator): string {
  if (mark.kind === "percent") return t.decimals(encodeMark(mark));
  if (mark.kind === "quality") return t.text("mark.rating", { quality: mark.quality });
  const percent = percentWords(percentOf(mark) / 100, t);
  return mark.kind === "grade"
    ? t.text("mark.gradeAndPercent", { grade: mark.grade, percent })
    : t.text("mark.score", { score: t.decimals(encodeMark(mark)), percent });
}

/** A topic's name, with its subject where another topic shares the name. */
export function topicName(topic: Topic, { sharedNameKeys }: Basics): string {
  return sharedNameKeys.has(topic.nameKey) ? pathText(topic) : topic.name;
}

export function topicSpan(topic: Topic, basics: Basics): Span {
  return strong(topicName(topic, basics));
}

/** A name with nothing visible in it is stored empty. */
export function personName(name: string, t: Translator): string {
  return name || t.text("common.unnamedPerson");
}

/** `Acids, Moles and 12 more`. */
export function someNames(named: readonly { name: string }[], most: number, t: Translator): Line {
  return namesOf({ count: named.length, first: named.slice(0, most).map(({ name }) => name) }, most, t);
}

/** The same, where only the first few names were kept. */
export function namesOf({ count, first }: Some<string>, most: number, t: Translator): Line {
  const shown = first.slice(0, most);
  const names = t.list(shown.map(strong));
  return count > shown.length ? t("common.namesAndMore", { names, count: count - shown.length }) : names;
}

/** `…and 12 more.`, unless there are none. */
export function andMoreLines(count: number, t: Translator): Line[] {
  return count > 0 ? [t("common.andMore", { count })] : [];
}

export const whatsDueButton = (t: Translator): Button => shortcut(t.text("common.whatsDue"), "due");
export const seePlanButton = (t: Translator): Button => shortcut(t.text("common.seePlan"), "plan");
export const addTopicsButton = (t: Translator): Button => shortcut(t.text("common.addTopics"), "topics add");

const BAR_LENGTH = 5;

/** Draws a share from 0 to 1 as `▰▰▱▱▱`. */
export function barText(share: number, round: (blocks: number) => number = Math.round): string {
  return "▰".repeat(round(BAR_LENGTH * share)).padEnd(BAR_LENGTH, "▱");
}
