import { message } from "../core/message.js";
import { attempt, Refusal } from "../core/refusal.js";
import { tidy } from "../core/text.js";
import type { Weekdays } from "../scheduling/day.js";
import { EVERY_DAY } from "../scheduling/day.js";
import { eveningReadingOf, readTimeOfDay, readWeekdays } from "./times.js";

/** What follows `/course play`. Each part may be left out, and they may come in any order. */
export interface PlayLine {
  /** It is absent for a round that starts now. */
  repeat?: "daily" | "weekly";
  isStop: boolean;
  weekdays?: Weekdays;
  minuteOfDay?: number;
  questionCount?: number;
  seconds?: number;
  /** This is a Telegram channel's name or id. */
  channel?: string;
  topic: string;
}

const asWords = (source: string): RegExp => new RegExp(`(?<![^ ])(?:${source})(?![^ ])`, "iu");

const CHANNEL = asWords(String.raw`(?:@|(?:https://)?t\.me/)(\w{4,32})|(-100\d{1,13})`);
const TIMER = asWords(
  String.raw`(\d+) ?(?:s|secs?|seconds?|seg|segundos?|с|сек|секунд.?|(mins?|minutes?|minutos?|мин|минут.?))`,
);
const COUNT = asWords(String.raw`(\d+) ?(?:questions?|preguntas?|perguntas?|questões|вопрос(?:а|ов)?)`);
const STOP = asWords("stop|off|end|cancel|parar?$|detener|cancelar|desactivar|desativar|стоп|выкл|выключить|отключить");
const DAILY = asWords(
  "daily|(?:every|each) ?(?:day|morning)|di[aá]ri[oa]|diariamente|cada d[ií]a|todos los d[ií]as|todo dia|todos os dias|ежедневно|каждый день",
);
const WEEKLY = asWords(
  "weekly|(?:every|each) week|semanal(?:mente)?|cada semana|toda semana|еженедельно|каждую неделю",
);
const FILLER =
  "a|las?|às|as|at|on|in|of|for|with|and|each|every|all|start|now|cada|los|el|en|de|del|sobre|toda|todo|tudo|всё|все|em|na|в|во|по|на|кажд..";
const FILLERS = new RegExp(`^(?:(?:${FILLER})(?: |$))+|(?: (?:${FILLER}))+$`, "giu");
const LAST_NUMBER = /(?<![^ ])\d+$|^\d+(?= )/;
/** It holds a topic's place in the line while the rest is read. */
const TOPIC_PLACE = "\ue000";
const LONGEST_RUN_IN_WORDS = 12;
/** Nobody books a class for before this hour, so `4:30` is in the afternoon. */
const EARLIEST_LIKELY_MINUTE = 6 * 60;

function readClassTime(text: string): number {
  const minuteOfDay = readTimeOfDay(text);
  return minuteOfDay < EARLIEST_LIKELY_MINUTE ? (eveningReadingOf(text) ?? minuteOfDay) : minuteOfDay;
}

/** A word for "all" may mean the topics, so only a word for "daily" means every day. */
function readSomeWeekdays(text: string): Weekdays | false {
  const weekdays = readWeekdays(text, message("game.example.weekly"));
  return weekdays > 0 && weekdays !== EVERY_DAY && weekdays;
}

/** A name that `isTopic` holds for is lifted out first, so `Unit 5` is a topic and `Moles 5` is five questions. */
export function readPlayLine(text: string, isTopic: (name: string) => boolean): PlayLine {
  let rest = tidy(text);
  /** Takes out the longest run of words that `read` makes something of. */
  function takeRun<T>(read: (run: string) => T | false, ...left: string[]): T | undefined {
    const words = rest.split(" ");
    for (let length = Math.min(words.length, LONGEST_RUN_IN_WORDS); length > 0; length--)
      for (let start = 0; start + length <= words.length; start++) {
        const value = attempt(() =>
          read(
            words
              .slice(start, start + length)
              .join(" ")
              .replace(/,$/, ""),
          ),
        );
        if (value === false || value instanceof Refusal) continue;
        rest = words.toSpliced(start, length, ...left).join(" ");
        return value;
      }
    return undefined;
  }
  function take(pattern: RegExp): string[] {
    const found = pattern.exec(rest) ?? [];
    rest = tidy(rest.replace(pattern, ""));
    return found;
  }

  const topic = takeRun((run) => isTopic(run) && run, TOPIC_PLACE);
  rest = rest.replace(/,(?= |$)/g, "");
  const [[, name, id], [, time, minutes], [, count]] = [take(CHANNEL), take(TIMER), take(COUNT)];
  const [isDaily, isWeekly] = [DAILY, WEEKLY].map((pattern) => take(pattern).length > 0);
  const isSpent = (): boolean => rest.replace(TOPIC_PLACE, "").trim().replace(FILLERS, "") === "";

  const beforeTime = rest;
  // Two letters can be the start of a day's name, and are more often a small word.
  let weekdays = takeRun((run) => /\p{L}{3}/u.test(run) && readSomeWeekdays(run));
  const minuteOfDay = isDaily || isWeekly || weekdays ? takeRun(readClassTime) : undefined;
  // A day's name among other words, with no time, is part of a topic's name.
  if (!isDaily && !isWeekly && minuteOfDay === undefined && !isSpent()) [weekdays, rest] = [undefined, beforeTime];

  const beforeStop = rest;
  const isStop = take(STOP).length > 0 && isSpent();
  if (!isStop) rest = beforeStop;
  const number = count ?? take(LAST_NUMBER)[0];
  const isOneDay = Number.isInteger(Math.log2(weekdays ?? EVERY_DAY));
  return {
    repeat: isWeekly || (isOneDay && !isDaily) ? "weekly" : isDaily || weekdays ? "daily" : undefined,
    isStop,
    weekdays,
    minuteOfDay,
    questionCount: number ? Number(number) : undefined,
    seconds: time ? Number(time) * (minutes ? 60 : 1) : undefined,
    channel: name ? `@${name}` : id,
    topic: rest.replace(FILLERS, "").replace(TOPIC_PLACE, () => topic ?? ""),
  };
}
