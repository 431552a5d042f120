import { message } from "../core/message.js";
import { attempt, Refusal } from "../core/refusal.js";
import { tidy } from "../core/text.js";
import { optionInEnglish } from "./glossary.js";
import { eveningReadingOf, readTimeOfDay, readWeekdays } from "./times.js";

/** What follows `/course play`. Each part may be left out. */
export interface PlayLine {
  verb?: "daily" | "weekly" | "stop";
  isOff: boolean;
  weekday?: number;
  minuteOfDay?: number;
  questionCount?: number;
  seconds?: number;
  /** This is a Telegram channel's name or id. */
  channel?: string;
  topic: string;
}

const VERBS = [
  ["daily", /^(?:daily|every ?day|di[aá]ri[oa]|diariamente|cada día|todo dia|ежедневно|каждый день)(?: |$)/i],
  ["weekly", /^(?:weekly|every(?: week)?|semanal(?:mente)?|cada semana|toda semana|еженедельно|каждую неделю)(?: |$)/i],
  ["stop", /^(?:stop|end|off|parar?|detener|стоп)(?: |$)/i],
] as const;
const CHANNEL = /(?:^| )(?:in |en |em |в )?(?:(?:@|(?:https:\/\/)?t\.me\/)(\w{4,32})|(-100\d{1,13}))(?= |$)/;
const TIMER =
  /(?:^| )(\d+) ?(?:s|secs?|seconds?|seg|segundos?|с|сек|секунд.?|(min|mins|minutes?|minutos?|мин|минут.?))(?= |$)/i;
const COUNT = /(?:^| )(\d+) ?(?:questions?|preguntas?|perguntas?|questões|вопрос(?:а|ов)?)(?= |$)/i;
const LONGEST_TIME_IN_WORDS = 6;
/** Nobody books a class for before this hour, so `4:30` is in the afternoon. */
const EARLIEST_LIKELY_MINUTE = 7 * 60;

/** Reads as many of the first words as make sense, and returns the rest with what they meant. */
function readLead<T>(text: string, read: (lead: string) => T): [T | undefined, string] {
  const words = text.split(" ");
  for (let count = Math.min(words.length, LONGEST_TIME_IN_WORDS); count > 0; count--) {
    const value = attempt(() =>
      read(
        words
          .slice(0, count)
          .join(" ")
          .replace(/^(?:at|on) /i, ""),
      ),
    );
    if (!(value instanceof Refusal)) return [value, words.slice(count).join(" ")];
  }
  return [undefined, text];
}

function readClassTime(text: string): number {
  const minuteOfDay = readTimeOfDay(text);
  return minuteOfDay < EARLIEST_LIKELY_MINUTE ? (eveningReadingOf(text) ?? minuteOfDay) : minuteOfDay;
}

function readOneWeekday(text: string): number {
  const example = message("game.example.weekly");
  const weekday = Math.log2(readWeekdays(text, example));
  if (!Number.isInteger(weekday)) throw new Refusal(example);
  return weekday;
}

/** A name that `isTopic` holds for is taken whole, so `Unit 5` is a topic and `Moles 5` is five questions. */
export function readPlayLine(text: string, isTopic: (name: string) => boolean): PlayLine {
  let rest = tidy(text);
  const take = (pattern: RegExp): string[] => {
    const found = isTopic(rest) ? null : pattern.exec(rest);
    if (found) rest = tidy(rest.replace(pattern, " ")).replace(/^,|,$/g, "").trim();
    return found ?? [];
  };
  const [, name, id] = take(CHANNEL);
  const [, time, minutes] = take(TIMER);
  let [, count] = take(COUNT);
  const [verb] = VERBS.find(([, pattern]) => take(pattern).length > 0) ?? [];
  const isOff = verb !== undefined && ["off", "stop"].includes(optionInEnglish(rest));
  let [weekday, minuteOfDay]: (number | undefined)[] = [];
  if (verb === "weekly") [weekday, rest] = readLead(rest, readOneWeekday);
  if (verb === "weekly" || verb === "daily") [minuteOfDay, rest] = readLead(rest, readClassTime);
  count ??= take(/(?:^| )(\d+)$/)[1];
  return {
    verb,
    isOff,
    weekday,
    minuteOfDay,
    questionCount: count ? Number(count) : undefined,
    seconds: time ? Number(time) * (minutes ? 60 : 1) : undefined,
    channel: name ? `@${name}` : id,
    topic: isOff ? "" : rest,
  };
}
