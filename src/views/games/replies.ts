import type { Button, Line, Reply } from "../../chat/reply.js";
import { aside, inRows, line, MOST_IN_A_ROW, say, sentences } from "../../chat/reply.js";
import { present } from "../../core/lists.js";
import { dateWords, timeWords, weekdayWords } from "../../language/dates.js";
import type { Translator } from "../../language/translator.js";
import { zoneWords } from "../../language/zones.js";
import type { GameResult, Score } from "../../planning/games.js";
import { wallTimeAt } from "../../scheduling/study-day.js";
import type { Course } from "../../study/courses/reach.js";
import type { GameAnswer } from "../../study/games/answers.js";
import type { Booked } from "../../study/games/bookings.js";
import { shortcut } from "../buttons.js";
import { namesOf } from "../common.js";
import { courseName } from "../courses/changes.js";
import { undoButtons } from "../undo.js";
import { unbook } from "./buttons.js";
import { answerWords } from "./posts.js";

// These are for one player or teacher. A player's are short enough for a Telegram toast, which sends no message.

const LONGEST_IN_TOAST = 60;
const SUGGESTED_TIMES = ["08:00", "12:30", "16:00", "19:00"];

export function gameAnswerView(answer: GameAnswer, t: Translator): Reply {
  if (!("game" in answer)) return aside(t(answer.outcome === "closed" ? "game.closed" : "game.repeated"));
  const { outcome, game, question, rightCount, answeredCount, isLast, isGuest } = answer;
  const isDaily = game.kind === "daily";
  return aside(
    sentences(
      outcome === "right"
        ? t("game.right")
        : isDaily
          ? t("game.daily.wrong", { answer: answerWords(question, LONGEST_IN_TOAST) })
          : t("game.wrong"),
      !isDaily &&
        (outcome === "right" || (isLast && isGuest && rightCount > 0)) &&
        t(isLast ? "game.score" : "game.scoreSoFar", { rightCount, answeredCount }),
      isLast && isGuest && t("game.offer"),
    ),
  );
}

export function gameResultLines({ rightCount, answeredCount, marks }: GameResult, name: string, t: Translator): Line[] {
  const logged = marks.map((mark) => `${mark.topic} ${mark.rightCount}/${mark.answeredCount}`);
  return present([
    t("game.result", { name, rightCount, answeredCount }),
    logged.length > 0 && t("game.result.marks", { marks: namesOf({ count: logged.length, first: logged }, 6, t) }),
    rightCount < answeredCount && t("game.result.missed", { count: answeredCount - rightCount }),
  ]);
}

export function undoGameButtons(result: GameResult | undefined, t: Translator): Button[] {
  return undoButtons(result?.changeId, t).map((button) => ({ ...button, label: t.text("game.result.undo") }));
}

export function ownResultView(
  { result, score, isGuest }: { result?: GameResult; score?: Score; isGuest: boolean },
  course: Course,
  t: Translator,
): Reply {
  if (!result)
    return aside(sentences(score ? t("game.score", score) : t("game.result.none"), isGuest && t("game.offer")));
  return {
    lines: gameResultLines(result, courseName(course, t), t),
    buttons: [undoGameButtons(result, t)],
    audience: "private",
    avoidsGroup: true,
  };
}

function bookingLine({ kind, weekdays, minuteOfDay, zone, title, questionCount: count }: Booked, t: Translator): Line {
  const [days, time] = [weekdayWords(weekdays, t), timeWords(minuteOfDay, t)];
  return sentences(
    t(kind === "daily" ? "game.booked.daily" : "game.booked.weekly", { count, days, time, zone: zoneWords(zone, t) }),
    title !== "" && t("game.booked.where", { title }),
  );
}

export function bookedView(booked: Booked, t: Translator): Reply {
  const { day } = wallTimeAt(booked.nextAt, booked.zone);
  return {
    lines: present([
      bookingLine(booked, t),
      t("game.booked.next", { date: dateWords(day, day, t) }),
      booked.zone === "UTC" && t("game.booked.noZone"),
    ]),
    buttons: [[unbook.button(t.text("game.unbook"), { bookingId: booked.id })]],
  };
}

const MOST_LISTED = 10;

export function whichBookingView(all: Booked[], t: Translator): Reply {
  const listed = all.slice(0, MOST_LISTED);
  return {
    lines: [t("game.whichBooking"), ...listed.map((booked, index) => line`${index + 1}. ${bookingLine(booked, t)}`)],
    buttons: inRows(
      listed.map(({ id }, index) => unbook.button(String(index + 1), { bookingId: id })),
      MOST_IN_A_ROW,
    ),
  };
}

export const cancelledView = (wasBooked: boolean, t: Translator): Reply =>
  say(t(wasBooked ? "game.cancelled" : "game.notBooked"));

/** `rest` is whatever else the teacher gave, which the buttons pass on if it fits in them. */
export function askDailyTimeView(booked: Booked | undefined, rest: string, t: Translator): Reply {
  const buttons = SUGGESTED_TIMES.map((time) => shortcut(time, "course play", `daily ${time} ${rest}`.trim()));
  return {
    lines: [...(booked ? bookedView(booked, t).lines : []), t("game.daily.when", { rest: rest && ` ${rest}` })],
    buttons: /^[@\w-]{0,28}$/.test(rest) ? [buttons] : [],
  };
}
