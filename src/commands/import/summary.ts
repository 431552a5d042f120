import { type Line, line, strong } from "../../chat/reply.js";
import { clip, plural } from "../../core/text.js";
import type { Reading } from "../../formats/import/reading.js";
import { pathText } from "../../parsing/names.js";
import type { Imported } from "../../study/import/apply.js";
import type { IncomingTopic, PortableSettings } from "../../study/import/bundle.js";
import type { StudentContext } from "../../study/student/context.js";
import { dateWords, markWords } from "../words.js";

const MOST_SAMPLES = 4;

const SETTING_WORDS: Record<keyof PortableSettings, string> = {
  zone: "time zone",
  dayStartHour: "day's start",
  ruleSet: "rules",
  passMark: "pass mark",
  subjectPassMarks: "pass mark",
  startingEase: "starting ease",
  target: "freshness target",
  dailyLimit: "daily limit",
  weekendLimit: "weekend limit",
  restDays: "rest days",
  reminderMinute: "reminders",
  reminderDays: "reminders",
  remindersOn: "reminders",
};

function sampleLine({ today }: StudentContext, topic: IncomingTopic): Line {
  const marks = topic.entries.filter((entry) => entry.source !== "baseline");
  const last = marks.at(-1);
  const earlier = marks.length > 1 ? `, and ${marks.length - 1} more` : "";
  const facts = last
    ? `${markWords(last.mark)} on ${dateWords(last.day, today)}${earlier}`
    : topic.notBeforeDay
      ? `from ${dateWords(topic.notBeforeDay, today)}`
      : topic.answer && clip(topic.answer, 40);
  return line`• ${strong(clip(pathText(topic), 80))}${facts ? ` · ${facts}` : ""}`;
}

/** What was understood, with enough of it for a misreading to show. */
export function readingLines(context: StudentContext, { kind, bundle: { topics } }: Reading): Line[] {
  return [
    [`I read it as ${clip(kind, 200)}, with ${plural(topics.length, "topic")}:`],
    ...topics.slice(0, MOST_SAMPLES).map((topic) => sampleLine(context, topic)),
    ...(topics.length > MOST_SAMPLES ? [[`…and ${topics.length - MOST_SAMPLES} more.`]] : []),
  ];
}

export function badRowLines({ badRows }: Reading, most: number): Line[] {
  return [
    ...badRows.slice(0, most).map(({ place, cause }) => [`${clip(place, 60)}: ${cause}`]),
    ...(badRows.length > most ? [[`…and ${plural(badRows.length - most, "more row")} like that.`]] : []),
  ];
}

export function outcomeWords(
  { changeId, newTopics, newMarks, repeatedMarks, changedSettings }: Imported,
  isDone: boolean,
): string {
  if (changeId === undefined) return "There is nothing new in it: you have all of that already.";
  const settings = [...new Set(changedSettings.map((key) => SETTING_WORDS[key]))].join(", ");
  const added = [newTopics > 0 && plural(newTopics, "topic"), newMarks > 0 && plural(newMarks, "mark")]
    .filter(Boolean)
    .join(" and ");
  return [
    added ? `${isDone ? "Imported" : "This adds"} ${added}.` : `${isDone ? "Updated" : "This updates"} what you have.`,
    repeatedMarks > 0 && `You had ${plural(repeatedMarks, "mark")} already.`,
    settings && `It ${isDone ? "set" : "sets"} your ${settings}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
