import { withoutSubjects } from "../../scheduling/by-subject.js";
import { findMarkStyle } from "../../scheduling/local-marks.js";
import { HIGHEST_PASS_MARK, LOWEST_PASS_MARK } from "../../scheduling/pass-marks.js";
import type { StudentContext } from "../core/context.js";
import { cardTotals, readTopics } from "../core/records.js";
import { changeSettings } from "./settings.js";

/** A topic with questions is a quiz, and one without has to be studied. */
const MINUTES_A_TOPIC = { withQuestions: 5, without: 15 };
const CARD_REVIEWS_A_MINUTE = 3;
const MINUTES_A_NEW_CARD = 2;
/** With the pass mark this far under what a student usually gets, most of their work passes and a bad day does not. */
const POINTS_UNDER_USUAL = 10;

/** Sets the limits for topics and cards together. A student who has both kinds gives half of the time to each. */
export function setDailyMinutes(context: StudentContext, minutes: number): void {
  const topics = readTopics(context);
  const share = topics.length > 0 && cardTotals(context).cardCount > 0 ? minutes / 2 : minutes;
  const areQuizzed = 2 * topics.filter(({ questionCount }) => questionCount > 0).length > topics.length;
  changeSettings(context, {
    dailyLimit: Math.ceil(share / MINUTES_A_TOPIC[areQuizzed ? "withQuestions" : "without"]),
    cardLimit: Math.ceil(share * CARD_REVIEWS_A_MINUTE),
    newCardLimit: Math.ceil(share / MINUTES_A_NEW_CARD),
  });
}

export function setUsualMark(context: StudentContext, percent: number): void {
  changeSettings(context, {
    passMark: Math.min(Math.max(percent - POINTS_UNDER_USUAL, LOWEST_PASS_MARK), HIGHEST_PASS_MARK),
  });
}

export function setMarkScale(context: StudentContext, scale: number): void {
  const { bareScale, gradeChoices } = findMarkStyle(scale, context.student.language);
  changeSettings(context, {
    bareScale,
    gradeChoices: [...withoutSubjects(context.student.gradeChoices, [{ subject: "" }]), ...gradeChoices],
  });
}
