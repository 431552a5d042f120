import { type Line, line } from "../chat/reply.js";
import { plural } from "../core/text.js";
import { isTrusted } from "../scheduling/forecast.js";
import { chanceOn, forecastOf, overratedAmong } from "../study/progress/forecast.js";
import type { StudentContext, Topic } from "../study/student/context.js";
import { someNames } from "./words.js";

// A chance is given as "7 times in 10", so that the only percentage a student meets, besides their marks, is freshness.

const MOST_NAMES = 3;

export function chanceLines(context: StudentContext, { id }: Topic): Line[] {
  const forecast = forecastOf(context);
  const chance = chanceOn(forecast, id, context.today);
  if (chance === undefined || !isTrusted(forecast)) return [];
  const tenths = Math.min(Math.max(Math.round(10 * chance), 1), 9);
  return [[`Going by your own marks, you would pass a test on it today about ${plural(tenths, "time")} in 10.`]];
}

export function trackRecordLines(context: StudentContext): Line[] {
  const forecast = forecastOf(context);
  if (!isTrusted(forecast)) return [["I need more of your reviews before I can say how good my forecast is."]];
  const { reviews, passes, expectedPasses, loss, plainLoss } = forecast.track;
  const verdict = loss < plainLoss ? "closer than" : "no closer than";
  return [
    [
      `My forecast: of ${plural(reviews, "review")}, I expected you to pass ${Math.round(expectedPasses)}, and you passed ${passes}. Review by review, I was ${verdict} your plain average.`,
    ],
  ];
}

export function overratedLines(context: StudentContext, topics: readonly Topic[]): Line[] {
  const overrated = overratedAmong(context, topics);
  return overrated.length > 0
    ? [line`You rate these higher than you score on them: ${someNames(overrated, MOST_NAMES)}`]
    : [];
}
